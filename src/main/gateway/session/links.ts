import type { Catalogue } from '../catalogue/model'
import { locateResource, publicUri, qualifiedUri } from '../catalogue/resources'
import type { NamedServer, Server } from '../exposed-tools'

const MOST_LINKS = 10_000

/** A server may link to a resource that it does not list, so the links that an agent was given are remembered. */
export class GivenLinks {
  /** By address, oldest first. */
  private readonly serverIds = new Map<string, string>()

  /** The address that leads the agent back to this server. */
  adopt(catalogue: Catalogue, server: Server, uri: string): string {
    if (publicUri(catalogue, server, uri) !== uri) return qualifiedUri(catalogue, server, uri)
    const owner = this.follow(catalogue, uri)?.named.server ?? server
    // An agent may fetch a web address itself.
    if (owner.id !== server.id && !/^https?:/.test(uri)) return qualifiedUri(catalogue, server, uri)
    this.serverIds.set(uri, server.id)
    if (this.serverIds.size > MOST_LINKS) this.serverIds.delete(this.serverIds.keys().next().value!)
    return uri
  }

  follow(catalogue: Catalogue, uri: string): { named: NamedServer; uri: string } | undefined {
    const serverId = this.serverIds.get(uri)
    const linker = catalogue.reachable.find(({ server }) => server.id === serverId)
    return locateResource(catalogue, uri) ?? (linker && { named: linker, uri })
  }
}
