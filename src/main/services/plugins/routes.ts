// Words the planner's routes for each connected agent.
import { componentKey } from '../../../shared/components'
import type { AgentRoute, CaveatWeight, ComponentView, PluginView } from '../../../shared/views/plugin'
import type { Bundle } from '../../bundles'
import {
  circumstancesOf,
  otherTypedNames,
  planFor,
  routeOf,
  type Ledger,
  type Obstacle,
  type Plan,
  type Route,
  type Shortfall,
} from '../../delivery'
import type { Setup } from '../../settings'
import { describeRoute } from '../../vendor-hooks'

type Words = [text: (agent: string) => string, remedy?: AgentRoute['remedy']]

const OBSTACLES: Record<Obstacle, Words> = {
  off: [() => 'The plugin is switched off.'],
  withheld: [(agent) => `You keep this plugin from ${agent}.`],
  'own-copy': [(agent) => `${agent} has its own copy of this plugin.`],
  'switched-off': [() => 'It is switched off.'],
  'no-agent-takes-it': [() => 'Plugboard cannot hand this to any agent.'],
  'takes-no-plugins': [(agent) => `${agent} takes only skills, commands and servers from Plugboard.`],
  'not-connected-for-plugins': [
    (agent) => `${agent} gets only skills and servers until it is connected again.`,
    'connect',
  ],
  'follows-no-projects': [(agent) => `${agent} cannot have a plugin in some projects only.`],
  'not-written': [(agent) => `The plugin could not be written for ${agent}.`, 'refresh'],
  'automation-off': [() => "It waits for you to switch on this plugin's automation.", 'automation'],
  'no-hook-runs': [(agent) => `${agent} can run none of these hooks.`],
}

const SHORTFALLS: Record<Shortfall, Words> = {
  'on-demand': [(agent) => `It is on demand: ${agent} finds it by searching, to save context.`, 'pin'],
  'not-written': [
    (agent) => `It could not be written for ${agent}, so the gateway serves its text.`,
    'refresh',
  ],
  'shell-needs-automation': [
    () => 'Its inline shell commands are shown, and not run, until automation is on.',
    'automation',
  ],
  'shell-not-run': [
    (agent) => `${agent} runs no inline shell commands here, so the model is asked to run them.`,
  ],
  'shell-only-when-typed': [() => 'Its inline shell commands run only when you type the command.'],
  'asks-for-tools': [(agent) => `${agent} does not grant the permissions that it names.`],
  'own-hooks-not-run': [(agent) => `${agent} does not run the hooks of a single skill.`],
  'hooks-need-automation': [
    () => 'It needs hooks, which wait for you to switch on automation.',
    'automation',
  ],
  'lacks-hooks': [(agent) => `It needs hooks, which ${agent} does not get.`],
  'lacks-subagents': [(agent) => `It calls on subagents, which ${agent} does not get.`],
  'lacks-app': [() => 'It uses an app that only a plugin installed in Codex itself can reach.'],
  'lacks-workflows': [
    () => 'It uses workflows, which only a plugin installed in Claude Code itself can run.',
  ],
  'not-on-path': [
    (agent) => `These programs are not on the PATH in ${agent}, so the model is told where they are.`,
  ],
  'does-not-fork': [() => 'It runs in the conversation, and not in a subagent of its own.'],
  'asks-to-read-files': [(agent) => `${agent} asks you before it reads the files of this skill.`],
  'tool-names-differ': [() => 'It names MCP tools as its own agent does; the gateway names them otherwise.'],
  'tools-not-limited': [(agent) => `${agent} cannot hold it to its list of tools.`],
  'tool-patterns-lost': [(agent) => `${agent} limits its tools, but not to certain commands or paths.`],
  'server-tools-lost': [
    (agent) => `${agent} cannot pick out the MCP tools that it may use, so it gets none of them.`,
  ],
  'server-tools-unknown': [
    (agent) =>
      `${agent} must be told each MCP tool that it may use, so it lacks those of a server until that has run in Plugboard.`,
  ],
  'subagent-in-every-project': [(agent) => `${agent} keeps it in the projects where the plugin is off.`],
  'awaits-own-approval': [
    (agent) => `${agent} runs it only once you approve it in /hooks, and again after each update.`,
  ],
  'awaits-own-trust': [(agent) => `${agent} loads it only once you have told it to trust this project.`],
  'model-must-pick': [() => 'The model is told which files it is for, and must pick it by itself.'],
}

