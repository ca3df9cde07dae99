// A plugin's texts name its skills, subagents and tools as the agent that it was written for does. These
// functions put in the names that the receiving agent uses.
import { MCP_PREFIXED, type PluginFormat } from '../../agents'
import { globMatcher } from '../../base'
import type { PartName } from '../../skills'

/** What the gateway calls a tool of a server. For an empty `tool`, what all those names start with. */
export type ToolNamer = (serverId: string, tool: string, longest?: number) => string | undefined

/** A server's own names for all the tools that it has been seen to offer. */
export type KnownTools = (serverId: string) => string[]

/** How Claude Code, and so a plugin, spells a server or a tool. */
export const spelt = (name: string): string => name.replace(/[^\w-]/g, '_')

const REFERENCE = /(?<![\p{L}\p{N}_.:-])([\p{L}\p{N}_.-]+)::?([\p{L}\p{N}_-]+(?::[\p{L}\p{N}_-]+)*)/gu
const MCP_NAME = /\bmcp__([\w-]+?)(?:__([\w-]*\*?)|(?![\w-]))/g

/** What the user types for a part, given the agent's name for it. Without a namespace, that is the model's alone. */
export const typedName = (format: PluginFormat, model: string, namespace: string, part: PartName): string =>
  model.includes(':') ? model : `${namespace}:${format.commandName?.(part) ?? part.slug}`

/**
 * Rewrites each `plugin:part` that `names` holds. After a slash it is what the user types, which is
 * `typed` instead.
 */
export function partRenamer(names: Map<string, { model: string; typed: string }>): (text: string) => string {
  const starts = [...new Set([...names.keys()].map((name) => `${name.split(':')[0]}:`))]
  // The pattern is slow, and few texts and lines name a part.
  const mayNamePart = (text: string): boolean => starts.some((start) => text.includes(start))
  const renameIn = (line: string): string =>
    line.replace(REFERENCE, (written, plugin: string, part: string, at: number) => {
      const name = names.get(`${plugin}:${part}`)
      return (line[at - 1] === '/' ? name?.typed : name?.model) ?? written
    })
  return (text) =>
    mayNamePart(text)
      ? text
          .split('\n')
          .map((line) => (mayNamePart(line) ? renameIn(line) : line))
          .join('\n')
      : text
}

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
