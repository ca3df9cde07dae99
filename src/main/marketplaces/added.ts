// Each added marketplace has a file of its own, so that one that is damaged spoils no other.
import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import * as z from 'zod/mini'
import { ifExists } from '../base'
import { anyObject, storedFile, type Home, type Source } from '../store'
import type { Address } from './address'

/** A marketplace's files as they were once fetched. */
export interface Copy {
  /** Its folder among the copies. */
  key: string
  /** The marketplace's root within that folder, or its catalogue where that came alone. */
  path: string
  commit?: string
  fetchedAt: string
}

export interface Added {
  address: Address
  /** The last good one. A folder or file on this computer has none. */
  copy?: Copy
  refreshError?: string
}

export function addedFolder(home: Home): string {
  return join(home.dir, 'marketplaces')
}

export function addedNames(home: Home): string[] {
  const files = ifExists(() => readdirSync(addedFolder(home))) ?? []
  return files.flatMap((file) => /^(.+)\.json$/.exec(file)?.[1] ?? []).sort()
}

const recordFile = storedFile<[home: Home, name: string], Added>({
  path: (home, name) => join(addedFolder(home), `${name}.json`),
  version: 1,
  schema: z.object({
    address: z.union([
      z.object({ text: z.string(), kind: z.enum(['folder', 'file', 'url']) }),
      z.object({ text: z.string(), kind: z.literal('fetched'), source: anyObject<Source>() }),
    ]),
    copy: z.optional(z.object({ key: z.string(), path: z.string(), fetchedAt: z.string() })),
  }),
})

/** Undefined where the record is missing or damaged. */
export function readAdded(home: Home, name: string): Added | undefined {
  return recordFile(home, name).readIfWhole()
}

/** `undefined` forgets the marketplace. */
export function writeAdded(home: Home, name: string, added: Added | undefined): void {
  if (added) recordFile(home, name).write(added)
  else recordFile(home, name).remove()
}
