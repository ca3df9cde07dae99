import * as z from 'zod/mini'
import type { Home } from '../store'
import { assignNames, type NameClaim, type NameTable } from './assign'
import { readSavedNames, type SavedNames } from './remembered'
import { LONGEST_NAME, LONGEST_PREFIX, nameClaimer, SEPARATOR } from './spelling'

const safeName = (longest: number): z.ZodMiniString =>
  z.string().check(z.regex(/^[a-z][\w-]*$/i), z.maxLength(longest))

export const savedNamesSchema = z.object({
  prefixes: z.record(z.string(), safeName(LONGEST_PREFIX)),
  tools: z.record(z.string(), z.record(z.string(), safeName(LONGEST_NAME).check(z.includes(SEPARATOR)))),
})

/** The names of the given servers, for another machine. */
export function exportNames(home: Home, includes: (serverId: string) => boolean = () => true): SavedNames {
  const saved = readSavedNames(home)
  const prefixes = Object.entries(saved.prefixes).filter(([id]) => includes(id))
  const wanted = new Set(prefixes.map(([, prefix]) => prefix))
  return {
    prefixes: Object.fromEntries(prefixes),
    tools: Object.fromEntries(Object.entries(saved.tools).filter(([prefix]) => wanted.has(prefix))),
  }
}

/** Adds another machine's names to the table. A name given here stays, and their server or tool gets another. */
export function adoptNames(table: NameTable, theirs: NameTable): void {
  const lowered = (names: Iterable<string>): Set<string> =>
    new Set(Array.from(names, (name) => name.toLowerCase()))
  const ourPrefixes = lowered(table.prefixes.values())
  const taken = lowered([...table.tools.values()].flatMap((names) => [...names.values()]))
  const claimPrefix = nameClaimer(LONGEST_PREFIX, [...ourPrefixes, ...theirs.prefixes.values()])
  // The owners of one shared server go on sharing a prefix.
  const standIns = new Map<string, string>()
  const pairs = new Set<string>()
  const claims = new Map<string, NameClaim>()

  for (const [id, prefix] of theirs.prefixes) {
    if (!table.prefixes.has(id)) {
      if (ourPrefixes.has(prefix.toLowerCase()) && !standIns.has(prefix))
        standIns.set(prefix, claimPrefix(prefix.replace(/-\d+$/, '')))
      table.prefixes.set(id, standIns.get(prefix) ?? prefix)
    }
    const ours = table.prefixes.get(id)!
    if (pairs.has(`${ours} ${prefix}`)) continue
    pairs.add(`${ours} ${prefix}`)
    // One claim for each prefix, since a second would be given another.
    if (!claims.has(ours)) claims.set(ours, { ids: [id], name: prefix, tools: [] })
    for (const tool of theirs.tools.get(prefix)?.keys() ?? []) claims.get(ours)!.tools.push(tool)
    if (ours !== prefix) continue
    const names = table.tools.get(prefix) ?? new Map<string, string>()
    table.tools.set(prefix, names)
    for (const [tool, name] of theirs.tools.get(prefix) ?? []) {
      if (names.has(tool) || taken.has(name.toLowerCase()) || !name.startsWith(prefix + SEPARATOR)) continue
      names.set(tool, name)
      taken.add(name.toLowerCase())
    }
  }
  assignNames(table, [...claims.values()])
}
