import { errorCode, globMatcher } from '../base'
import type { McpServer } from '../bundles'
import { readCachedListing, type Listing } from '../mcp'
import type { Effective, Setup } from '../settings'
import { assignNames, giveNames, readNames, type NameClaim, type NameTable } from '../tool-names'

export type Server = Effective<McpServer>

export interface NamedServer {
  server: Server
  prefix: string
  /** Absent until it has been asked. */
  listing?: Listing
  /** Exposed names by the server's own; it may hold tools that the server no longer offers. */
  names: Map<string, string>
}

type ListedServer = Pick<NamedServer, 'server' | 'listing'>

/** Every server, switched off ones too. New names are remembered, so never call it under the store's lock. */
export async function nameServers(
  setup: Setup,
  listingOf?: (server: Server) => Listing | undefined,
): Promise<NamedServer[]> {
  const listed = listedServers(setup, listingOf)
  return listed.length > 0 ? withNames(listed, await giveNames(setup.home, listed.map(claimOf))) : []
}

/** The same for a query, which writes nothing. New names go into `table` alone. */
export function previewNames(setup: Setup, table = readNames(setup.home)): NamedServer[] {
  const listed = listedServers(setup)
  assignNames(table, listed.map(claimOf))
  return withNames(listed, table)
}

function listedServers(
  { home, mcpServers }: Setup,
  listingOf = (server: Server): Listing | undefined => readCachedListing(home, server),
): ListedServer[] {
  return mcpServers.map((server) => ({ server, listing: filtered(listingOf(server), server.spec) }))
}

function claimOf({ server, listing }: ListedServer): NameClaim {
  return {
    ids: [server.id, ...server.standsFor],
    name: prefixWantedBy(server),
    tools: listing?.tools.map(({ name }) => name) ?? [],
  }
}

function withNames(listed: ListedServer[], { prefixes, tools }: NameTable): NamedServer[] {
  return listed.map(({ server, listing }) => {
    const prefix = prefixes.get(server.id)!
    return { server, listing, prefix, names: tools.get(prefix) ?? new Map<string, string>() }
  })
}

/** An instance's tools say which account they act for: `work-slack__send`, or `slack-work__send` for `--as slack-work`. */
function prefixWantedBy({ spec: { name }, plugin }: Server): string {
  const instance = plugin?.instance
  if (!instance) return name
  return `-${instance}-`.includes(`-${name.toLowerCase()}-`) ? instance : `${instance}-${name}`
}

/** Without the tools that the server's own entry leaves out. */
function filtered(listing: Listing | undefined, { onlyTools, withoutTools }: McpServer): Listing | undefined {
  if (!listing || !(onlyTools || withoutTools)) return listing
  const [only, without] = [onlyTools ?? ['*'], withoutTools ?? []].map((globs) => globs.map(globMatcher))
  const isKept = (name: string): boolean =>
    only!.some((matches) => matches(name)) && !without!.some((matches) => matches(name))
  return { ...listing, tools: listing.tools.filter(({ name }) => isKept(name)) }
}

/** Sorted names by server id, for the servers that have been asked. Empty while the given names are lost. */
export function exposedToolNames(setup: Setup): Map<string, string[]> {
  const exposed = new Map<string, string[]>()
  try {
    for (const { server, listing, names } of previewNames(setup))
      if (listing) exposed.set(server.id, listing.tools.flatMap(({ name }) => names.get(name) ?? []).sort())
  } catch (error) {
    if (errorCode(error) !== 'damaged-store') throw error
  }
  return exposed
}
