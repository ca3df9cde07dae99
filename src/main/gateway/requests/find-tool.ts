import type { Catalogue, CatalogueTool } from '../catalogue/catalogue'
import { denied, unknownTool } from '../catalogue/refusals'
import type { NamedServer } from '../exposed-tools'
import { aliasOf } from '../names/alias'
import { SEPARATOR } from '../names/spelling'
import { blame } from '../session/upstream'
import type { AgentSession } from '../session/session'

/** A name that no list holds may belong to a server with no cached list, or a stale one; that one is asked. */
export async function findTool(
  session: AgentSession,
  name: string,
  signal: AbortSignal,
): Promise<{ catalogue: Catalogue; tool: CatalogueTool }> {
  let catalogue = await session.catalogue.current()
  if (!catalogue.routes.has(name)) {
    await askLikelyServer(session, catalogue, name, signal)
    catalogue = await session.catalogue.current()
  }
  const tool = catalogue.routes.get(name)
  if (!tool) throw unknownTool(catalogue, name)
  return { catalogue, tool }
}

async function askLikelyServer(
  session: AgentSession,
  catalogue: Catalogue,
  name: string,
  signal: AbortSignal,
): Promise<void> {
  const fullName = ({ prefix, names }: NamedServer): string | undefined =>
    [...names.values()].find((full) => aliasOf(full, catalogue.longestName) === name) ??
    (name.startsWith(prefix + SEPARATOR) ? name : undefined)
  const named = catalogue.servers.find(fullName)
  if (!named) return
  const denial = catalogue.policy.denialOf(fullName(named)!, 'bundle-mcp')
  if (denial) throw denied(name, denial)
  const { server } = named
  if (!catalogue.reachable.includes(named) || session.listings.hasHeardFrom(server)) return
  await session.pool.list(server, signal).catch((error: unknown) => blame(server, error))
}
