// The planner's answer for one part: which route it takes, or why none, and what it lacks on the way.
import { AGENTS_KINDS, componentKey, type ComponentKind } from '../../../shared/components'
import type { Ability } from '../../agents'
import { own } from '../../base'
import { isToolSet, type Bundle, type Skill, type Subagent } from '../../bundles'
import { isSwitchedOn } from '../../settings'
import { isSkill } from '../../skills'
import { routeHooks, type HookSetRoute } from '../../vendor-hooks'
import type { Handover, Plan, PluginPlan } from './model'

interface Part {
  kind: ComponentKind
  name: string
  isPrograms?: boolean
}

/** Why a part does not get there. */
export type Obstacle =
  | NonNullable<PluginPlan['absence']>
  | 'switched-off'
  | 'no-agent-takes-it'
  | 'takes-no-plugins'
  | 'not-connected-for-plugins'
  | 'follows-no-projects'
  | 'not-written'
  | 'automation-off'
  | 'no-hook-runs'

/** How a part that does get there works less well than in the agent that it was written for. */
export type Shortfall =
  | 'on-demand'
  | 'not-written'
  | 'shell-needs-automation'
  | 'shell-not-run'
  | 'shell-only-when-typed'
  | 'asks-for-tools'
  | 'own-hooks-not-run'
  | 'hooks-need-automation'
  | 'lacks-hooks'
  | 'lacks-subagents'
  | 'lacks-app'
  | 'lacks-workflows'
  | 'not-on-path'
  | 'does-not-fork'
  | 'asks-to-read-files'
  | 'tool-names-differ'
  | 'tools-not-limited'
  | 'tool-patterns-lost'
  | 'server-tools-lost'
  | 'server-tools-unknown'
  | 'subagent-in-every-project'
  | 'awaits-own-approval'
  | 'awaits-own-trust'
  | 'model-must-pick'

export interface Route {
  route: 'native' | 'gateway' | 'none'
  obstacle?: Obstacle
  shortfalls: Shortfall[]
  hooks?: HookSetRoute
}

const BEHIND_GATEWAY: ComponentKind[] = ['mcp', 'lsp', 'hook-pack', 'settings']

const none = (obstacle: Obstacle): Route => ({ route: 'none', obstacle, shortfalls: [] })

/** For a skill or command, `part` must be the bundle's whole `Skill`, and not only its kind and name. */
export function routeOf(plan: Plan, planned: PluginPlan, bundle: Bundle, part: Part): Route {
  const { plugin, absence } = planned
  const { isPrograms } = part
  if (![...BEHIND_GATEWAY, ...AGENTS_KINDS].includes(part.kind) && !isSkill(part) && !isPrograms)
    return none('no-agent-takes-it')
  if (absence) return none(absence)
  if (!isSwitchedOn(plugin, part)) return none('switched-off')
  if (BEHIND_GATEWAY.includes(part.kind)) return { route: 'gateway', shortfalls: [] }
  if (isSkill(part)) return skillRoute(plan, planned, bundle, part as Skill)

  const obstacle = obstacleToPlugins(plan, planned)
  if (obstacle === 'not-written' && part.kind === 'agent')
    return { route: 'gateway', shortfalls: ['not-written'] }
  if (obstacle) return none(obstacle)
  if (isPrograms)
    return plugin.automation === 'on'
      ? { route: 'native', shortfalls: some(!can(plan, 'programs') && 'not-on-path') }
      : none('automation-off')
  if (part.kind === 'hooks') return hooksRoute(plan, planned, bundle, part)
  if (part.kind === 'agent')
    return subagentRoute(
      plan,
      planned,
      bundle.subagents.find(({ name }) => name === part.name)!,
    )
  return ruleRoute(plan, planned, bundle, part)
}

