import { isObject, type JsonObject } from '../../base'
import { UpstreamError, withAddresses } from '../../mcp'
import type { Caller } from '../caller'
import type { Catalogue } from '../catalogue/catalogue'
import { locateResource, publicUri, qualifiedUri } from '../catalogue/resources'
import type { NamedServer, Server } from '../exposed-tools'
import type { AgentSession } from '../session/session'

const MOST_LINKS = 10_000

/** A server may link to a resource that it does not list. The id of each link's server, oldest first. */
const linksBySession = new WeakMap<AgentSession, Map<string, string>>()

/** One request to a server, which sees its own addresses while the agent sees ones that lead back to it. */
export async function relay(
  session: AgentSession,
  catalogue: Catalogue,
  server: Server,
  method: string,
  params: JsonObject,
  caller: Caller,
  exposedName?: string,
): Promise<JsonObject> {
  const adopt = (uri: string): string => adoptLink(session, catalogue, server, uri)
  const sent = withOwnAddresses(params, qualifiedUri(catalogue, server, ''))
  try {
    return withAddresses(await session.request(server, method, sent, caller, exposedName), adopt)
  } catch (error) {
    if (!(error instanceof UpstreamError) || !isObject(error.data)) throw error
    throw new UpstreamError(error.code, error.message, withAddresses(error.data, adopt))
  }
}

/** An agent may hand an address that it was given back to its server, as an argument. */
function withOwnAddresses(params: JsonObject, start: string): JsonObject {
  const json = JSON.stringify(params)
  if (!json.includes(start)) return params
  return JSON.parse(json, (_, value: unknown) =>
    typeof value === 'string' && value.startsWith(start) ? value.slice(start.length) : value,
  ) as JsonObject
}

export function adoptLink(session: AgentSession, catalogue: Catalogue, server: Server, uri: string): string {
  if (publicUri(catalogue, server, uri) !== uri) return qualifiedUri(catalogue, server, uri)
  const links = linksBySession.get(session) ?? new Map<string, string>()
  linksBySession.set(session, links)
  const owner = followUri(session, catalogue, uri)?.named.server ?? server
  // An agent may fetch a web address itself.
  if (owner.id !== server.id && !/^https?:/.test(uri)) return qualifiedUri(catalogue, server, uri)
  links.set(uri, server.id)
  if (links.size > MOST_LINKS) links.delete(links.keys().next().value!)
  return uri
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
