import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js'
import {
  DEFAULT_NEGOTIATED_PROTOCOL_VERSION,
  McpError,
  SUPPORTED_PROTOCOL_VERSIONS,
} from '@modelcontextprotocol/sdk/types.js'
import * as z from 'zod/mini'
import { APP_VERSION, isObject, LONGEST_TIMER_MS, type JsonObject } from '../base'
import {
  UpstreamError,
  type CreateClient,
  type EraClient,
  type Greeting,
  type RequestHandler,
  type SentRequest,
} from './messages'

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

/** The session knows the reason, and gives that instead. */
const closed = (): Error => new Error('The connection is closed.')

class LenientClient extends Client {
  /** Its one request is the handshake. */
  override request: Client['request'] = (request) =>
    super.request(request, ANY_GREETING, { timeout: LONGEST_TIMER_MS }) as Promise<never>
}

/** The SDK shakes hands and takes the server's questions. Relayed requests need none of its checks and timers. */
class LegacyClient implements EraClient {
  private readonly client: Client
  private readonly waiting = new Map<
    number,
    { resolve: (result: JsonObject) => void; reject: (error: unknown) => void }
  >()
  private transport!: Transport
  /** The handshake has 0. */
  private nextId = 1

  constructor(capabilities: JsonObject, ask: RequestHandler) {
    this.client = new LenientClient({ name: 'plugboard', version: APP_VERSION }, { capabilities })
    this.client.fallbackRequestHandler = ({ method, params = {} }, { signal }) => ask(method, params, signal)
    this.client.removeNotificationHandler('notifications/progress')
    this.client.onclose = () => this.waiting.forEach(({ reject }) => reject(closed()))
  }

  async connect(transport: Transport): Promise<Greeting> {
    const { client } = this
    await client.connect((this.transport = transport)).catch((error: unknown) => {
      if (!(error instanceof McpError)) throw error
      throw new UpstreamError(error.code, error.message.replace(`MCP error ${error.code}: `, ''), error.data)
    })
    const toSdk = transport.onmessage!
    transport.onmessage = (message) => {
      if ('method' in message) return toSdk(message)
      const request = this.waiting.get(Number(message.id))
      if ('result' in message) request?.resolve(message.result)
      else request?.reject(new UpstreamError(message.error.code, message.error.message, message.error.data))
    }
    return { capabilities: client.getServerCapabilities() ?? {}, instructions: client.getInstructions() }
  }

  send(method: string, params: JsonObject): SentRequest {
    const id = this.nextId++
    const result = new Promise<JsonObject>((resolve, reject) => {
      if (!this.client.transport) throw closed()
      this.waiting.set(id, { resolve, reject })
      this.transport.send({ jsonrpc: '2.0', id, method, params }).catch(reject)
    }).finally(() => this.waiting.delete(id))
    const cancel = (reason: unknown): void => {
      this.waiting.get(id)?.reject(reason)
      const cancelled = {
        method: 'notifications/cancelled',
        params: { requestId: id, reason: String(reason) },
      }
      this.client.notification(cancelled).catch(() => {})
    }
    return { result, cancel }
  }
}

/** For the revisions up to 2025-11-25. */
export const createClient: CreateClient = (capabilities, ask) => new LegacyClient(capabilities, ask)
