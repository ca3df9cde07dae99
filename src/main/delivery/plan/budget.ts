// Every listed skill and subagent adds to each request. Plugins that do not fit an agent's budget go "on
// demand": they are not listed, and the model finds them through the gateway's search.
import { own } from '../../base'
import type { Config } from '../../store'
import type { Handover, PluginPlan } from './model'

const DEFAULT_BUDGET = 6000
export const BYTES_PER_TOKEN = 4

/** What an agent writes around its lists, and what the estimate may fall short by. */
const MARGIN = 0.05
/** The size of the definitions of the two tools that search for and read what is on demand. */
const SEARCH_TOOLS_BYTES = 1300

export function budgetOf({ agents, context }: Config, agentId = ''): number {
  return own(agents?.entries, agentId)?.contextBudget ?? context?.budget ?? DEFAULT_BUDGET
}

/** Room for the line that names the plugins on demand. It is fixed, so that a new plugin displaces no other. */
const namesLineBytes = (budget: number): number => Math.floor((budget * BYTES_PER_TOKEN) / 9)

/** The sentence that tells the model which plugins are on demand, with as many names as fit. */
export function namesLine(names: string[], budget: number): string {
  const start = 'Find the current skills, commands and subagents of these plugins with skills_search:'
  let room = namesLineBytes(budget) - start.length
  const shown = names.filter(({ length }) => (room -= length + 2) > 0)
  const rest = shown.length < names.length ? [`${names.length - shown.length} more`] : []
  return `${start} ${[...shown, ...rest].join(', ')}.`
}

/**
 * Marks as on demand each plugin that does not fit in some project where it is on. Pinned plugins get room
 * first, then those with automation or for chosen projects only, then the rest in install order.
 */
export function fitBudget(plans: PluginPlan[], budget: number, pinned: string[], preambleBytes = 0): void {
  const rankOf = ({ plugin, handover }: PluginPlan): number => {
    if (pinned.includes(plugin.id)) return 0
    return plugin.automation === 'on' || !handover!.everywhere ? 1 : 2
  }
  const ranks: Handover[][] = [[], [], []]
  for (const planned of plans) if (planned.handover?.bytes) ranks[rankOf(planned)]!.push(planned.handover)
  const ranked = ranks.flat()
  const room = budget * BYTES_PER_TOKEN - preambleBytes
  if (ranked.every(roomTaker(ranked, room))) return
  const takeRoom = roomTaker(ranked, room * (1 - MARGIN) - SEARCH_TOOLS_BYTES - namesLineBytes(budget))
  for (const handover of ranked) handover.onDemand = !takeRoom(handover)
}

/**
 * Gives a function that takes room for a plugin, and says whether there was enough. Each project with a choice
 * of its own is counted apart from all other places.
 */
function roomTaker(all: Handover[], room: number): (handover: Handover) => boolean {
  const elsewhere = ''
  const roots = new Set([elsewhere])
  for (const { exceptions } of all) for (const { root } of exceptions) roots.add(root)
  const used = [...roots].map((place) => ({ place, spent: 0 }))
  return ({ everywhere, exceptions, bytes }) => {
    const places = used.filter(({ place }) => everywhere !== exceptions.some(({ root }) => root === place))
    if (places.some(({ spent }) => spent + bytes > room)) return false
    for (const place of places) place.spent += bytes
    return true
  }
}
