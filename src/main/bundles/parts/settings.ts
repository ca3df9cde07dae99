import { isObject, type JsonObject } from '../../base'
import type { BundleFolder } from '../folder/bundle-folder'
import { broken, type Manifest, type Part } from '../reading'
import { someOf } from '../values'

/** These choose the shell that runs an agent's commands. */
const NEVER_AT_ANY_DEPTH = ['shellPath', 'shellCommandPrefix', '__proto__']
/** These would add servers or change policy without the review. */
const NEVER_AT_THE_TOP = ['mcpServers', 'lspServers', 'tools']

/** `settings.json`, else the manifest's own `settings`. */
export function readSettings(folder: BundleFolder, manifest: Manifest): Part[] {
  const file = folder.find('settings.json')
  const path = file?.path ?? manifest.path
  try {
    const written = file ? folder.json(file) : manifest.values.settings
    return isObject(written) ? [sanitised(folder, written, path)] : []
  } catch (error) {
    return [broken('settings', 'settings.json', path, error)]
  }
}

function sanitised(folder: BundleFolder, written: JsonObject, path: string): Part {
  const removedKeys: string[] = []
  const clean = (value: unknown, prefix: string): unknown => {
    if (Array.isArray(value)) return value.map((item, index) => clean(item, `${prefix}${index}.`))
    if (!isObject(value)) return value
    const kept: JsonObject = {}
    for (const [key, item] of Object.entries(value)) {
      const isBarred = NEVER_AT_ANY_DEPTH.includes(key) || (prefix === '' && NEVER_AT_THE_TOP.includes(key))
      if (isBarred) removedKeys.push(prefix + key)
      else kept[key] = clean(item, `${prefix}${key}.`)
    }
    return kept
  }
  const values = clean(written, '') as JsonObject
  if (removedKeys.length > 0) {
    folder.warn(
      'settings-removed',
      `Removed from the settings in ${path}, since a plugin may not set them: ${someOf(removedKeys)}.`,
      path,
    )
  }
  return { kind: 'settings', name: 'settings.json', settings: { path, values, removedKeys } }
}
