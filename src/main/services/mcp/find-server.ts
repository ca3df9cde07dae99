import { didYouMean, PlugboardError } from '../../base'
import type { McpServer } from '../../bundles'
import type { Effective, Setup } from '../../settings'

type Server = Effective<McpServer>

/** By id or, where only one server has it, by name. */
export function findServer(setup: Setup, typed: string): Server {
  const server = matchServer(setup.mcpServers, typed)
  if (server) return server
  const names = setup.mcpServers.map(({ spec }) => spec.name)
  throw new PlugboardError('unknown-server', `No MCP server is called "${typed}".`, {
    hint: didYouMean(typed, names) ?? 'See `plugboard mcp list`.',
  })
}

export function matchServer<T extends Effective<{ name: string }>>(
  servers: T[],
  typed: string,
): T | undefined {
  const exact = servers.find(({ id, standsFor }) => id === typed || standsFor.includes(typed))
  if (exact) return exact
  const wanted = typed.trim().toLowerCase()
  const named = servers.filter(({ id, spec }) =>
    [id, spec.name, id.replace(/@[^/]*/, '')].some((name) => name.toLowerCase() === wanted),
  )
  const matches = named.some(({ enabled }) => enabled) ? named.filter(({ enabled }) => enabled) : named
  if (matches.length <= 1) return matches[0]
  throw new PlugboardError('ambiguous-name', `Several servers are called "${typed}".`, {
    hint: `Name one of: ${matches.map(({ id }) => id).join(', ')}.`,
  })
}
