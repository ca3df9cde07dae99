import { tally, type AutomationItem, type Tally } from '../../shared/components'
import { automationOf } from './automation'
import { effectsOf } from './effects'
import { listingSizeOf, type ListingSize } from './listing-size'
import type { Bundle } from './model'
import { READER_VERSION } from './read-bundle'
import { nonEmpty } from './values'

/** A bundle without its long lists: enough to list a plugin and to start its servers. */
export interface BundleSummary extends Omit<Bundle, 'skills' | 'subagents' | 'rules' | 'hookSets' | 'inert'> {
  /** Of the lists that are left out. The status of a server is worked out on each read. */
  counts: Tally[]
  automation: AutomationItem[]
  /** See `effectsOf`. */
  effects: Record<string, string>
  /** The `READER_VERSION` that made it. */
  reader?: number
  listing: ListingSize
  /** Where its subagents' limits name several MCP tools at once, as they are written. */
  toolSets?: string[]
}

/** Such as `mcp__db`, `mcp__db__*` and `mcp__db__get_*`. */
export const isToolSet = (tool: string): boolean => /^mcp__((?!.*__)|.*\*$)/.test(tool)

export function summarise(bundle: Bundle): BundleSummary {
  const { skills, subagents, rules, hookSets, inert, diagnostics, ...rest } = bundle
  // These run only in a connected agent, and a summary knows of none.
  const status = 'not-run' as const
  const limits = subagents.flatMap(({ tools = [], withoutTools = [] }) => [...tools, ...withoutTools])
  return {
    ...rest,
    counts: tally([
      ...skills.map(({ kind }) => ({ kind, status: 'works' as const })),
      ...subagents.map(() => ({ kind: 'agent' as const, status })),
      ...rules.map(({ kind }) => ({ kind, status })),
      ...hookSets.filter(({ alternative }) => !alternative).map(() => ({ kind: 'hooks' as const, status })),
      ...inert,
    ]),
    automation: automationOf(bundle),
    effects: effectsOf(bundle),
    reader: READER_VERSION,
    listing: listingSizeOf(bundle),
    toolSets: nonEmpty([...new Set(limits.filter(isToolSet))]),
    diagnostics: diagnostics.filter(({ severity }) => severity !== 'info'),
  }
}
