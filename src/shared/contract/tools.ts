import * as z from 'zod/mini'
import type { SkillRow } from '../views/content'
import type { ServerView } from '../views/servers'
import type { ContextCost, ToolCallView, ToolSourceView, ToolView } from '../views/tools'
import { project, takes, takesNothing } from './call'

/** Thousands cross to the page at each change, so they leave the long parts behind. */
export type ToolSummary = Omit<ToolView, 'description' | 'inputSchema' | 'outputSchema'>

export type ToolSource = Omit<ToolSourceView, 'tools'> & { tools: ToolSummary[] }

const agent = z.optional(z.string())
const name = z.string()

export const toolCalls = {
  'tools.count': takes({ project }).returns<number>(),
  'tools.list': takes({ agent, project }).returns<{ sources: ToolSource[] }>(),
  'tools.describe': takes({ name, project }).returns<ToolView | undefined>(),
  'tools.setEnabled': takes({ name, enabled: z.boolean(), agent, project }).returns(),
  'tools.costs': takes({ agents: z.array(z.string()), project }).returns<ContextCost[]>(),
  /** Without `tokens`, the usual budget holds again. */
  'tools.setBudget': takes({ tokens: z.optional(z.number()), agent }).returns(),
  'tools.setPinned': takes({ id: z.string(), pinned: z.boolean() }).returns(),
  'tools.call': takes({
    tool: name,
    args: z.record(z.string(), z.unknown()),
    agent,
    workspace: z.optional(z.string()),
  }).returns<ToolCallView>(),
  /** Stops the servers that calls have started. */
  'tools.endPlayground': takesNothing().returns(),
  'tools.skills': takes({ project }).returns<SkillRow[]>(),
  'tools.servers': takes({ project }).returns<ServerView[]>(),
  /** Returns the ids. `name` is for JSON that holds one bare entry. */
  'tools.addServers': takes({ json: z.string(), name, replace: z.boolean() }).returns<string[]>(),
  /** Redacted. */
  'tools.serverEntry': takes({ name }).returns<Record<string, unknown>>(),
  'tools.changeServer': takes({ name, json: z.string() }).returns(),
  'tools.setServerEnabled': takes({ name, enabled: z.boolean() }).returns(),
  'tools.removeServer': takes({ name }).returns(),
}
