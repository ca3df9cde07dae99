import type { ComponentKind } from '../../../shared/components'
import { counted, KIND_LABELS, STATUS_LABELS } from '../../../shared/labels'
import type { PluginReach, ShownStatus, ShownTally } from '../../../shared/reach'
import type { AgentView } from '../../../shared/views/agents'
import type { PluginRow } from '../../../shared/views/plugin'
import { titleOf } from '../bundle/words'

export type MatrixPlugin = Omit<PluginRow, 'counts'> & PluginReach

/** In the order in which they claim attention. */
export const STATUSES: ShownStatus[] = ['broken', 'needs-setup', 'partly', 'works', 'not-run']

export const COLUMN_LABELS: Record<ComponentKind, string> = {
  mcp: 'MCP',
  lsp: 'LSP',
  skill: 'Skills',
  command: 'Commands',
  'hook-pack': 'Hook packs',
  settings: 'Settings',
  agent: 'Subagents',
  hooks: 'Hook files',
  'output-style': 'Styles',
  rule: 'Rules',
  app: 'Apps',
  'native-code': 'Native',
  other: 'Other',
}

const worstFirst = (counts: ShownTally[]): ShownTally[] =>
  counts.toSorted((a, b) => STATUSES.indexOf(a.status) - STATUSES.indexOf(b.status))

export function countOf(plugins: MatrixPlugin[], status: ShownStatus): number {
  return plugins
    .flatMap(({ counts }) => counts)
    .reduce((sum, tally) => sum + (tally.status === status ? tally.count : 0), 0)
}

/** Only the kinds that some plugin has. */
export function columnsOf(plugins: MatrixPlugin[]): ComponentKind[] {
  const present = new Set(plugins.flatMap(({ counts }) => counts.map(({ kind }) => kind)))
  return (Object.keys(KIND_LABELS) as ComponentKind[]).filter((kind) => present.has(kind))
}

/** What is broken, then what needs setup or works partly, then the rest by name. */
export function inOrderOfNeed(plugins: MatrixPlugin[]): MatrixPlugin[] {
  const rank = ({ counts }: MatrixPlugin): number =>
    Math.min(3, ...counts.map(({ status }) => STATUSES.indexOf(status)))
  const { compare } = new Intl.Collator()
  return plugins.toSorted((a, b) => rank(a) - rank(b) || compare(titleOf(a), titleOf(b)))
}

export interface MatrixCell {
  /** Absent where there is nothing to judge. */
  status?: ShownStatus
  text: string
  /** For a screen reader. */
  label: string
}

export function cellOfKind({ counts }: MatrixPlugin, kind: ComponentKind): MatrixCell | undefined {
  const tallies = worstFirst(counts.filter((tally) => tally.kind === kind))
  const [worst] = tallies
  const total = tallies.reduce((sum, { count }) => sum + count, 0)
  const words = tallies.map(
    ({ status, count }) => `${counted(count, KIND_LABELS[kind])}: ${STATUS_LABELS[status]}`,
  )
  return worst && { status: worst.status, text: shareOf(worst.count, total), label: words.join(', ') }
}

export function cellOfAgent({ agents }: MatrixPlugin, { id, name }: AgentView): MatrixCell | undefined {
  const reach = agents[id]
  if (!reach?.total) return undefined
  const { status, whole, total, ownCopy } = reach
  if (ownCopy) return { text: 'Own copy', label: `${name}: has its own copy` }
  return { status, text: shareOf(whole, total), label: `${name}: ${whole} of ${counted(total, 'part')}` }
}

const shareOf = (count: number, total: number): string => (count === total ? `${total}` : `${count}/${total}`)
