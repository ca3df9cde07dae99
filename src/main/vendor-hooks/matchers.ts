import type { Dialect, Hook } from '../bundles'
import { COMMON_TOOLS, mcpPartsOf, shownNames } from './tools'

type Matching = Pick<Hook, 'event' | 'matcher'> & { dialect: Dialect }

const MATCHES_ALL = /^(\.?\*+)?$/

/** Cursor's events for one kind of tool. */
const TOOLS_OF_EVENT = new Map([
  ['beforeShellExecution', ['Bash']],
  ['afterShellExecution', ['Bash']],
  ['beforeReadFile', ['Read']],
  ['afterFileEdit', ['Write', 'Edit']],
])

/** Whether the hook's matcher, read as its own agent reads it, finds any of these. */
export function matches({ dialect, matcher = '' }: Matching, values: string[]): boolean {
  if (MATCHES_ALL.test(matcher)) return true
  if ((dialect === 'claude' || dialect === 'codex') && /^[\w|, -]+$/.test(matcher)) {
    return matcher.split(/[|,]/).some((name) => values.includes(name.trim()))
  }
  try {
    const pattern = new RegExp(dialect === 'copilot' ? `^(?:${matcher})$` : matcher)
    return values.some((value) => pattern.test(value))
  } catch {
    return values.includes(matcher)
  }
}

/** Takes the tool by Claude Code's name. */
export function matchesTool(hook: Matching, name: string, command = ''): boolean {
  if (hook.event.endsWith('MCPExecution') && !mcpPartsOf(name)) return false
  if (TOOLS_OF_EVENT.get(hook.event)?.includes(name) === false) return false
  return matches(hook, hook.event.endsWith('ShellExecution') ? [command] : shownNames(hook.dialect, name))
}

export const namesMcpTools = ({ matcher = '' }: Pick<Hook, 'matcher'>): boolean => /mcp[_:]/i.test(matcher)

/** The built-in tools that a hook is for. Undefined where it may be for others too. */
export function toolsWanted(hook: Matching): string[] | undefined {
  const fixed = TOOLS_OF_EVENT.get(hook.event)
  if (fixed) return fixed
  const isListOfNames = /^\^?\(?[\w|, ]+\)?\$?$/.test(hook.matcher ?? '')
  if (!isListOfNames || /mcp/i.test(hook.event + hook.matcher)) return undefined
  return COMMON_TOOLS.filter((tool) => matchesTool(hook, tool))
}
