import type { ReadResourceResult, Resource, ResourceTemplateType } from '@modelcontextprotocol/server'
import { isObject, redactUrl } from '../../base'
import { UpstreamError } from '../../mcp'
import type { Caller } from '../caller'
import type { Catalogue } from '../catalogue/model'
import { serverResources } from '../catalogue/resources'
import { listedTools } from '../catalogue/search-mode'
import type { NamedServer } from '../exposed-tools'
import type { AgentSession } from '../session/session'
import { relay } from './addresses'

/** The SDK turns it into the code of 2026-07-28 for an agent of that era. */
const RESOURCE_NOT_FOUND = -32002

const STATUS = { uri: 'plugboard://status', mimeType: 'text/plain' }

/** `client` is what the agent calls itself. */
export async function listResources(session: AgentSession, client = ''): Promise<Resource[]> {
  const resources = await session.list(async (catalogue) => {
    const provided = await Promise.all(
      session.providers.flatMap((provider) => provider.resources?.(catalogue.scope) ?? []),
    )
    return [...provided.flat(), ...(serverResources(catalogue, 'resources') as Resource[])]
  })
  // Gemini CLI reports a server that lists nothing at all as broken, and stops listening to it.
  const needsOne =
    resources.length === 0 && /gemini/i.test(client) && (await session.list(listedTools)).length === 0
  return needsOne ? [{ ...STATUS, name: 'status', description: 'Why Plugboard offers no tools.' }] : resources
}

export function listTemplates(session: AgentSession): Promise<ResourceTemplateType[]> {
  return session.list(
    (catalogue) => serverResources(catalogue, 'resourceTemplates') as ResourceTemplateType[],
  )
}

export async function readResource(
  session: AgentSession,
  { uri, ...more }: { uri: string },
  caller: Caller,
): Promise<ReadResourceResult> {
  if (uri === STATUS.uri) {
    const text =
      session.catalogue.problem?.message ?? 'No plugin or server offers this agent a tool at present.'
    return { contents: [{ ...STATUS, text }] }
  }
  const { scope } = await session.catalogue.current()
  for (const provider of session.providers) {
    const provided = await session.leases.during(() => provider.readResource?.(scope, uri))
    if (provided) return provided
  }
  const found = await findResource(session, uri)
  const sent = { ...more, uri: found.uri }
  return (await relay(
    session,
    found.catalogue,
    found.named.server,
    'resources/read',
    sent,
    caller,
  )) as ReadResourceResult
}

/** Only servers' resources ever report a change; for any other there is nothing to pass on. */
export async function setSubscribed(
  session: AgentSession,
  method: string,
  uri: string,
  caller: Caller,
): Promise<void> {
  const found = session.links.follow(await session.complete(), uri)
  const offered = found?.named.listing?.capabilities.resources
  if (!found || !isObject(offered) || !offered.subscribe) return
  await session.request(found.named.server, method, { uri: found.uri }, caller)
}

export async function findResource(
  session: AgentSession,
  uri: string,
): Promise<{ catalogue: Catalogue; named: NamedServer; uri: string }> {
  const catalogue = await session.complete()
  const found = session.links.follow(catalogue, uri)
  if (!found)
    throw new UpstreamError(RESOURCE_NOT_FOUND, `No resource is served at ${redactUrl(uri)}`, { uri })
  return { ...found, catalogue }
}
