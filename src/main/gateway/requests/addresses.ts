import { isObject, type JsonObject } from '../../base'
import { UpstreamError, withAddresses } from '../../mcp'
import type { Caller } from '../caller'
import type { Catalogue } from '../catalogue/model'
import { qualifiedUri } from '../catalogue/resources'
import type { Server } from '../exposed-tools'
import type { AgentSession } from '../session/session'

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
  const adopt = (uri: string): string => session.links.adopt(catalogue, server, uri)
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
