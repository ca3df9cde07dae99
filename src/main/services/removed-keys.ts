import { child, isObject, PlugboardError } from '../base'
import {
  dropRemovedKey,
  editLockedConfig,
  readRemovedKeys,
  withStoreLock,
  type ConfigEdit,
  type Home,
} from '../store'

/** The config keys that can be put back, the latest first. */
export function listRemovedKeys(home: Home): string[] {
  return [...new Set(readRemovedKeys(home).map(({ key }) => key))]
}

/** Puts back what was last removed under the key, or at all, and says which key that was. It replaces nothing that was set since. */
export function restoreKey(home: Home, typed?: string): Promise<string> {
  return withStoreLock(home, (lock) => {
    const removed = readRemovedKeys(home).find(({ key }) => key === (typed ?? key))
    if (!removed) {
      const others = listRemovedKeys(home)
      throw new PlugboardError(
        'not-removed',
        `There is nothing to put back${typed ? ` under ${typed}` : ''}.`,
        {
          hint: others.length > 0 ? `Name one of: ${others.join(', ')}.` : undefined,
        },
      )
    }
    const { key, path, value } = removed
    editLockedConfig(lock, (config) => editsToAdd(path, value, path.reduce<unknown>(child, config)))
    dropRemovedKey(home, key)
    return key
  })
}

export function forgetKey(home: Home, key: string): Promise<void> {
  return withStoreLock(home, () => {
    while (listRemovedKeys(home).includes(key)) dropRemovedKey(home, key)
  })
}

function editsToAdd(path: string[], value: unknown, now: unknown): ConfigEdit[] {
  if (now === undefined) return [[path, value]]
  if (isObject(value) && isObject(now))
    return Object.entries(value).flatMap(([key, inner]) => editsToAdd([...path, key], inner, child(now, key)))
  if (JSON.stringify(value) === JSON.stringify(now)) return []
  throw new PlugboardError('key-in-use', `${path.join('.')} has been given another value since.`, {
    hint: 'Remove that value first.',
  })
}
