import { withPlainNumbers } from '../../../shared/exact-numbers'
import type { ToolSourceView, ToolsView, ToolView } from '../../../shared/views/tools'
import { readCatalogue, type Audience, type CatalogueTool } from '../../gateway'
import type { Home } from '../../store'
import { widerDenials } from './own-rule'
import { estimateTokens } from './tokens'

const BUILT_IN = [
  ['bundle-skills', 'Skills and commands'],
  ['bundle-lsp', 'Language servers'],
] as const

/** Every tool that an agent is offered or denied, from the caches: no server is started. */
export function listTools(home: Home, audience: Audience = {}): ToolsView {
  const { scope, policy, servers, tools } = readCatalogue(home, audience)
  const widerDenial = widerDenials(scope)
  const sources: ToolSourceView[] = servers.map(({ server: { id, spec, owners }, listing }) => ({
    id,
    name: spec.name,
    group: 'bundle-mcp',
    plugins: owners,
    transport: spec.transport,
    listed: Boolean(listing),
    tools: [],
  }))
  const byServer = new Map(sources.map(({ id, tools }) => [id, tools]))
  const view = (tool: CatalogueTool): ToolView => ({ ...toolView(tool), switchable: !widerDenial(tool) })

  for (const tool of tools) if (tool.server) byServer.get(tool.server.id)!.push(view(tool))
  for (const [group, name] of BUILT_IN) {
    const views = tools.filter((tool) => tool.group === group).map(view)
    if (views.length > 0) sources.push({ id: group, name, group, plugins: [], listed: true, tools: views })
  }
  return { profile: scope.setup.config.tools?.profile ?? 'coding', mode: policy.mode, sources }
}

function toolView({
  name,
  originalName,
  definition,
  denial,
  repair,
}: CatalogueTool): Omit<ToolView, 'switchable'> {
  const { title, description, annotations, inputSchema, outputSchema } = definition
  return {
    name,
    originalName,
    alias: definition.name === name ? undefined : definition.name,
    title: title ?? annotations?.title,
    description,
    readOnly: annotations?.readOnlyHint,
    destructive: annotations?.destructiveHint,
    tokens: estimateTokens(definition),
    inputSchema: withPlainNumbers(inputSchema),
    outputSchema: withPlainNumbers(outputSchema),
    repair,
    enabled: !denial,
    denial,
  }
}
