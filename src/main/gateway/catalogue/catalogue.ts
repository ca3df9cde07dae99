import type { Tool } from '@modelcontextprotocol/server'
import type { Denial, ToolGroup } from '../../../shared/views/tools'
import { own } from '../../base'
import { withAddresses } from '../../mcp'
import type { NamedServer, Server } from '../exposed-tools'
import { aliasOf, byCodeUnits, LONGEST_NAME } from '../../tool-names'
import { layersFor, policyOf, type Policy } from '../policy'
import type { ProvidedTool, Provider, Scope } from '../providers/provider'
import { toolRepairer } from './repair'
import { publicUri } from './resources'

export type CatalogueTool = {
  /** The exposed name. The definition holds the agent's alias where it has one. */
  name: string
  originalName: string
  definition: Tool
  group: ToolGroup
  denial?: Denial
  repair?: string
} & ({ server: Server } | { server?: undefined; provided: ProvidedTool })

/** All that one agent is offered at one moment. */
export interface Catalogue {
  scope: Scope
  policy: Policy
  /** Longer names reach this agent as aliases. */
  longestName: number
  /** Those that are switched on and approved. */
  servers: NamedServer[]
  /** Of those, the ones that policy leaves something of. No other is ever started. */
  reachable: NamedServer[]
  /** Sorted, denied ones too. */
  tools: CatalogueTool[]
  /** By exposed name and by alias. */
  routes: Map<string, CatalogueTool>
}

export function buildCatalogue(scope: Scope, providers: Provider[], allServers: NamedServer[]): Catalogue {
  const { setup, agent } = scope
  const policy = policyOf(layersFor(setup, agent))
  const longestName = own(setup.config.agents?.entries, agent ?? '')?.maxToolNameLength ?? LONGEST_NAME
  const exposed = (name: string, group: ToolGroup, definition: Tool) => ({
    name,
    group,
    originalName: definition.name,
    definition: { ...definition, name: aliasOf(name, longestName) },
    denial: policy.denialOf(name, group),
  })

  const tools: CatalogueTool[] = providers
    .flatMap((provider) => provider.tools?.(scope) ?? [])
    .map((provided) => ({
      ...exposed(provided.definition.name, provided.group, provided.definition),
      provided,
    }))
  const servers = allServers.filter(({ server }) => server.enabled && server.approved)
  const reachable: NamedServer[] = []
  const repairTool = toolRepairer()
  for (const named of servers) {
    const offered = (named.listing?.tools ?? []).flatMap((listed) => {
      const name = named.names.get(listed.name)
      const { definition, repair } = repairTool(listed, named.listing!)
      return name ? { ...exposed(name, 'bundle-mcp', definition), repair, server: named.server } : []
    })
    for (const tool of offered) tools.push(tool)
    const isShut =
      offered.length > 0 ? offered.every(({ denial }) => denial) : policy.deniesServer(named.prefix)
    if (!isShut) reachable.push(named)
  }

  const routes = new Map(tools.map((tool) => [tool.definition.name, tool]))
  for (const tool of tools) routes.set(tool.name, tool)
  const sorted = tools
    .filter((tool) => routes.get(tool.definition.name) === tool)
    .sort((a, b) => byCodeUnits(a.definition.name, b.definition.name))
  const catalogue = { scope, policy, longestName, servers, reachable, tools: sorted, routes }
  for (const { server, definition } of tools)
    if (server && definition._meta)
      definition._meta = withAddresses(definition._meta, (uri) => publicUri(catalogue, server, uri))
  return catalogue
}
