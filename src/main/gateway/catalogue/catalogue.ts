import type { Tool } from '@modelcontextprotocol/server'
import type { ToolGroup } from '../../../shared/views/tools'
import { own } from '../../base'
import { withAddresses } from '../../mcp'
import { aliasOf, byCodeUnits, LONGEST_NAME, otherSpellings } from '../../tool-names'
import type { NamedServer } from '../exposed-tools'
import { layersFor, policyOf } from '../policy'
import type { Provider, Scope } from '../providers/provider'
import type { CatalogueTool, Catalogue } from './model'
import { toolRepairer } from './repair'
import { publicUri } from './resources'

export function buildCatalogue(scope: Scope, providers: Provider[], allServers: NamedServer[]): Catalogue {
  const { setup, agent } = scope
  const policy = policyOf(layersFor(setup, agent))
  const longestName = own(setup.config.agents?.entries, agent ?? '')?.maxToolNameLength ?? LONGEST_NAME
  const exposed = (name: string, group: ToolGroup, definition: Tool, spellings: string[] = []) => ({
    name,
    spellings,
    group,
    originalName: definition.name,
    definition: { ...definition, name: aliasOf(name, longestName) },
    denial: policy.denialOf(name, group, spellings),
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
    const given = new Set(Array.from(named.names.values(), (name) => name.toLowerCase()))
    const offered = (named.listing?.tools ?? []).flatMap((listed) => {
      const name = named.names.get(listed.name)
      const { definition, repair } = repairTool(listed, named.listing!)
      if (!name) return []
      // A rule with one tool's very name is not meant for its neighbour.
      const spellings = otherSpellings(named.prefix, listed.name, name).filter(
        (spelt) => !given.has(spelt.toLowerCase()),
      )
      return { ...exposed(name, 'bundle-mcp', definition, spellings), repair, server: named.server }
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
