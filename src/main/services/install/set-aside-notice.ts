import { readdirSync } from 'node:fs'
import type { Diagnostic } from '../../../shared/components'
import { ifExists } from '../../base'
import { recoveredFolder, type Home } from '../../store'

/** Stays with the plugin until the user has emptied the folder. */
export function setAsideNotice(home: Home, id: string): Diagnostic[] {
  const folder = recoveredFolder(home, id)
  if (!ifExists(() => readdirSync(folder))?.length) return []
  const message = `Some files are set aside in ${folder} because they were edited in another version of it.`
  return [
    {
      severity: 'warning',
      code: 'set-aside',
      message,
      hint: 'Take what you need from there, then delete that folder.',
    },
  ]
}
