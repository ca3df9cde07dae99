import type { ComponentView } from '../../../shared/views/plugin'
import type { LspServer, McpServer } from '../../bundles'
import { exposedToolNames } from '../../gateway'
import { lspConflicts, type FileClaim } from '../../lsp'
import { ServerMemory } from '../../mcp'
import {
  contextOf,
  fromBundle,
  serverId,
  type Effective,
  type InstalledPlugin,
  type Setup,
} from '../../settings'
import { isApproved } from '../../store'
import { checkReadiness } from '../readiness'
import { hookPackView, serverView, settingsView } from './components'

type Server = Effective<McpServer | LspServer>

/** For each plugin, the components whose status depends on this machine: servers, hook packs and settings. */
export async function runningParts(setup: Setup, plugins: InstalledPlugin[]): Promise<ComponentView[][]> {
  const serversOf = serverFinder(setup)
  const perPlugin = plugins.map(serversOf)
  const servers = [...new Set(perPlugin.flat())]
  const readiness = await checkReadiness(setup.home, servers)
  const tools = exposedToolNames(setup)
  const conflicts = lspConflicts(setup)
  const views = new Map(
    servers.map((server, index) => [
      server,
      withRivals(serverView(server, readiness[index]!), server, conflicts),
    ]),
  )

  return plugins.map(({ summary, record }, index) => [
    ...perPlugin[index]!.map((server) => ({
      ...views.get(server)!,
      ...('transport' in server.spec && { tools: tools.get(server.id) }),
      ...learnedTransport(setup, server),
    })),
    ...summary.hookPacks.map((pack) =>
      hookPackView(pack, isApproved(record.current, summary, { kind: 'hook-pack', name: pack.name })),
    ),
    ...(summary.settings ? [settingsView(summary.settings)] : []),
  ])
}

/** Finds what is in effect for each server that a plugin declares: its own, a shared one, or the user's. */
function serverFinder(setup: Setup): (plugin: InstalledPlugin) => Server[] {
  const byId = (servers: Server[]): Map<string, Server> =>
    new Map(servers.flatMap((server) => [server.id, ...server.standsFor].map((id) => [id, server] as const)))
  const mcp = byId(setup.mcpServers)
  const lsp = byId(setup.lspServers)
  return (plugin) => {
    const find = (servers: Map<string, Server>, spec: McpServer | LspServer): Server =>
      servers.get(serverId(plugin.id, spec.name)) ?? fromBundle(contextOf(setup.home, plugin), spec)
    return [
      ...plugin.summary.mcpServers.map((spec) => find(mcp, spec)),
      ...plugin.summary.lspServers.map((spec) => find(lsp, spec)),
    ]
  }
}

/** A language server does not work for the extensions that another one answers for. */
function withRivals(view: ComponentView, server: Server, conflicts: FileClaim[]): ComponentView {
  if ('transport' in server.spec || view.status !== 'works') return view
  const lost = conflicts.filter(({ servers }) => servers.slice(1).some((rival) => rival === server))
  if (lost.length === 0) return view
  const extensions = lost.map(({ extension }) => extension)
  const note = `${lost[0]!.servers[0]!.id} answers for ${extensions.join(', ')} instead.`
  const remedy = { action: 'choose-lsp' as const, extensions }
  const hasNoneLeft = extensions.length === Object.keys(server.spec.extensionToLanguage).length
  return hasNoneLeft
    ? { ...view, status: 'needs-setup', reason: note, remedy }
    : { ...view, caveat: note, remedy }
}

/** Where an entry names no transport, the one that its server turned out to speak. */
function learnedTransport({ home }: Setup, server: Server): Pick<ComponentView, 'transport'> | undefined {
  const transport =
    'url' in server.spec && server.spec.transportGuessed && new ServerMemory(home, server).health?.transport
  return transport ? { transport } : undefined
}
