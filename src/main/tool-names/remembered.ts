import { existsSync } from 'node:fs'
import { join } from 'node:path'
import * as z from 'zod/mini'
import { anyObject, storedFile, withStoreLock, type Home, type StoreLock } from '../store'
import { assignNames, type NameClaim, type NameTable } from './assign'

/** The table as JSON: prefixes by server id, and exposed names by prefix and tool. */
export interface SavedNames {
  prefixes: Record<string, string>
  tools: Record<string, Record<string, string>>
}

export const namesFile = storedFile<[home: Home, copy?: 'spare'], SavedNames>({
  path: (home, copy) => (copy ? join(home.dir, 'names.spare.json') : home.names),
  version: 1,
  schema: z.object({
    prefixes: z.record(z.string(), z.string()),
    tools: z.record(z.string(), anyObject<Record<string, string>>()),
  }),
})

/** Deny rules mean these names, so they are kept twice. Throws where neither copy is whole. */
export function readSavedNames(home: Home): SavedNames {
  const [main, spare] = [namesFile(home), namesFile(home, 'spare')]
  return main.readIfWhole() ?? spare.readIfWhole() ?? main.read() ?? { prefixes: {}, tools: {} }
}

export function readNames(home: Home): NameTable {
  return tableOf(readSavedNames(home))
}

export function tableOf({ prefixes, tools }: SavedNames): NameTable {
  return {
    prefixes: new Map(Object.entries(prefixes)),
    tools: new Map(Object.entries(tools).map(([prefix, names]) => [prefix, new Map(Object.entries(names))])),
  }
}

export function writeNames({ home }: StoreLock, { prefixes, tools }: NameTable): void {
  const saved = {
    prefixes: Object.fromEntries(prefixes),
    tools: Object.fromEntries([...tools].map(([prefix, names]) => [prefix, Object.fromEntries(names)])),
  }
  namesFile(home, 'spare').write(saved)
  namesFile(home).write(saved)
}

/** A table that names all of `claims`. It takes the store's lock where a name is new. */
export async function giveNames(home: Home, claims: NameClaim[]): Promise<NameTable> {
  const known = readNames(home)
  const hasSpare = existsSync(namesFile(home, 'spare').path)
  if (!assignNames(known, claims) && hasSpare) return known
  return withStoreLock(home, (lock) => {
    const table = readNames(home)
    assignNames(table, claims)
    writeNames(lock, table)
    return table
  })
}
