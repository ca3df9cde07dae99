import type { Diagnostic } from '../../../shared/components'
import type { ServerView } from '../../../shared/views/servers'
import { maskValues, redactConfig, redactUrl } from '../../base'
import type { McpServer } from '../../bundles'
import { ServerMemory } from '../../mcp'
import { signInState } from '../../secrets'
import { bundleOf, readSetup, type Effective, type Setup } from '../../settings'
import type { Home } from '../../store'
import { commandLine } from '../plugins/components'
import { checkReadiness } from '../readiness'

interface ServerList {
  servers: ServerView[]
  /** Entries that could not be read, and the like. */
  diagnostics: Diagnostic[]
}

/** The effective MCP servers. Starts none. */
export async function listServers(home: Home, workspace?: string): Promise<ServerList> {
  const setup = readSetup(home, workspace)
  return {
    servers: await viewServers(setup, setup.mcpServers),
    diagnostics: [...setup.diagnostics, ...unusable(setup)],
  }
}

/** The servers of enabled plugins that are not among the effective ones, with the reason. */
function unusable({ home, plugins, mcpServers }: Setup): Diagnostic[] {
  return plugins
    .filter(({ enabled, summary }) => enabled && summary.counts.some(({ kind }) => kind === 'mcp'))
    .flatMap((plugin) =>
      bundleOf(home, plugin)
        .inert.filter(({ kind, name }) => kind === 'mcp' && !mcpServers.some(({ id }) => id === name))
        .map(({ name, reason }): Diagnostic => ({
          severity: 'warning',
          code: 'unusable-server',
          message: `${plugin.id}/${name} is left out. ${reason}`,
        })),
    )
}

export async function viewServers({ home }: Setup, servers: Effective<McpServer>[]): Promise<ServerView[]> {
  const readiness = await checkReadiness(home, servers)
  return servers.map((server, index) => {
    const { id, spec, layer, owners, enabled } = server
    const { listing, health } = new ServerMemory(home, server)
    const transport = health?.transport ?? spec.transport
    const signIn = 'url' in spec ? signInState(home, { ...server, spec }) : undefined
    const details =
      'url' in spec
        ? {
            url: layer === 'bundle' ? redactUrl(spec.url) : redactConfig(spec.url, 'url'),
            headers: maskValues(spec.headers),
            signedIn: signIn?.isExpired ? undefined : signIn?.storage,
            signInExpired: signIn?.isExpired || undefined,
          }
        : { command: commandLine(redactConfig(spec)), env: maskValues(spec.env) }
    return {
      id,
      name: spec.name,
      layer,
      owners,
      enabled,
      ...readiness[index]!,
      transport,
      ...details,
      toolCount: listing?.tools.length,
      diagnostics: [
        ...(transport === spec.transport ? [] : [switchedTo(transport)]),
        ...(listing?.diagnostics ?? []),
      ],
    }
  })
}

function switchedTo(transport: string): Diagnostic {
  const message = `Its entry names no transport. It turned out to speak ${transport}, which is used from now on.`
  return { severity: 'info', code: 'transport-switched', message }
}
