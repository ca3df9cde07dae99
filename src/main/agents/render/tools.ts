import { own } from '../../base'
import { MCP_PREFIXED } from '../adapter'
import type { PreparedSubagent } from '../plugin-format'

/** An agent's own names for Claude Code's tools. */
export type ToolTable = Record<string, string[]>

/**
 * The tools that a subagent may use, in the agent's names; undefined means all. One that the agent lacks is
 * left out, since agents refuse a subagent that names an unknown tool.
 */
export function allowedToolsOf(
  { tools, withoutTools }: PreparedSubagent,
  table: ToolTable,
  gatewayTool: (name: string) => string,
): string[] | undefined {
  if (!tools && withoutTools.length === 0) return undefined
  const translate = (written: string): string[] =>
    written.startsWith(MCP_PREFIXED.prefix)
      ? [gatewayTool(written.slice(MCP_PREFIXED.prefix.length))]
      : (own(table, written.split('(', 1)[0]!) ?? [])
  const barsServers = withoutTools.some((name) => name.startsWith('mcp__'))
  const all = [...Object.keys(table), ...(barsServers ? [] : [`${MCP_PREFIXED.prefix}*`])]
  const barred = new Set(withoutTools.flatMap(translate))
  return [...new Set((tools ?? all).flatMap(translate))].filter((name) => !barred.has(name))
}