/** Whether the part is written into the agent's copy of the plugin, which serves every project. */
export function isGenerated(plan: Plan, planned: PluginPlan, bundle: Bundle, part: Part): boolean {
  if (!isSwitchedOn(planned.plugin, part)) return false
  if (isSkill(part)) return !isInSkillFolder(plan, planned, part)
  if (part.kind === 'agent') return !planned.handover!.onDemand
  return ruleRoute(plan, planned, bundle, part).route !== 'none'
}

/** Whether the gateway has any text of the plugin to serve. It is asked before any bundle is read. */
export function needsGateway(
  { circumstances }: Plan,
  { plugin, absence, handover, isLate }: PluginPlan,
): boolean {
  if (absence) return false
  if (handover && !isLate) return handover.onDemand
  const hasSkills = plugin.summary.counts.some((row) => row.status === 'works' && isSkill(row))
  if (handover && plugin.summary.listing.subagents.count > 0) return true
  return hasSkills && !own(circumstances.inSkillFolders, plugin.id)?.hasAll
}

const isSame = (a: Part, b: Part): boolean => a.kind === b.kind && a.name === b.name

const can = ({ circumstances }: Plan, ability: Ability): boolean =>
  !!circumstances.agent?.plugins?.abilities.includes(ability)

/** Whether the agent limits a subagent's tools, but cannot be told of a whole server. */
export const takesSingleTools = (plan: Plan): boolean =>
  can(plan, 'tool-limits') && !can(plan, 'server-patterns')

const some = (...found: (Shortfall | false | undefined)[]): Shortfall[] =>
  found.flatMap((shortfall) => shortfall || [])

function isInSkillFolder({ circumstances }: Plan, { plugin }: PluginPlan, part: Part): boolean {
  return own(own(circumstances.inSkillFolders, plugin.id)?.parts, componentKey(part)) !== undefined
}

function obstacleToPlugins(
  { circumstances: { agent, place } }: Plan,
  { handover, isLate }: PluginPlan,
): Obstacle | undefined {
  if (!agent?.plugins) return 'takes-no-plugins'
  if (!place) return 'not-connected-for-plugins'
  if (!handover) return 'follows-no-projects'
  return isLate ? 'not-written' : undefined
}

function awaitsTrust({ circumstances }: Plan, { everywhere }: Handover): Shortfall | false {
  return !everywhere && !!circumstances.agent?.plugins?.needsTrustedProject && 'awaits-own-trust'
}

function skillRoute(plan: Plan, planned: PluginPlan, bundle: Bundle, skill: Skill): Route {
  const inFolder = isInSkillFolder(plan, planned, skill)
  const inPlugin = !inFolder && !obstacleToPlugins(plan, planned)
  const onDemand = inPlugin && planned.handover!.onDemand && !skill.userOnly
  const automated = planned.plugin.automation === 'on'
  const has = (ability: Ability): boolean => inPlugin && can(plan, ability)
  const routesOf = (kind: ComponentKind, names: string[]): Route[] =>
    names.map((name) => routeOf(plan, planned, bundle, { kind, name }))

  const shell = (): Shortfall | false => {
    if (!has('inline-shell') && !has('inline-shell-when-typed')) return 'shell-not-run'
    return automated
      ? (onDemand || !has('inline-shell')) && 'shell-only-when-typed'
      : 'shell-needs-automation'
  }
  const hooks = (): Shortfall | false => {
    const routes = routesOf(
      'hooks',
      bundle.hookSets.flatMap(({ name, alternative }) => (alternative ? [] : name)),
    )
    if (routes.some(({ route }) => route !== 'none')) return false
    return routes[0]?.obstacle === 'automation-off' ? 'hooks-need-automation' : 'lacks-hooks'
  }
  return {
    route: inFolder || (inPlugin && !onDemand) ? 'native' : 'gateway',
    shortfalls: some(
      onDemand && 'on-demand',
      !inFolder && planned.isLate && 'not-written',
      skill.usesHooks && hooks(),
      routesOf('agent', skill.callsSubagents ?? []).some(({ route }) => route === 'none') &&
        'lacks-subagents',
      inPlugin && awaitsTrust(plan, planned.handover!),
      skill.usesApp && 'lacks-app',
      skill.usesWorkflows && 'lacks-workflows',
      skill.inlineShell && shell(),
      skill.hooks && (has('skill-hooks') ? !automated && 'hooks-need-automation' : 'own-hooks-not-run'),
      skill.allowedTools && automated && !has('allowed-tools') && 'asks-for-tools',
      skill.forks && !has('forks') && 'does-not-fork',
      skill.hasFiles && inPlugin && !onDemand && !has('reads-files-unasked') && 'asks-to-read-files',
      skill.readsPluginFiles && inPlugin && !onDemand && !has('reads-beyond-skills') && 'asks-to-read-files',
      skill.namesMcpTools && (!inPlugin || onDemand) && 'tool-names-differ',
    ),
  }
}

