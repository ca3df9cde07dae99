import { hasOwnCopy, isInFull } from '../../../shared/reach'
import type { AgentRoute, ComponentView, PluginView } from '../../../shared/views/plugin'
import { someOf } from '../../bundles'
import { style } from './style'

const REMEDIES: Record<NonNullable<AgentRoute['remedy']>, (plugin: string, agent: string) => string> = {
  automation: (plugin) => `plugins approve ${plugin} --automation`,
  connect: (_, agent) => `agents connect ${agent}`,
  pin: (plugin) => `context pin ${plugin}`,
  refresh: () => 'agents refresh',
}

export const isTakenByAnAgent = ({ agents = {} }: ComponentView): boolean =>
  Object.values(agents).some(({ route }) => route !== 'none')

/** For each connected agent: how many parts it gets, then what it lacks, why, and what would mend it. */
export function routeLines(plugin: PluginView): string[] {
  const { id, agentNames = {}, components, installed } = plugin
  const agentsByText = new Map<string, string[]>()
  for (const [agent, agentName] of Object.entries(agentNames)) {
    const routes = components.map(({ name, agents }) => ({ name, ...agents![agent]! }))
    const notes = new Map<string, typeof routes>()
    for (const route of routes) {
      const note = route.reason ?? route.caveat
      if (note) notes.set(note, [...(notes.get(note) ?? []), route])
    }
    const whole = components.filter((part) => isInFull(part, part.agents![agent]!)).length
    const count =
      whole === routes.length
        ? style.green('all of it')
        : style.yellow(`${whole} of ${routes.length} parts in full`)
    const lines = [
      count,
      ...[...notes].map(([note, members]) => {
        const { remedy } = members[0]!
        const command =
          installed && remedy ? ` ${style.cyan(`plugboard ${REMEDIES[remedy](id, agent)}`)}` : ''
        return `    ${someOf(
          members.map(({ name }) => name),
          4,
        ).replaceAll('\n', ' ')}: ${style.dim(note)}${command}`
      }),
      ...routes.flatMap(({ name, typedAs }) =>
        typedAs ? `    ${name.replaceAll('\n', ' ')}: ${style.dim(`Type ${typedAs}.`)}` : [],
      ),
    ]
    const text = hasOwnCopy(plugin, agent) ? 'its own copy' : lines.join('\n')
    agentsByText.set(text, [...(agentsByText.get(text) ?? []), agentName])
  }
  return [...agentsByText].map(([text, names]) => `  ${names.join(', ')}: ${text}`)
}
