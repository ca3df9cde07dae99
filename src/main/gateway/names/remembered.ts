import { join } from 'node:path'
import * as z from 'zod/mini'
import type { Home } from '../../store/home'
import { withStoreLock, type StoreLock } from '../../store/lock'
import { anyObject, storedFile } from '../../store/stored-file'
import { assignNames, type Claim, type NameTable } from './assign'

/** The table as JSON: prefixes by server id, and exposed names by prefix and tool. */
export interface SavedNames {
  prefixes: Record<string, string>
  tools: Record<string, Record<string, string>>
}

export const namesFile = storedFile<[Home], SavedNames>({
  path: (home) => join(home.dir, 'names.json'),
  version: 1,
  schema: z.object({
    prefixes: z.record(z.string(), z.string()),
    tools: z.record(z.string(), anyObject<Record<string, string>>()),
  }),
})

export function readSavedNames(home: Home): SavedNames {
  return namesFile(home).read() ?? { prefixes: {}, tools: {} }
}

export function readNames(home: Home): NameTable {
  const { prefixes, tools } = readSavedNames(home)
  return {
    prefixes: new Map(Object.entries(prefixes)),
    tools: new Map(Object.entries(tools).map(([prefix, names]) => [prefix, new Map(Object.entries(names))])),
  }
}

export function writeNames({ home }: StoreLock, { prefixes, tools }: NameTable): void {
  namesFile(home).write({
    prefixes: Object.fromEntries(prefixes),
    tools: Object.fromEntries([...tools].map(([prefix, names]) => [prefix, Object.fromEntries(names)])),
  })
}

/** A table that names all of `claims`. It takes the store's lock where a name is new. */
export async function giveNames(home: Home, claims: Claim[]): Promise<NameTable> {
  const known = readNames(home)
  if (!assignNames(known, claims)) return known
  return withStoreLock(home, (lock) => {
    const table = readNames(home)
    if (assignNames(table, claims)) writeNames(lock, table)
    return table
  })
}
