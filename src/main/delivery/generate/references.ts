// A plugin's texts name MCP tools as the agent that it was written for does. These
// functions put in the names that the receiving agent uses.
import { MCP_PREFIXED } from '../../agents'
import { globMatcher } from '../../base'

/** What the gateway calls a tool of a server. For an empty `tool`, what all those names start with. */
export type ToolNamer = (serverId: string, tool: string, longest?: number) => string | undefined

/** A server's own names for all the tools that it has been seen to offer. */
export type KnownTools = (serverId: string) => string[]

/** How Claude Code, and so a plugin, spells a server or a tool. */
export const spelt = (name: string): string => name.replace(/[^\w-]/g, '_')

const MCP_NAME = /\bmcp__([\w-]+?)(?:__([\w-]*\*?)|(?![\w-]))/g

/** Rewrites `mcp__plugin_P_S__T`, and the `mcp__S__T` that authors often write for it. */
export function mcpRenamer(
  servers: [atHome: string, id: string][],
  toolName: ToolNamer,
  onMention: () => void = () => {},
): (text: string, prefix?: string) => string {
  const ids = new Map(servers.map(([name, id]) => [spelt(name), id]))
  return (text, prefix = MCP_PREFIXED.prefix) =>
    text.replace(MCP_NAME, (written, server: string, tool: string = '*') => {
      onMention()
      const isPattern = tool.endsWith('*')
      const id = ids.get(server)
      const name = id && toolName(id, isPattern ? '' : tool)
      return name === undefined ? written : prefix + name + (isPattern ? tool : '')
    })
}

/** The gateway's tools in a set such as `mcp__db`. Undefined where none of that server's is known. */
export function toolsInSet(
  set: string,
  servers: [atHome: string, id: string][],
  { toolName, knownTools }: { toolName: ToolNamer; knownTools: KnownTools },
): string[] | undefined {
  const [, server, glob = '*'] = /^mcp__(.*?)(?:__(.*))?$/s.exec(set)!
  const id = servers.findLast(([name]) => spelt(name) === server)?.[1]
  const known = id === undefined ? [] : knownTools(id)
  if (known.length === 0) return undefined
  const matches = globMatcher(glob)
  return known
    .filter((tool) => matches(spelt(tool)))
    .map((tool) => MCP_PREFIXED.prefix + toolName(id!, tool)!)
}
