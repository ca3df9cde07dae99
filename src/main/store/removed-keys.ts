import { join } from 'node:path'
import * as z from 'zod/mini'
import type { Home } from './home'
import { storedFile } from './stored-file'

const MOST_KEPT = 10

const removedKeysFile = storedFile({
  path: (home: Home) => join(home.dir, 'removed-keys.json'),
  version: 1,
  schema: z.object({
    keys: z.array(z.object({ key: z.string(), path: z.array(z.string()), value: z.unknown() })),
  }),
})

type RemovedKey = { key: string; path: string[]; value: unknown }

/** What the user has taken out of the config, the latest first. */
export function readRemovedKeys(home: Home): RemovedKey[] {
  return removedKeysFile(home).readIfWhole()?.keys ?? []
}

/** Call these under the store's lock. */
export function keepRemovedKey(home: Home, removed: RemovedKey): void {
  if (removed.value === undefined) return
  removedKeysFile(home).write({ keys: [removed, ...readRemovedKeys(home)].slice(0, MOST_KEPT) })
}

/** Forgets the latest removal of that key. */
export function dropRemovedKey(home: Home, key: string): void {
  const keys = readRemovedKeys(home)
  const latest = keys.find((removed) => removed.key === key)
  removedKeysFile(home).write({ keys: keys.filter((removed) => removed !== latest) })
}
