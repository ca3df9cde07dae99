import { errorCode } from '../../base'
import { aliasOf, SEPARATOR } from '../../tool-names'
import type { Catalogue, CatalogueTool } from '../catalogue/model'
import { denied, unknownTool } from '../catalogue/refusals'
import type { NamedServer, Server } from '../exposed-tools'
import type { AgentSession } from '../session/session'
import { blame } from '../session/upstream'

/** A name that no list holds may belong to a server with no cached list, or a stale one; that one is asked. */
export async function findTool(
  session: AgentSession,
  name: string,
  signal: AbortSignal,
): Promise<{ catalogue: Catalogue; tool: CatalogueTool }> {
  // An update may replace the server while it is asked, and then the new one is asked in turn.
  for (;;) {
    const catalogue = await session.catalogue.current()
    const tool = catalogue.routes.get(name)
    if (tool) return { catalogue, tool }
    const server = likelyServer(catalogue, name)
    if (!server || session.listings.hasHeardFrom(server)) throw unknownTool(catalogue, name)
    try {
      session.hear(server, await session.pool.list(server, signal))
    } catch (error) {
      const { scope } = await session.catalogue.current()
      if (errorCode(error) !== 'server-stopped' || scope === catalogue.scope) blame(server, error)
    }
  }
}

/** The server to which a name would belong, by an alias or by its prefix. Throws where policy denies it. */
function likelyServer(catalogue: Catalogue, name: string): Server | undefined {
  const fullName = ({ prefix, names }: NamedServer): string | undefined =>
    [...names.values()].find((full) => aliasOf(full, catalogue.longestName) === name) ??
    (name.startsWith(prefix + SEPARATOR) ? name : undefined)
  const named = catalogue.servers.find(fullName)
  if (!named) return undefined
  const denial = catalogue.policy.denialOf(fullName(named)!, 'bundle-mcp')
  if (denial) throw denied(name, denial)
  return catalogue.reachable.includes(named) ? named.server : undefined
}
