import { own } from '../../base'
import type { Config } from '../../store'
import type { PluginPlan } from './model'

const DEFAULT_BUDGET = 6000
export const BYTES_PER_TOKEN = 4

/** What an agent writes around its lists, and what the estimate may fall short by. */
const MARGIN = 0.05
/** The two tools that find what is on demand. */
const SEARCH_TOOLS_BYTES = 1300

export function budgetOf({ agents, context }: Config, agentId = ''): number {
  return own(agents?.entries, agentId)?.contextBudget ?? context?.budget ?? DEFAULT_BUDGET
}

/** Room for the line that names the plugins on demand. It is fixed, so that a new plugin displaces no other. */
const namesLineBytes = (budget: number): number => Math.floor((budget * BYTES_PER_TOKEN) / 9)

export function namesLine(names: string[], budget: number): string {
  const start = 'Find the current skills, commands and subagents of these plugins with skills_search:'
  let room = namesLineBytes(budget) - start.length
  const shown = names.filter(({ length }) => (room -= length + 2) > 0)
  const rest = shown.length < names.length ? [`${names.length - shown.length} more`] : []
  return `${start} ${[...shown, ...rest].join(', ')}.`
}

/** Marks as on demand the plugins that find no room, in any project where they are on. */
export function fitBudget(plans: PluginPlan[], budget: number, pinned: string[], preambleBytes = 0): void {
  const rankOf = ({ plugin, handover }: PluginPlan): number => {
    if (pinned.includes(plugin.id)) return 0
    return plugin.automation === 'on' || !handover!.everywhere ? 1 : 2
  }
  const ranked = plans.filter(({ handover }) => handover?.bytes).sort((a, b) => rankOf(a) - rankOf(b))
  const room = budget * BYTES_PER_TOKEN - preambleBytes
  if (leftOver(ranked, room).length === 0) return
  for (const { handover } of leftOver(
    ranked,
    room * (1 - MARGIN) - SEARCH_TOOLS_BYTES - namesLineBytes(budget),
  )) {
    handover!.onDemand = true
  }
}

function leftOver(ranked: PluginPlan[], room: number): PluginPlan[] {
  const elsewhere = ''
  const roots = ranked.flatMap(({ handover }) => handover!.exceptions.map(({ root }) => root))
  const used = new Map([elsewhere, ...roots].map((root) => [root, 0]))
  return ranked.filter(({ handover }) => {
    const { everywhere, exceptions, bytes } = handover!
    const places = [...used].filter(([place]) => everywhere !== exceptions.some(({ root }) => root === place))
    if (places.some(([, spent]) => spent + bytes > room)) return true
    for (const [place, spent] of places) used.set(place, spent + bytes)
    return false
  })
}
