import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import {
  DEFAULT_NEGOTIATED_PROTOCOL_VERSION,
  McpError,
  SUPPORTED_PROTOCOL_VERSIONS,
} from '@modelcontextprotocol/sdk/types.js'
import * as z from 'zod/mini'
import { APP_VERSION } from '../../base/app-files'
import { isObject, type JsonObject } from '../../base/json'
import { LONGEST_TIMER_MS } from '../deadline'
import { UpstreamError, type CreateClient } from './messages'

const AS_IT_CAME = z.any()

/** Real servers leave out what the SDK demands of a greeting, and nothing that follows depends on it. */
const ANY_GREETING = z.transform(({ protocolVersion, capabilities, instructions }: JsonObject) => ({
  protocolVersion:
    SUPPORTED_PROTOCOL_VERSIONS.find((known) => known === protocolVersion) ??
    DEFAULT_NEGOTIATED_PROTOCOL_VERSION,
  capabilities: Object.fromEntries(
    Object.entries(isObject(capabilities) ? capabilities : {}).filter(([, offered]) => offered),
  ),
  instructions: typeof instructions === 'string' ? instructions : undefined,
}))

class RelayClient extends Client {
  override request: Client['request'] = (request, _, options) =>
    super
      .request(request, request.method === 'initialize' ? ANY_GREETING : AS_IT_CAME, {
        ...options,
        timeout: LONGEST_TIMER_MS,
      })
      .catch((error: unknown) => {
        if (!(error instanceof McpError)) throw error
        throw new UpstreamError(
          error.code,
          error.message.replace(`MCP error ${error.code}: `, ''),
          error.data,
        )
      })
}

/** For the revisions up to 2025-11-25. */
export const createClient: CreateClient = (capabilities, ask) => {
  const client = new RelayClient({ name: 'plugboard', version: APP_VERSION }, { capabilities })
  client.fallbackRequestHandler = ({ method, params = {} }, { signal }) => ask(method, params, signal)
  // The SDK handles notifications a tick late, and so drops progress that comes just before its result.
  client.removeNotificationHandler('notifications/progress')
  return {
    async connect(transport) {
      await client.connect(transport)
      return { capabilities: client.getServerCapabilities() ?? {}, instructions: client.getInstructions() }
    },
    request: (method, params, { signal }) => client.request({ method, params }, AS_IT_CAME, { signal }),
  }
}
