// What each vendor calls Claude Code's tools and their fields.
import { own, type JsonObject } from '../base'
import type { HookHost } from './model'

/** The vendor's names, the usual one first, and each field of Claude Code's that it spells otherwise. */
type Spelling = [names: string, fields?: Record<string, string>]

const TOOLS: Record<HookHost, Record<string, Spelling>> = {
  claude: {
    Bash: ['Bash PowerShell'],
    Read: ['Read'],
    Write: ['Write'],
    Edit: ['Edit MultiEdit'],
    Grep: ['Grep'],
    Glob: ['Glob'],
    WebFetch: ['WebFetch'],
    WebSearch: ['WebSearch'],
    Agent: ['Agent Task'],
    Skill: ['Skill'],
    TodoWrite: ['TodoWrite'],
    AskUserQuestion: ['AskUserQuestion'],
  },
  codex: {
    Bash: ['Bash'],
    Write: ['apply_patch Write'],
    Edit: ['apply_patch Edit'],
    Agent: ['spawn_agent collaborationspawn_agent Agent', { subagent_type: 'agent_type', prompt: 'message' }],
  },
  gemini: {
    Bash: ['run_shell_command'],
    Read: ['read_file'],
    Write: ['write_file'],
    Edit: ['replace', { replace_all: 'allow_multiple' }],
    Grep: ['grep_search search_file_content', { path: 'dir_path', glob: 'include_pattern' }],
    Glob: ['glob', { path: 'dir_path' }],
    WebFetch: ['web_fetch'],
    WebSearch: ['google_web_search'],
    Agent: ['invoke_agent', { subagent_type: 'agent_name' }],
    Skill: ['activate_skill', { skill: 'name' }],
    TodoWrite: ['write_todos'],
    AskUserQuestion: ['ask_user'],
  },
  // Under events that are spelt as Claude Code's, Copilot uses Claude Code's names with its own fields.
  copilot: {
    Bash: ['bash powershell Bash'],
    Read: ['view Read', { file_path: 'path' }],
    Edit: ['edit apply_patch Edit', { file_path: 'path', old_string: 'old_str', new_string: 'new_str' }],
    Write: ['create apply_patch Write', { file_path: 'path', content: 'file_text' }],
    Grep: ['grep rg Grep'],
    Glob: ['glob Glob'],
    WebFetch: ['web_fetch WebFetch'],
    WebSearch: ['web_search WebSearch'],
    Agent: ['task Agent Task', { subagent_type: 'agent_type' }],
    Skill: ['skill Skill'],
    TodoWrite: ['update_todo TodoWrite'],
    AskUserQuestion: ['ask_user AskUserQuestion'],
  },
  opencode: {
    Bash: ['bash'],
    Read: ['read', { file_path: 'filePath' }],
    Write: ['write apply_patch', { file_path: 'filePath' }],
    Edit: [
      'edit apply_patch',
      { file_path: 'filePath', old_string: 'oldString', new_string: 'newString', replace_all: 'replaceAll' },
    ],
    Grep: ['grep', { glob: 'include' }],
    Glob: ['glob'],
    WebFetch: ['webfetch'],
    WebSearch: ['websearch'],
    Agent: ['task'],
    Skill: ['skill', { skill: 'name' }],
    TodoWrite: ['todowrite'],
    AskUserQuestion: ['question'],
  },
  cursor: {
    Bash: ['Shell'],
    Read: ['Read'],
    Write: ['Write'],
    Edit: ['Write'],
    Grep: ['Grep'],
    WebFetch: ['WebFetch'],
    WebSearch: ['WebSearch'],
    Agent: ['Task'],
  },
}

export const COMMON_TOOLS = Object.keys(TOOLS.claude)

const spellingOf = (vendor: HookHost, tool: string): Spelling | undefined => own(TOOLS[vendor], tool)

/** Empty where the vendor has no such tool. */
export const namesOf = (vendor: HookHost, tool: string): string[] =>
  spellingOf(vendor, tool)?.[0].split(' ') ?? []

export const commonToolOf = (vendor: HookHost, name: string): string | undefined =>
  Object.keys(TOOLS[vendor]).find((tool) => namesOf(vendor, tool).includes(name))

export function toVendorInput(vendor: HookHost, tool: string, input: JsonObject): JsonObject {
  return renamed(input, Object.entries(spellingOf(vendor, tool)?.[1] ?? {}))
}

export function toCommonInput(vendor: HookHost, tool: string, input: JsonObject): JsonObject {
  const pairs = Object.entries(spellingOf(vendor, tool)?.[1] ?? {})
  return renamed(
    input,
    pairs.map(([common, theirs]) => [theirs, common]),
  )
}

function renamed(input: JsonObject, pairs: [from: string, to: string][]): JsonObject {
  const names = new Map(pairs)
  return Object.fromEntries(Object.entries(input).map(([key, value]) => [names.get(key) ?? key, value]))
}

/** The server and tool in a name of Claude Code's form, `mcp__SERVER__TOOL`. */
export function mcpPartsOf(name: string): { server: string; tool: string } | undefined {
  const [, server, tool] = /^mcp__(.+?)__(.+)$/.exec(name) ?? []
  return server && tool ? { server, tool } : undefined
}

/** Every name under which a vendor's matchers find a tool. Its hooks are shown the first. */
export function shownNames(vendor: HookHost, name: string): string[] {
  const mcp = mcpPartsOf(name)
  if (mcp && vendor === 'gemini') return [`mcp_${mcp.server}_${mcp.tool}`]
  if (mcp && vendor === 'copilot') return [`${mcp.server}-${mcp.tool}`]
  if (mcp && vendor === 'cursor') return [`MCP:${mcp.tool}`]
  const names = namesOf(vendor, name)
  return names.length > 0 ? names : [name]
}
