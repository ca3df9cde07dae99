import { textsOf } from '../values'

/** Claude Code's tools, with what Gemini CLI, Copilot, VS Code and OpenCode call them. */
const OTHER_NAMES = {
  Read: 'read read_file read_many_files view readFile',
  Write: 'write write_file create createFile edit editFiles',
  Edit: 'edit replace editFiles',
  Bash: 'bash shell execute powershell run_shell_command runCommands runInTerminal',
  Grep: 'grep grep_search search_file_content search codebase textSearch',
  Glob: 'glob list list_directory search codebase fileSearch listDirectory',
  WebFetch: 'web fetch web_fetch webfetch',
  WebSearch: 'web web_search websearch google_web_search',
  Task: 'task agent custom-agent invoke_agent runSubagent',
  Skill: 'skill activate_skill',
  TodoWrite: 'todo todos todowrite write_todos',
  AskUserQuestion: 'ask_user',
}

const CLAUDE_NAMES = new Map<string, string[]>()
for (const [tool, names] of Object.entries(OTHER_NAMES))
  for (const name of names.split(' ')) CLAUDE_NAMES.set(name, [...(CLAUDE_NAMES.get(name) ?? []), tool])

/** VS Code writes its own tools as `SET/TOOL`, and so looks like Copilot's `SERVER/TOOL`. */
const TOOL_SET = /^(read|edit|search|execute|web|agent|vscode)\//

/** A list, or text with commas or spaces between its entries, such as `Read, Bash(git add:*)`. */
export function toolEntries(written: unknown): string[] {
  return textsOf(written).flatMap((text) => {
    const entries = ['']
    let depth = 0
    for (const character of text) {
      if (character === '(') depth++
      if (character === ')' && depth > 0) depth--
      if (depth === 0 && /[\s,[\]"']/.test(character)) entries.push('')
      else entries[entries.length - 1] += character
    }
    return entries.filter(Boolean)
  })
}

/** A name that Claude Code has no tool for stays as written. */
export function inClaudeNames(entries: string[]): string[] {
  const names = entries.flatMap((entry) => {
    if (TOOL_SET.test(entry)) return CLAUDE_NAMES.get(entry.replace(TOOL_SET, '')) ?? entry
    const [, server, tool] = /^([\w-]+)\/([\w*-]+)$/.exec(entry) ?? /^mcp_([^_]+)_(.+)$/.exec(entry) ?? []
    if (server) return tool === '*' ? `mcp__${server}` : `mcp__${server}__${tool}`
    return CLAUDE_NAMES.get(entry) ?? entry
  })
  return [...new Set(names)]
}
