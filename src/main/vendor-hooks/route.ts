// Which hooks an agent gets, and what they lack there.
import type { Dialect, Hook, HookSet } from '../bundles'
import { HOST_EVENTS, isToolMoment, momentOf } from './events'
import { namesMcpTools, toolsWanted } from './matchers'
import type { HookHost, Moment } from './model'
import { namesOf } from './tools'

type HookGap =
  | { kind: 'no-event'; event: string }
  /** Such as `prompt`, which needs the model of the hook's own agent. */
  | { kind: 'handler-type'; type: string }
  /** Without `tools`, the hook names only tools that its own agent alone has. */
  | { kind: 'no-tool'; event: string; tools: string[] }
  | { kind: HostLimit | 'no-shell-variables' }

type HostLimit = 'manual-compaction-only' | 'no-prompt-context' | 'subagent-not-continued'

export interface HookRoute {
  hook: Hook
  dialect: Dialect
  route: 'direct' | 'translated' | 'none'
  /** Why it is not run, or what it lacks. */
  gap?: HookGap
}

export interface HookSetRoute {
  set: HookSet
  /** The set's own hooks, or those that the author wrote for this host in their place. */
  hooks: HookRoute[]
}

const HOST_LIMITS: Partial<Record<HookHost, Partial<Record<Moment, HostLimit>>>> = {
  gemini: { PreCompact: 'manual-compaction-only', SubagentStop: 'subagent-not-continued' },
  opencode: { SubagentStop: 'subagent-not-continued' },
  cursor: { UserPromptSubmit: 'no-prompt-context' },
}

/** One route for each set that is a component of the plugin. */
export function routeHooks(host: HookHost, hookSets: HookSet[]): HookSetRoute[] {
  const chosen = setsFor(host, hookSets)
  return hookSets
    .filter((set) => !set.alternative)
    .map((set) => ({ set, hooks: routesOf(host, chosen.includes(set) ? [set] : chosen) }))
}

/** Every hook of the plugin that is meant for this host, once. */
export function hooksFor(host: HookHost, hookSets: HookSet[]): HookRoute[] {
  return routesOf(host, setsFor(host, hookSets))
}

function setsFor(host: HookHost, hookSets: HookSet[]): HookSet[] {
  const own = hookSets.filter(({ dialect }) => dialect === host)
  const ownAlternatives = own.filter(({ alternative }) => alternative)
  if (ownAlternatives.length > 0) return ownAlternatives
  return own.length > 0 ? own : hookSets.filter(({ alternative }) => !alternative)
}

const routesOf = (host: HookHost, sets: HookSet[]): HookRoute[] =>
  sets.flatMap(({ dialect, hooks }) =>
    hooks.map((hook) => ({ hook, dialect, ...routeOf(host, dialect, hook) })),
  )

function routeOf(host: HookHost, dialect: Dialect, hook: Hook): Pick<HookRoute, 'route' | 'gap'> {
  const { event, type } = hook
  const moment = momentOf(dialect, event)
  // Copilot drops a whole file that has a prompt at any other event.
  if (host === 'copilot' && type === 'prompt' && moment !== 'SessionStart') {
    return { route: 'none', gap: { kind: 'handler-type', type } }
  }
  // The gateway's tools have other names than at home, and only the adapter can show a hook its own.
  const needsOwnNames = moment && type === 'command' && namesMcpTools(hook)
  if (dialect === host && !needsOwnNames) return { route: 'direct' }

  if (!moment || !HOST_EVENTS[host][moment]) return { route: 'none', gap: { kind: 'no-event', event } }
  if (type !== 'command') return { route: 'none', gap: { kind: 'handler-type', type } }

  const wanted = isToolMoment(moment) ? toolsWanted({ ...hook, dialect }) : undefined
  const tools = wanted?.filter((tool) => namesOf(host, tool).length === 0) ?? []
  if (wanted?.length === tools.length) return { route: 'none', gap: { kind: 'no-tool', event, tools } }
  if (tools.length > 0) return { route: 'translated', gap: { kind: 'no-tool', event, tools } }
  const limit =
    hook.setsShellVariables && host !== 'claude' ? 'no-shell-variables' : HOST_LIMITS[host]?.[moment]
  return { route: 'translated', ...(limit && { gap: { kind: limit } }) }
}

function describeGap(gap: HookGap, agentName: string): string {
  switch (gap.kind) {
    case 'no-event':
      return `${agentName} has no event like ${gap.event}.`
    case 'handler-type':
      return `${agentName} cannot run its hooks of the type "${gap.type}".`
    case 'no-tool':
      return gap.tools.length > 0
        ? `${agentName} has no ${gap.tools.join(' or ')} tool for its ${gap.event} hook to watch.`
        : `${agentName} has none of the tools that its ${gap.event} hook watches.`
    case 'manual-compaction-only':
      return `${agentName} runs its compaction hook only when you compact by hand.`
    case 'no-shell-variables':
      return `In ${agentName} its start hook cannot set the shell's variables.`
    case 'no-prompt-context':
      return `In ${agentName} its prompt hook can block a prompt, but cannot add to it.`
    case 'subagent-not-continued':
      return `In ${agentName} its hook cannot keep a subagent going, so the main model is told the reason.`
  }
}

/** A set's route in words: `reason` where the agent gets none of its hooks, `caveat` where it gets a part. */
export function describeRoute(
  { hooks }: HookSetRoute,
  agentName: string,
): { runs: boolean; reason?: string; caveat?: string } {
  const words = [...new Set(hooks.flatMap(({ gap }) => (gap ? describeGap(gap, agentName) : [])))].join(' ')
  const runs = hooks.some(({ route }) => route !== 'none')
  if (!runs) return { runs, reason: words || `It has no hooks for ${agentName}.` }
  return words ? { runs, caveat: words } : { runs }
}
