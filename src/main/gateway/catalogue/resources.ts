import type { JsonObject } from '../../base'
import type { NamedServer, Server } from '../exposed-tools'
import { RESOURCE_FIELDS, withoutBadFields } from './fields'
import type { Catalogue } from './model'

// A URI passes unchanged for the first server that offers it. Any other server's gets its prefix in front.

const QUALIFIED = /^plugboard:\/\/servers\/([\w-]+)\/(.*)$/s

/** A template claims the URIs that begin with its fixed part. */
const stemOf = (template: string): string => template.split('{', 1)[0]!

interface Owners {
  byUri: Map<string, NamedServer>
  /** Longest first. */
  byStem: [stem: string, owner: NamedServer][]
}

const ownersCache = new WeakMap<Catalogue, Owners>()

function ownerOf(catalogue: Catalogue, uri: string): NamedServer | undefined {
  let owners = ownersCache.get(catalogue)
  if (!owners) {
    const byUri = new Map<string, NamedServer>()
    const byStem = new Map<string, NamedServer>()
    for (const named of catalogue.reachable.toReversed()) {
      for (const { uri } of named.listing?.resources ?? []) byUri.set(uri, named)
      for (const { uriTemplate } of named.listing?.resourceTemplates ?? [])
        byStem.set(stemOf(uriTemplate), named)
    }
    owners = { byUri, byStem: [...byStem].sort(([a], [b]) => b.length - a.length) }
    ownersCache.set(catalogue, owners)
  }
  return owners.byUri.get(uri) ?? owners.byStem.find(([stem]) => uri.startsWith(stem))?.[1]
}

/** How an agent addresses this URI, or URI template, of this server. */
export function publicUri(catalogue: Catalogue, server: Server, uri: string): string {
  const owner = ownerOf(catalogue, uri)?.server
  // No server may speak for the gateway or for another server.
  if ((!owner || owner.id === server.id) && !uri.startsWith('plugboard:')) return uri
  return qualifiedUri(catalogue, server, uri)
}

export function qualifiedUri({ servers }: Catalogue, { id }: Server, uri: string): string {
  const { prefix } = servers.find(({ server }) => server.id === id) ?? {}
  return prefix ? `plugboard://servers/${prefix}/${uri}` : uri
}

/** The server behind a public URI, and its own spelling of it. */
export function locateResource(
  catalogue: Catalogue,
  uri: string,
): { named: NamedServer; uri: string } | undefined {
  const [, prefix, inner = uri] = QUALIFIED.exec(uri) ?? []
  const named = prefix
    ? catalogue.reachable.find((other) => other.prefix === prefix)
    : ownerOf(catalogue, uri)
  return named && { named, uri: inner }
}

export function serverResources(catalogue: Catalogue, part: 'resources' | 'resourceTemplates'): JsonObject[] {
  const key = part === 'resources' ? 'uri' : 'uriTemplate'
  return catalogue.reachable.flatMap(({ server, listing }) =>
    (listing?.[part] ?? []).map((item) => ({
      name: item[key],
      ...withoutBadFields(item, RESOURCE_FIELDS),
      [key]: publicUri(catalogue, server, item[key] as string),
    })),
  )
}
