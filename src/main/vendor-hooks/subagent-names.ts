import type { Dialect } from '../bundles'
import type { HookHost, HookPlan } from './model'

/** The subagents that every agent has built in: one for any task, and one that explores. */
const BUILT_IN: Record<HookHost, string>[] = [
  {
    claude: 'general-purpose',
    codex: 'default',
    gemini: 'generalist',
    copilot: 'general-purpose',
    opencode: 'general',
    cursor: 'generalPurpose',
  },
  {
    claude: 'Explore',
    codex: 'explorer',
    gemini: 'codebase_investigator',
    copilot: 'explore',
    opencode: 'explore',
    cursor: 'explore',
  },
]

/** What the host calls the built-in subagent that some agent calls `name`. */
export const builtInSubagent = (host: HookHost, name: string): string | undefined =>
  BUILT_IN.find((names) => Object.values(names).includes(name))?.[host]

/** Every name under which a hook's matcher finds the host's subagent. The hook is shown the first. */
export function subagentNames({ name, host }: HookPlan, dialect: Dialect, type = ''): string[] {
  const builtIn = BUILT_IN.find((names) => names[host] === type)
  if (builtIn) return [builtIn[dialect], type]
  // Each host has its own joint between a plugin and its subagent.
  const isOwn = type.startsWith(name) && /^[-:/_]/.test(type.slice(name.length))
  if (!isOwn) return [type, `${name}:${type}`]
  const bare = type.slice(name.length + 1)
  const atHome = dialect === 'gemini' || dialect === 'cursor' ? bare : `${name}:${bare}`
  return [atHome, type, `${name}:${bare}`, bare]
}
