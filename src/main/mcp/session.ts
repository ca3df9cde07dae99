import type { JSONRPCMessage } from '@modelcontextprotocol/sdk/types.js'
import type { Log } from '../activity'
import {
  describeError,
  errorCode,
  LONGEST_TIMER_MS,
  PlugboardError,
  unlessAborted,
  within,
  type JsonObject,
} from '../base'
import { stopped } from '../launch'
import { METHOD_NOT_FOUND, timedOut } from './failures'
import { hideSecrets } from './hide-secrets'
import {
  UpstreamError,
  type CallOptions,
  type CreateClient,
  type Era,
  type EraClient,
  type Greeting,
  type RequestHandler,
} from './messages'
import type { Wire } from './wire'

interface SessionOptions {
  createClient: CreateClient
  log: Log
  capabilities: JsonObject
  requestTimeoutMs: number
  onRequest?: RequestHandler
  onNotification: (method: string, params: JsonObject) => void
}

interface Call extends CallOptions {
  timer: NodeJS.Timeout
  /** Gives it its time afresh, on a sign of progress. */
  renew: () => void
}

/** Progress renews a call's time, up to this many times its limit in all. */
const OVERALL_FACTOR = 60
const LAST_ANSWERS_MS = 2000

/** One protocol conversation with a server. Requests and results pass through it unchanged. */
export class McpSession {
  /** Gives the reason once the server is gone or the session is closed. */
  readonly closed: Promise<Error>
  askedForRoots = false
  greeting: Greeting = { capabilities: {} }
  private readonly client: EraClient
  private readonly calls = new Map<unknown, Call>()
  private nextToken = 1
  private openQuestions = 0
  private endedBy?: Error
  private closing?: Promise<void>
  private end!: (reason: Error) => void
  private onQuiet?: () => void

  constructor(
    readonly wire: Wire,
    readonly era: Era,
    private readonly options: SessionOptions,
  ) {
    this.closed = new Promise((resolve) => (this.end = (reason) => resolve((this.endedBy ??= reason))))
    void wire.lost.then((reason) => this.close(reason))
    this.client = options.createClient(options.capabilities, (...question) =>
      this.answer(undefined, ...question),
    )
    wire.transport.onmessage = (message) => this.notice(message)
  }

  async shakeHands(signal: AbortSignal): Promise<void> {
    const handshake = this.client.connect(this.wire.transport)
    const ended = this.closed.then((reason) => Promise.reject(reason))
    try {
      this.greeting = await unlessAborted(Promise.race([handshake, ended]), signal)
    } catch (error) {
      throw this.explain(error)
    }
  }

  async request(method: string, params: JsonObject, options: CallOptions = {}): Promise<JsonObject> {
    const { signal } = options
    signal?.throwIfAborted()
    const timeoutMs = Math.min(this.options.requestTimeoutMs, LONGEST_TIMER_MS)
    const overallMs = timeoutMs * OVERALL_FACTOR
    const began = Date.now()
    const progressToken = this.nextToken++
    // A server reports progress only where it is given a token, so every call has one.
    const sent = method.endsWith('/list')
      ? params
      : { ...params, _meta: { ...(params._meta as object), progressToken } }
    const { result, cancel } = this.client.send(method, sent, (...question) => this.answer(call, ...question))
    const abort = (): void => cancel(signal?.reason)
    const timer = setTimeout(
      () => (this.openQuestions > 0 ? timer.refresh() : cancel(timedOut(timeoutMs))),
      timeoutMs,
    )
    const renew = (): unknown =>
      Date.now() - began < overallMs ? timer.refresh() : cancel(timedOut(overallMs))
    const call: Call = { ...options, timer, renew }
    this.calls.set(progressToken, call)
    signal?.addEventListener('abort', abort)
    try {
      return await result
    } catch (error) {
      throw signal?.aborted ? signal.reason : this.explain(error)
    } finally {
      clearTimeout(timer)
      signal?.removeEventListener('abort', abort)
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
    if (!(error instanceof UpstreamError))
      return new PlugboardError('server-error', log.redact(describeError(error).message))
    return new UpstreamError(error.code, log.redact(error.message), hideSecrets(error.data, log.secrets))
  }

  private notice(message: JSONRPCMessage): void {
    if (!('method' in message) || 'id' in message || message.method === 'notifications/cancelled') return
    const params: JsonObject = message.params ?? {}
    if (message.method !== 'notifications/progress')
      return this.options.onNotification(message.method, params)
    const { progressToken, ...progress } = params
    const call = this.calls.get(Number(progressToken))
    call?.renew()
    call?.onProgress?.(progress)
  }

  private async answer(
    asker: Call | undefined,
    method: string,
    params: JsonObject,
    signal: AbortSignal,
  ): Promise<JsonObject> {
    // Before 2026-07-28 nothing in a question says which call it belongs to; the latest is the likeliest.
    const { onRequest: handler = this.options.onRequest } =
      asker ?? [...this.calls.values()].findLast((call) => call.onRequest) ?? {}
    const isOffered = Object.hasOwn(this.options.capabilities, method.split('/', 1)[0]!)
    if (!handler || !isOffered) throw new UpstreamError(METHOD_NOT_FOUND, 'Method not found')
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