function subagentRoute(
  plan: Plan,
  { plugin, handover }: PluginPlan,
  { tools, withoutTools, readOnly }: Subagent,
): Route {
  const isLimited = !!(tools ?? withoutTools ?? readOnly)
  if (handover!.onDemand)
    return { route: 'gateway', shortfalls: some('on-demand', isLimited && 'tools-not-limited') }
  // Every server's tools arrive as those of one, the gateway.
  const losesServers =
    !can(plan, 'tool-patterns') && !tools && withoutTools?.some((tool) => tool.startsWith('mcp__'))
  const speltOut = own(plan.circumstances.parcels, plugin.id)?.speltOut
  const staysOutside = !!plan.circumstances.agent?.plugins?.subagents
  return {
    route: 'native',
    shortfalls: some(
      isLimited && !can(plan, 'tool-limits') && 'tools-not-limited',
      can(plan, 'tool-limits') &&
        !can(plan, 'tool-patterns') &&
        tools?.some((tool) => tool.includes('(')) &&
        'tool-patterns-lost',
      can(plan, 'tool-limits') && losesServers && 'server-tools-lost',
      takesSingleTools(plan) &&
        tools?.some((tool) => isToolSet(tool) && !speltOut?.includes(tool)) &&
        'server-tools-unknown',
      awaitsTrust(plan, handover!),
      staysOutside && handover!.everywhere && handover!.exceptions.length > 0 && 'subagent-in-every-project',
    ),
  }
}

function ruleRoute(plan: Plan, { plugin, handover }: PluginPlan, { rules }: Bundle, part: Part): Route {
  const { applies } = rules.find((rule) => isSame(rule, part))!
  if ((applies === 'always' || applies === 'to-files') && plugin.automation !== 'on')
    return none('automation-off')
  if (applies === 'always') {
    const byHook = !plan.circumstances.agent?.plugins?.loadsContext
    return {
      route: 'native',
      shortfalls: some(byHook && !can(plan, 'runs-hooks-unasked') && 'awaits-own-approval'),
    }
  }
  const onDemand = handover!.onDemand && applies !== 'user-picks'
  return {
    route: onDemand ? 'gateway' : 'native',
    shortfalls: some(
      onDemand && 'on-demand',
      applies === 'to-files' && !can(plan, 'file-rules') && 'model-must-pick',
    ),
  }
}

function hooksRoute(plan: Plan, { plugin }: PluginPlan, { hookSets }: Bundle, part: Part): Route {
  const hooks = routeHooks(plan.circumstances.agent!.plugins!.hookHost, hookSets).find(
    ({ set }) => set.name === part.name,
  )!
  if (hooks.hooks.every(({ route }) => route === 'none')) return { ...none('no-hook-runs'), hooks }
  if (plugin.automation !== 'on') return none('automation-off')
  return {
    route: 'native',
    hooks,
    shortfalls: some(!can(plan, 'runs-hooks-unasked') && 'awaits-own-approval'),
  }
}