/** With one of these, a part cannot do what it is for. */
const CRIPPLING: Shortfall[] = [
  'not-written',
  'hooks-need-automation',
  'lacks-hooks',
  'own-hooks-not-run',
  'lacks-subagents',
  'lacks-app',
  'lacks-workflows',
  'server-tools-lost',
  'server-tools-unknown',
  'shell-needs-automation',
  'shell-not-run',
]

const WORTH_A_WARNING: Shortfall[] = [
  'awaits-own-approval',
  'awaits-own-trust',
  'tools-not-limited',
  'tool-patterns-lost',
]

function weightOf(shortfall: Shortfall): CaveatWeight {
  if (CRIPPLING.includes(shortfall)) return 'lack'
  return WORTH_A_WARNING.includes(shortfall) ? 'warning' : 'difference'
}

/** Gives a function that adds to a plugin's view how each of its parts reaches each connected agent. */
export function routeViewer(setup: Setup, ledger: Ledger): (view: PluginView, bundle: Bundle) => PluginView {
  const plans = [...new Set(ledger.connections.map(({ agent }) => agent))]
    .map((id) => planFor(setup, circumstancesOf(setup, ledger, id)))
    .filter(({ circumstances }) => circumstances.agent)
  const agentOf = ({ circumstances }: Plan): { id: string; name: string } => circumstances.agent!
  const agentNames = Object.fromEntries(plans.map(agentOf).map(({ id, name }) => [id, name]))

  return (view, bundle) => {
    const skills = new Map(bundle.skills.map((skill) => [componentKey(skill), skill]))
    const unusable = new Set(bundle.inert.filter(({ isPrograms }) => !isPrograms).map(componentKey))
    const typed = new Map(
      plans.map((plan) => [plan, otherTypedNames(plan, plan.plugins.get(view.id)!, bundle)]),
    )
    const withRoutes = (component: ComponentView): ComponentView => {
      const key = componentKey(component)
      const routeIn = (plan: Plan): AgentRoute =>
        component.status === 'broken' || unusable.has(key)
          ? { route: 'none', reason: component.reason }
          : word(
              routeOf(plan, plan.plugins.get(view.id)!, bundle, skills.get(key) ?? component),
              agentOf(plan).name,
              typed.get(plan)!.get(key),
            )
      const agents = Object.fromEntries(plans.map((plan) => [agentOf(plan).id, routeIn(plan)]))
      // A skill's own caveat speaks of the gateway, and each route says it better.
      return { ...component, agents, ...(skills.has(key) && { caveat: undefined }) }
    }
    return { ...view, agentNames, components: view.components.map(withRoutes) }
  }
}

function word({ route, obstacle, shortfalls, hooks }: Route, agent: string, typedAs?: string): AgentRoute {
  const ofHooks = hooks && describeRoute(hooks, agent)
  if (obstacle)
    return {
      route,
      reason: ofHooks?.reason ?? OBSTACLES[obstacle][0](agent),
      remedy: OBSTACLES[obstacle][1],
      ownCopy: obstacle === 'own-copy' || undefined,
    }
  const caveats: AgentRoute['caveats'] = [
    ...(ofHooks?.caveat ? [{ text: ofHooks.caveat, weight: 'lack' as const }] : []),
    ...[...new Set(shortfalls)].map((shortfall) => {
      const [text, remedy] = SHORTFALLS[shortfall]
      return { text: text(agent), weight: weightOf(shortfall), remedy }
    }),
  ]
  if (caveats.length === 0) return { route, typedAs }
  return {
    route,
    typedAs,
    caveat: caveats.map(({ text }) => text).join(' '),
    caveats,
    partly: caveats.some(({ weight }) => weight === 'lack') || undefined,
    remedy: caveats.findLast(({ remedy }) => remedy)?.remedy,
  }
}
