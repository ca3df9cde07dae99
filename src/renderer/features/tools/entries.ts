import type { ToolSource, ToolSummary } from '../../../shared/contract/tools'
import { rankerOf } from '../../../shared/search/ranker'
import type { ServerView } from '../../../shared/views/servers'
import { sourceKey, toolKey, type ToolFilter } from '../../places/tools'
import { matcher } from '../../ui/search'

/** A server, or a group of built-in tools, which has no `server`. */
export interface Source extends Pick<ToolSource, 'id' | 'name' | 'tools'> {
  server?: ServerView
}

/** A row of the list: a tool, the head of a source or, with neither, the overview. */
export interface Entry {
  key: string
  source?: Source
  tool?: ToolSummary
}

export const FILTERS: Record<ToolFilter, (tool: ToolSummary) => boolean> = {
  all: () => true,
  off: ({ enabled }) => !enabled,
  destructive: ({ destructive, readOnly }) => destructive === true && !readOnly,
}

/** The user's own servers, also those switched off, then the plugins' and the built-in tools. */
export function joinSources(sources: ToolSource[], servers: ServerView[]): Source[] {
  const toolsById = new Map(sources.map(({ id, tools }) => [id, tools]))
  const isOwn = ({ layer }: ServerView): boolean => layer !== 'bundle'
  return [
    ...servers
      .filter((server) => server.enabled || isOwn(server))
      .sort((a, b) => Number(isOwn(b)) - Number(isOwn(a)) || a.name.localeCompare(b.name))
      .map((server) => ({ id: server.id, name: server.name, tools: toolsById.get(server.id) ?? [], server })),
    ...sources.filter(({ group }) => group !== 'bundle-mcp'),
  ]
}

const rankTools = rankerOf(
  ({ name, title }: ToolSummary) => ({ ids: [name], names: [name, title], about: [] }),
  'every',
)

/** Sources keep their order. One that is named in the search shows all its tools. */
export function listEntries(sources: Source[], search: string, filter: ToolFilter): Entry[] {
  const matches = matcher(search)
  const all = sources.flatMap(({ tools }) => tools)
  const found = new Set(rankTools(all, search))
  return sources.flatMap((source) => {
    const isNamed = matches(source.name.toLowerCase())
    const tools = source.tools.filter((tool) => FILTERS[filter](tool) && (isNamed || found.has(tool)))
    if (tools.length === 0 && (filter !== 'all' || !isNamed)) return []
    return [
      { key: sourceKey(source.id), source },
      ...tools.map((tool) => ({ key: toolKey(tool.name), source, tool })),
    ]
  })
}
