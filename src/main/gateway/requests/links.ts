import { isObject } from '../../base/json'
import type { Catalogue } from '../catalogue/catalogue'
import { locateResource, publicUri } from '../catalogue/resources'
import type { NamedServer, Server } from '../exposed-tools'
import type { AgentSession } from '../session/session'

const MOST_LINKS = 10_000

/** A server may link to a resource that it does not list. The id of each link's server, oldest first. */
const linksBySession = new WeakMap<AgentSession, Map<string, string>>()

/** Makes the resource links among these content blocks lead back to their server. */
export function adoptLinks(
  session: AgentSession,
  catalogue: Catalogue,
  server: Server,
  blocks: unknown,
): void {
  for (const block of Array.isArray(blocks) ? blocks : []) {
    if (!isObject(block) || block.type !== 'resource_link' || typeof block.uri !== 'string') continue
    const uri = publicUri(catalogue, server, block.uri)
    block.uri = uri
    const links = linksBySession.get(session) ?? new Map<string, string>()
    linksBySession.set(session, links.set(uri, server.id))
    if (links.size > MOST_LINKS) links.delete(links.keys().next().value!)
  }
}

export function followUri(
  session: AgentSession,
  catalogue: Catalogue,
  uri: string,
): { named: NamedServer; uri: string } | undefined {
  const serverId = linksBySession.get(session)?.get(uri)
  const linker = catalogue.reachable.find(({ server }) => server.id === serverId)
  return locateResource(catalogue, uri) ?? (linker && { named: linker, uri })
}
