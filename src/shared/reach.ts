// What a plugin's routes add up to, for one part and for one agent.
import type { Status, Tally } from './components'
import type { AgentRoute, CaveatWeight, ComponentView, PluginView } from './views/plugin'

/** A part's status once the connected agents are taken into account. */
export type ShownStatus = Status | 'partly'

export type ShownTally = Tally<ShownStatus>

/** What a row of a list says of one plugin. Parts and tools that are switched off are not counted. */
export interface PluginReach {
  id: string
  counts: ShownTally[]
  toolCount: number
  partsOff: number
  agents: Record<string, Pick<AgentReach, 'status' | 'whole' | 'total' | 'ownCopy'>>
}

export interface AgentReach {
  status: ShownStatus
  /** How many parts get there with all that they need, and how many there are. */
  whole: number
  total: number
  ownCopy: boolean
  gets: ComponentView[]
  /** What is missing comes first. */
  notes: ReachNote[]
}

export interface ReachNote extends Pick<AgentRoute, 'remedy'> {
  text: string
  weight: CaveatWeight
  parts: ComponentView[]
}

export const isOn = ({ enabled }: ComponentView): boolean => enabled !== false

/** The agent gets all of it, and it waits for no set-up. */
export const isInFull = ({ status }: Pick<ComponentView, 'status'>, route: AgentRoute): boolean =>
  isWhole(route) && status !== 'needs-setup'

export const isWhole = ({ route, partly }: AgentRoute): boolean => route !== 'none' && !partly

/** It works once one agent gets it whole, and is not run only while none takes it. */
export function shownStatus({ status, agents = {} }: ComponentView): ShownStatus {
  const routes = Object.values(agents).filter(({ ownCopy }) => !ownCopy)
  if (routes.length === 0 || status === 'broken' || status === 'needs-setup') return status
  if (routes.some(isWhole)) return 'works'
  return routes.some(({ route }) => route !== 'none') ? 'partly' : 'not-run'
}

/** No agent gets a part that is off, which says nothing of whether it would work. */
export function withoutIdleRoutes(
  { enabled, installed }: PluginView,
  component: ComponentView,
): ComponentView {
  return (enabled || !installed) && isOn(component) ? component : { ...component, agents: undefined }
}

export const hasOwnCopy = ({ components }: PluginView, agent: string): boolean =>
  components.some(({ agents }) => agents?.[agent]?.ownCopy)

export function reachIn(plugin: PluginView, agent: string): AgentReach {
  const parts = plugin.components.filter(isOn)
  const ownCopy = hasOwnCopy(plugin, agent)
  const notes = new Map<string, ReachNote>()
  const gets: ComponentView[] = []
  let whole = 0
  for (const part of parts) {
    const route = part.agents?.[agent] ?? { route: 'none' }
    if (route.route !== 'none') gets.push(part)
    if (isInFull(part, route)) whole++
    for (const note of notesOn(part, route)) {
      if (!notes.has(note.text)) notes.set(note.text, { ...note, parts: [] })
      notes.get(note.text)!.parts.push(part)
    }
  }
  return {
    status: gets.length === 0 ? 'not-run' : whole === parts.length ? 'works' : 'partly',
    whole,
    total: parts.length,
    ownCopy,
    gets,
    notes: ownCopy
      ? []
      : [...notes.values()].sort((a, b) => Number(b.weight === 'lack') - Number(a.weight === 'lack')),
  }
}

function notesOn(
  part: ComponentView,
  { route, reason, remedy, caveats = [], typedAs }: AgentRoute,
): Omit<ReachNote, 'parts'>[] {
  const text = route === 'none' ? reason : part.status === 'needs-setup' && part.reason
  if (text) return [{ text, weight: 'lack', remedy }]
  return typedAs ? [...caveats, { text: `Type \`${typedAs}\`.`, weight: 'difference' }] : caveats
}
