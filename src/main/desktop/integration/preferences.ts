import { join } from 'node:path'
import { app, nativeTheme } from 'electron'
import { preferencesSchema, type Preferences } from '../../../shared/contract/integration'
import { storedFile } from '../../store'

const preferencesFile = storedFile({
  path: () => join(app.getPath('userData'), 'preferences.json'),
  version: 1,
  schema: preferencesSchema,
})

export function readPreferences(): Preferences {
  return preferencesFile().readIfWhole() ?? {}
}

export function changePreferences(change: Preferences): void {
  preferencesFile().write({ ...readPreferences(), ...change })
  applyTheme()
}

export function applyTheme(): void {
  nativeTheme.themeSource = readPreferences().theme ?? 'system'
}
