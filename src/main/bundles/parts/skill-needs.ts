// What a skill or command leans on, beyond being read.
import type { Markdown } from '../frontmatter'
import type { Skill } from '../model'
import type { Part } from '../reading'
import { INLINE_SHELL } from '../text'
import { isNo, isYes, nonEmpty, objectOf } from '../values'
import { hooksIn } from './hook-sets'
import { toolEntries } from './tool-names'

const HOOK_MENTION = /\bhooks?\b/i
/** In a long text, the bare word is more often git's or React's. */
const AGENT_HOOK_MENTION =
  /\b(stop|start|prompt|tool)[- ]hooks?\b|(Pre|Post)ToolUse|SessionStart|UserPromptSubmit/i
const PLUGIN_FILE = /PLUGIN_ROOT\}?\/\S{0,200}\.(md|txt|json|ya?ml)\b/
const WORKFLOW_MENTION = /Workflow`? tool|\bWorkflow\(|workflows\/[\w-]+\.js\b/
const APP_MENTION = /onnector|app:\/\/|app tool/

export function needsOf({ frontmatter, body }: Markdown): Partial<Skill> {
  return {
    userOnly: isYes(frontmatter['disable-model-invocation']) || undefined,
    modelOnly: isNo(frontmatter['user-invocable']) || undefined,
    allowedTools: nonEmpty(toolEntries(frontmatter['allowed-tools'])),
    inlineShell: nonEmpty(inlineShellIn(body)),
    hooks: nonEmpty(hooksIn(objectOf(frontmatter.hooks), 'claude')),
    forks: frontmatter.context === 'fork' || undefined,
    namesMcpTools: body.includes('mcp__') || undefined,
    readsPluginFiles: PLUGIN_FILE.test(body) || undefined,
  }
}

/** Notes on each skill and command which of the bundle's subagents, apps and hooks it uses. */
export function noteSiblingsUsed(parts: Part[]): void {
  const subagents = new Set(parts.flatMap(({ kind, name }) => (kind === 'agent' ? name : [])))
  const hasApps = parts.some(({ kind }) => kind === 'app')
  const hasWorkflows = parts.some(({ kind, name }) => kind === 'other' && name === 'workflows')
  const hasHooks = parts.some(({ kind }) => kind === 'hooks')
  for (const part of parts) {
    if (!('skill' in part)) continue
    const { frontmatter, body } = part.markdown
    const forksInto = typeof frontmatter.agent === 'string' ? `agent ${frontmatter.agent}\n` : ''
    const called = subagents.size > 0 ? subagentsCalled(forksInto + body, subagents) : []
    if (called.length > 0) part.skill.callsSubagents = called
    if (hasApps && APP_MENTION.test(body)) part.skill.usesApp = true
    if (hasWorkflows && (part.skill.allowedTools?.includes('Workflow') || WORKFLOW_MENTION.test(body)))
      part.skill.usesWorkflows = true
    if (hasHooks && (HOOK_MENTION.test(part.skill.description ?? '') || AGENT_HOOK_MENTION.test(body)))
      part.skill.usesHooks = true
  }
}

function inlineShellIn(body: string): string[] {
  if (!body.includes('!`') && !body.includes('```!')) return []
  return [...body.matchAll(INLINE_SHELL)].map(([, inline, fenced]) => (inline ?? fenced!).trim())
}

/** Those that are named in a line that speaks of agents. */
function subagentsCalled(body: string, subagents: Set<string>): string[] {
  const called = new Set<string>()
  const mention = /[Aa]gent|\bTask\b/g
  for (let match = mention.exec(body); match; match = mention.exec(body)) {
    const end = body.indexOf('\n', match.index)
    mention.lastIndex = end < 0 ? body.length : end
    const line = body.slice(body.lastIndexOf('\n', match.index) + 1, mention.lastIndex)
    for (const word of line.split(/[^\w-]+/)) if (subagents.has(word)) called.add(word)
  }
  return [...called]
}
