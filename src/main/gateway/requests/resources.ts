import type { ReadResourceResult, Resource, ResourceTemplateType } from '@modelcontextprotocol/server'
import { isObject } from '../../base/json'
import { redactUrl } from '../../base/redact'
import { UpstreamError } from '../../runtime/mcp/messages'
import type { Caller } from '../caller'
import { serverResources } from '../catalogue/resources'
import type { NamedServer } from '../exposed-tools'
import type { AgentSession } from '../session/session'
import { followUri } from './links'

/** The SDK turns it into the code of the agent's era. */
const RESOURCE_NOT_FOUND = -32002

export function listResources(session: AgentSession): Promise<Resource[]> {
  return session.list(async (catalogue) => {
    const provided = await Promise.all(
      session.providers.flatMap((provider) => provider.resources?.(catalogue.scope) ?? []),
    )
    return [...provided.flat(), ...(serverResources(catalogue, 'resources') as Resource[])]
  })
}

export function listTemplates(session: AgentSession): Promise<ResourceTemplateType[]> {
  return session.list(
    (catalogue) => serverResources(catalogue, 'resourceTemplates') as ResourceTemplateType[],
  )
}

export async function readResource(
  session: AgentSession,
  uri: string,
  caller: Caller,
): Promise<ReadResourceResult> {
  const { scope } = await session.catalogue.current()
  for (const provider of session.providers) {
    const provided = await session.leases.during(() => provider.readResource?.(scope, uri))
    if (provided) return provided
  }
  const found = await findResource(session, uri)
  const result = await session.request(found.named.server, 'resources/read', { uri: found.uri }, caller)
  for (const part of Array.isArray(result.contents) ? result.contents : []) {
    if (isObject(part) && part.uri === found.uri) part.uri = uri
  }
  return result as ReadResourceResult
}

/** Only servers' resources ever report a change; for any other there is nothing to pass on. */
export async function setSubscribed(
  session: AgentSession,
  method: string,
  uri: string,
  caller: Caller,
): Promise<void> {
  const found = followUri(session, await session.complete(), uri)
  const offered = found?.named.listing?.capabilities.resources
  if (!found || !isObject(offered) || !offered.subscribe) return
  await session.request(found.named.server, method, { uri: found.uri }, caller)
}

export async function findResource(
  session: AgentSession,
  uri: string,
): Promise<{ named: NamedServer; uri: string }> {
  const found = followUri(session, await session.complete(), uri)
  if (!found)
    throw new UpstreamError(RESOURCE_NOT_FOUND, `No resource is served at ${redactUrl(uri)}`, { uri })
  return found
}
