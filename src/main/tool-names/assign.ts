import {
  byCodeUnits,
  LONGEST_NAME,
  LONGEST_PREFIX,
  nameClaimer,
  SEPARATOR,
  spellName,
  spellPrefix,
} from './spelling'

/** Every name given so far. Nothing is taken out, so a deny rule never comes to point at another tool. */
export interface NameTable {
  /** By server id. The owners of one shared server have the same prefix. */
  prefixes: Map<string, string>
  /** Exposed names by prefix, then by the server's own name for the tool. */
  tools: Map<string, Map<string, string>>
}

export interface NameClaim {
  /** The server's id, then those that it stands in for. */
  ids: [string, ...string[]]
  name: string
  tools: string[]
}

/** Adds the names that the table lacks, and says whether there were any. Claims come in install order. */
export function assignNames(table: NameTable, claims: NameClaim[]): boolean {
  const gavePrefixes = assignPrefixes(table, claims)
  return assignToolNames(table, claims) || gavePrefixes
}

function assignPrefixes({ prefixes }: NameTable, claims: NameClaim[]): boolean {
  const claimPrefix = nameClaimer(LONGEST_PREFIX, prefixes.values())
  const inUse = new Set<string>()
  let changed = false
  for (const { ids, name } of claims) {
    // Two servers that were one until an update both remember its prefix; the first keeps it.
    const remembered = ids.map((id) => prefixes.get(id)).find((known) => known && !inUse.has(known))
    const prefix = remembered ?? claimPrefix(spellPrefix(name))
    inUse.add(prefix)
    for (const id of ids) {
      if (id === ids[0] ? prefixes.get(id) === prefix : prefixes.has(id)) continue
      prefixes.set(id, prefix)
      changed = true
    }
  }
  return changed
}

function assignToolNames({ prefixes, tools }: NameTable, claims: NameClaim[]): boolean {
  const unnamed = claims.flatMap((claim) => {
    const prefix = prefixes.get(claim.ids[0])!
    const missing = claim.tools.filter((tool) => !tools.get(prefix)?.has(tool) && tool.trim())
    return [...new Set(missing)].map((tool) => {
      const wanted = spellName(prefix, tool)
      const altered = wanted !== prefix + SEPARATOR + tool || wanted.length > LONGEST_NAME
      return { prefix, tool, wanted, altered: Number(altered) }
    })
  })
  if (unnamed.length === 0) return false

  unnamed.sort(
    (a, b) => a.altered - b.altered || byCodeUnits(a.prefix, b.prefix) || byCodeUnits(a.tool, b.tool),
  )
  const claimName = nameClaimer(
    LONGEST_NAME,
    [...tools.values()].flatMap((names) => [...names.values()]),
  )
  for (const { prefix, tool, wanted } of unnamed) {
    tools.set(prefix, (tools.get(prefix) ?? new Map<string, string>()).set(tool, claimName(wanted)))
  }
  return true
}
