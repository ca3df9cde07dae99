export const SEPARATOR = '__'
export const LONGEST_PREFIX = 30
export const LONGEST_NAME = 64

function spell(part: string, lead: string): string {
  const safe = part.trim().replace(/[^\w-]/g, '-')
  return /^[a-z]/i.test(safe) ? safe : `${lead}-${safe}`
}

export function spellPrefix(server: string): string {
  return server.trim() ? spell(server, 'mcp') : 'mcp'
}

export function spellName(prefix: string, tool: string): string {
  return prefix + SEPARATOR + spell(tool, 'tool')
}

/** How a rule may name a tool whose name was changed: as its server does, or with `_` for a dot, as agents do. */
export function otherSpellings(prefix: string, tool: string, exposed: string): string[] {
  if (exposed === prefix + SEPARATOR + tool) return []
  return [tool, tool.replace(/[^\w-]/g, '_'), tool.replace(/[^\w-]/g, '-')].map(
    (spelt) => prefix + SEPARATOR + spelt,
  )
}

export function byCodeUnits(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0
}

/** Hands out names of at most `longest` characters that differ, ignoring case, from all before. */
export function nameClaimer(longest: number, given: Iterable<string> = []): (wanted: string) => string {
  const taken = new Set(Array.from(given, (name) => name.toLowerCase()))
  // Counting goes on where it stopped, or thousands of like names would take quadratic time.
  const counts = new Map<string, number>()
  return (wanted) => {
    let name = wanted.slice(0, longest)
    const key = name.toLowerCase()
    let count = counts.get(key) ?? 1
    while (taken.has(name.toLowerCase())) {
      const suffix = `-${++count}`
      name = wanted.slice(0, longest - suffix.length) + suffix
    }
    counts.set(key, count)
    taken.add(name.toLowerCase())
    return name
  }
}
