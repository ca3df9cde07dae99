import { setTimeout as sleep } from 'node:timers/promises'
import {
  Client,
  LOG_LEVEL_META_KEY,
  ProtocolError,
  SERVER_INFO_META_KEY,
  type CallToolRequestParams,
  type McpSubscription,
  type RequestOptions,
  type Tool,
} from '@modelcontextprotocol/client'
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js'
import * as z from 'zod/mini'
import {
  APP_VERSION,
  child,
  isObject,
  LONGEST_TIMER_MS,
  PlugboardError,
  unlessAborted,
  type JsonObject,
} from '../base'
import {
  UpstreamError,
  type CreateClient,
  type EraClient,
  type Greeting,
  type RequestHandler,
  type SentRequest,
} from './messages'

const REVISION = '2026-07-28'
const MOST_ROUNDS = 32
const PAUSE_MS = 250

/**
 * The SDK checks the result of each method that it knows, and would fail a whole list for one odd tool.
 * So a request bears this in front of its method until it reaches the transport.
 */
const UNCHECKED = 'relayed/'

class RelayClient extends Client {
  override request(request: { method: string; params?: JsonObject }, options?: object): Promise<never> {
    const unchecked = { ...request, method: UNCHECKED + request.method }
    const sending: RequestOptions = { ...options, timeout: LONGEST_TIMER_MS, allowInputRequired: true }
    return super.request(unchecked, z.any(), sending) as Promise<never>
  }
}

class ModernClient implements EraClient {
  private readonly client: Client
  /** Their schemas say which arguments are sent as headers too. */
  private readonly tools = new Map<unknown, JsonObject>()
  private readonly subscriptions = new Map<unknown, McpSubscription>()

  constructor(capabilities: JsonObject) {
    const versionNegotiation = { mode: { pin: REVISION }, probe: { timeoutMs: LONGEST_TIMER_MS } }
    this.client = new RelayClient(
      { name: 'plugboard', version: APP_VERSION },
      { capabilities, versionNegotiation },
    )
  }

  async connect(transport: Transport): Promise<Greeting> {
    const [send, onmessage] = [transport.send.bind(transport), transport.onmessage]
    transport.send = (message, options) =>
      send(
        'method' in message ? { ...message, method: message.method.replace(UNCHECKED, '') } : message,
        options,
      )
    transport.onmessage = (message) => {
      if ('result' in message) message.result.resultType ??= 'complete'
      onmessage?.(message)
    }
    await this.client.connect(transport).catch(inOurTerms)
    void this.followLists()
    return {
      capabilities: this.client.getServerCapabilities() ?? {},
      instructions: this.client.getInstructions(),
    }
  }

  send(method: string, params: JsonObject, ask: RequestHandler): SentRequest {
    const abort = new AbortController()
    const result = unlessAborted(this.converse(method, params, ask, abort.signal), abort.signal)
    return { result, cancel: (reason) => abort.abort(reason) }
  }

  /** A server asks by ending the request, which is then repeated with the answers. */
  private async converse(
    method: string,
    params: JsonObject,
    ask: RequestHandler,
    signal: AbortSignal,
  ): Promise<JsonObject> {
    if (/^resources\/(un)?subscribe$/.test(method)) return this.subscribe(method, String(params.uri))
    const wantsLogs = this.client.getServerCapabilities()?.logging && { [LOG_LEVEL_META_KEY]: 'debug' }
    const first = { ...params, _meta: { ...wantsLogs, ...(params._meta as object) } }
    let result = await this.round(method, first, signal)
    for (let round = 0; result.resultType === 'input_required'; round++) {
      if (round === MOST_ROUNDS)
        throw new PlugboardError(
          'server-error',
          `The server still had questions after ${MOST_ROUNDS} rounds.`,
        )
      const questions = Object.entries(result.inputRequests as Record<string, JsonObject>)
      // With none, it only wants to be asked again.
      if (questions.length === 0) await sleep(PAUSE_MS, undefined, { signal })
      const answers = questions.map(async ([key, { method, params }]) => [
        key,
        await ask(String(method), isObject(params) ? params : {}, signal),
      ])
      const inputResponses = Object.fromEntries(await Promise.all(answers)) as JsonObject
      result = await this.round(
        method,
        { ...first, inputResponses, requestState: result.requestState },
        signal,
      )
    }
    if (method === 'tools/list' && Array.isArray(result.tools))
      for (const tool of result.tools.filter(isObject)) this.tools.set(tool.name, tool)
    return withoutServerInfo(result)
  }

  private round(method: string, params: JsonObject, signal: AbortSignal): Promise<JsonObject> {
    // Without an output schema, the result is left for the agent to check.
    const toolDefinition = {
      name: params.name,
      inputSchema: this.tools.get(params.name)?.inputSchema,
    } as Tool
    const sent: Promise<JsonObject> =
      method === 'tools/call'
        ? this.client.callTool(params as CallToolRequestParams, { signal, toolDefinition })
        : (this.client as RelayClient).request({ method, params }, { signal })
    return sent.catch(inOurTerms)
  }

  private async subscribe(method: string, uri: string): Promise<JsonObject> {
    await this.subscriptions.get(uri)?.close()
    this.subscriptions.delete(uri)
    if (method === 'resources/subscribe')
      this.subscriptions.set(
        uri,
        await this.client.listen({ resourceSubscriptions: [uri] }).catch(inOurTerms),
      )
    return {}
  }

  /** Listens again whenever the server, or a proxy on the way, ends the stream. */
  private async followLists(): Promise<void> {
    const changing = ['tools', 'prompts', 'resources'].filter((list) =>
      child(child(this.client.getServerCapabilities(), list), 'listChanged'),
    )
    const filter = Object.fromEntries(changing.map((list) => [`${list}ListChanged`, true]))
    for (let pauseMs = PAUSE_MS; changing.length > 0; pauseMs = Math.min(pauseMs * 2, 30_000)) {
      const subscription = await this.client.listen(filter).catch(() => undefined)
      if (!subscription) return
      await subscription.closed
      await sleep(pauseMs, undefined, { ref: false })
    }
  }
}

/** It names the one who answers, and to the agent that is the gateway. */
function withoutServerInfo({ _meta, ...result }: JsonObject): JsonObject {
  const { [SERVER_INFO_META_KEY]: serverInfo, ...meta } = (_meta ?? {}) as JsonObject
  return Object.keys(meta).length > 0 ? { ...result, _meta: meta } : result
}

function inOurTerms(error: unknown): never {
  if (error instanceof ProtocolError) throw new UpstreamError(error.code, error.message, error.data)
  // A failed first request comes wrapped.
  const { cause } = error as Error
  throw cause instanceof PlugboardError ? cause : error
}

/** For 2026-07-28, where a server asks nothing apart from a request. */
export const createClient: CreateClient = (capabilities) => new ModernClient(capabilities)
