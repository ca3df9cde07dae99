import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { ErrorCode, McpError, type JSONRPCMessage } from '@modelcontextprotocol/sdk/types.js'
import * as z from 'zod/mini'
import { APP_VERSION } from '../../base/app-files'
import { describeError, errorCode, PlugboardError } from '../../base/errors'
import type { JsonObject } from '../../base/json'
import type { Log } from '../activity/log'
import { LONGEST_TIMER_MS, unlessAborted, within } from '../deadline'
import { stopped } from '../supervisor'
import { explainHandshakeFailure, timedOut } from './failures'
import { hideSecrets } from './hide-secrets'
import { UpstreamError, type CallOptions, type RequestHandler } from './messages'
import type { Wire } from './wire'

interface SessionOptions {
  log: Log
  capabilities: JsonObject
  requestTimeoutMs: number
  onRequest?: RequestHandler
  onNotification: (method: string, params: JsonObject) => void
}

interface Call extends CallOptions {
  timer: NodeJS.Timeout
}

const AS_IT_CAME = z.any()
/** Progress renews a call's time, up to this many times its limit in all. */
const OVERALL_FACTOR = 60
const LAST_ANSWERS_MS = 2000

/** One protocol conversation with a server. Requests and results pass through it unchanged. */
export class McpSession {
  /** Gives the reason once the server is gone or the session is closed. */
  readonly closed: Promise<Error>
  askedForRoots = false
  private readonly client: Client
  private readonly calls = new Map<unknown, Call>()
  private nextToken = 1
  private openQuestions = 0
  private endedBy?: Error
  private closing?: Promise<void>
  private end!: (reason: Error) => void
  private onQuiet?: () => void

  constructor(
    readonly wire: Wire,
    private readonly options: SessionOptions,
  ) {
    this.closed = new Promise((resolve) => (this.end = (reason) => resolve((this.endedBy ??= reason))))
    void wire.lost.then((reason) => this.close(reason))
    this.client = new Client(
      { name: 'plugboard', version: APP_VERSION },
      { capabilities: options.capabilities },
    )
    this.client.fallbackRequestHandler = ({ method, params = {} }, { signal }) =>
      this.answer(method, params, signal)
    // The SDK handles notifications a tick late, and so drops progress that comes just before its result.
    this.client.removeNotificationHandler('notifications/progress')
    wire.transport.onmessage = (message) => this.notice(message)
  }

  get capabilities(): JsonObject {
    return this.client.getServerCapabilities() ?? {}
  }

  get instructions(): string | undefined {
    return this.client.getInstructions()
  }

  async shakeHands(signal: AbortSignal): Promise<void> {
    const handshake = this.client.connect(this.wire.transport, { timeout: LONGEST_TIMER_MS })
    const ended = this.closed.then((reason) => Promise.reject(reason))
    try {
      await unlessAborted(Promise.race([handshake, ended]), signal)
    } catch (error) {
      throw explainHandshakeFailure(this.explain(error))
    }
  }

  async request(method: string, params: JsonObject, options: CallOptions = {}): Promise<JsonObject> {
    const { signal } = options
    signal?.throwIfAborted()
    const timeoutMs = Math.min(this.options.requestTimeoutMs, LONGEST_TIMER_MS)
    const overallMs = Math.min(timeoutMs * OVERALL_FACTOR, LONGEST_TIMER_MS)
    const abort = new AbortController()
    const cancel = (): void => abort.abort(signal?.reason)
    const timer = setTimeout(() => {
      if (this.openQuestions > 0) timer.refresh()
      else abort.abort(timedOut(timeoutMs))
    }, timeoutMs)
    const progressToken = this.nextToken++
    this.calls.set(progressToken, { ...options, timer })
    signal?.addEventListener('abort', cancel)
    // A server reports progress only where it is given a token, so every call has one.
    const sent = method.endsWith('/list')
      ? params
      : { ...params, _meta: { ...(params._meta as object), progressToken } }
    try {
      const limits = { signal: abort.signal, timeout: overallMs }
      return (await this.client.request({ method, params: sent }, AS_IT_CAME, limits)) as JsonObject
    } catch (error) {
      if (abort.signal.aborted) throw abort.signal.reason
      const isCapped =
        error instanceof McpError && (error.data as JsonObject | undefined)?.timeout === overallMs
      throw isCapped ? timedOut(overallMs) : this.explain(error)
    } finally {
      clearTimeout(timer)
      signal?.removeEventListener('abort', cancel)
      this.calls.delete(progressToken)
      if (this.calls.size === 0) this.onQuiet?.()
    }
  }

  close(reason: Error = stopped()): Promise<void> {
    this.end(reason)
    return (this.closing ??= this.hangUp(reason))
  }

  private async hangUp(reason: Error): Promise<void> {
    // Calls sent to a forgotten session are each about to learn that they can be sent again.
    if (errorCode(reason) === 'session-expired' && this.calls.size > 0) {
      await within(LAST_ANSWERS_MS, new Promise<void>((resolve) => (this.onQuiet = resolve)))
    }
    await this.wire.transport.close()
  }

  private explain(thrown: unknown): unknown {
    const error = this.wire.explain?.(thrown) ?? thrown
    const { log } = this.options
    if (error instanceof PlugboardError) return error
    if (this.endedBy) {
      const { code, message, hint } = describeError(this.endedBy)
      return new PlugboardError(code, message, { hint })
    }
    if (!(error instanceof McpError))
      return new PlugboardError('server-error', log.redact(describeError(error).message))
    const message = error.message.replace(`MCP error ${error.code}: `, '')
    return new UpstreamError(error.code, log.redact(message), hideSecrets(error.data, log.secrets))
  }

  private notice(message: JSONRPCMessage): void {
    if (!('method' in message) || 'id' in message || message.method === 'notifications/cancelled') return
    const params: JsonObject = message.params ?? {}
    if (message.method !== 'notifications/progress')
      return this.options.onNotification(message.method, params)
    const { progressToken, ...progress } = params
    const call = this.calls.get(Number(progressToken))
    call?.timer.refresh()
    call?.onProgress?.(progress)
  }

  private async answer(method: string, params: JsonObject, signal: AbortSignal): Promise<JsonObject> {
    // Nothing in a request says which call it belongs to; the latest is the likeliest.
    const handler =
      [...this.calls.values()].findLast((call) => call.onRequest)?.onRequest ?? this.options.onRequest
    const isOffered = Object.hasOwn(this.options.capabilities, method.split('/', 1)[0]!)
    if (!handler || !isOffered) throw new UpstreamError(ErrorCode.MethodNotFound, 'Method not found')
    this.askedForRoots ||= method === 'roots/list'
    this.openQuestions++
    try {
      return await handler(method, params, signal)
    } finally {
      this.openQuestions--
      for (const { timer } of this.calls.values()) timer.refresh()
    }
  }
}
