import { SdkHttpError, StreamableHTTPClientTransport } from '@modelcontextprotocol/client'
import { SSEClientTransport, SseError } from '@modelcontextprotocol/sdk/client/sse.js'
import type { FetchLike, Transport } from '@modelcontextprotocol/sdk/shared/transport.js'
import type { Transport as TransportName } from '../../shared/components'
import { unmarkNumbers, unmarkText } from '../../shared/exact-numbers'
import { errorCode, PlugboardError, within, type JsonObject } from '../base'
import { SetupNeeded } from '../launch'
import { withCookies } from './cookies'
import { TRY_AGAIN, tooLarge, Undelivered } from './failures'
import { boundedBody, mendResponse, notMcp, readRefusal } from './http-response'
import { authorisedFetch, ScopeNeeded, type Remote } from './oauth/authorised-fetch'
import { OpenRequests, type Wire } from './wire'

const GOODBYE_MS = 1000
/** The SDK takes a few turns to hand over the last events of a stream. */
const LAST_EVENTS_MS = 100

export function httpWire(name: TransportName, remote: Remote): Wire {
  let lose: (reason: Error) => void
  const lost = new Promise<Error>((resolve) => (lose = resolve))
  const send = withCookies(authorisedFetch(remote), remote.launch.headers.cookie)
  const requests = new OpenRequests()
  let streamFailure: unknown
  let isClosing = false
  /** Resolves when the stream on which the server may speak unasked is over. */
  let listening: Promise<void> = Promise.resolve()

  const exchange = async (url: string | URL, init: RequestInit, onEnd: () => void): Promise<Response> => {
    const isPost = init.method === 'POST'
    const { id, method } = isPost ? (JSON.parse(init.body as string) as JsonObject) : ({} as JsonObject)
    const headers = new Headers(
      [...new Headers(init.headers)].map(([key, value]) => [key, unmarkText(value)]),
    )
    const body = isPost ? unmarkNumbers(init.body as string) : undefined
    const response = await send(url, { ...init, headers, body })
    // The older transport's answers all come on its stream.
    const awaitsAnswer = isPost
      ? name !== 'sse' && method !== undefined && id !== undefined
      : init.method !== 'DELETE'
    if (response.ok && awaitsAnswer) {
      const mended = await mendResponse(
        boundedBody(response, () => lose(tooLarge())),
        id,
        onEnd,
      )
      // A server that only accepts a request may answer it on its own stream.
      if (isPost && mended.status === 202)
        void listening.then(() => setTimeout(() => requests.giveUp(id), LAST_EVENTS_MS).unref())
      return mended
    }
    onEnd()
    const accepted = new Response(null, { status: 202 })
    if (response.ok) return (response.body?.cancel() ?? Promise.resolve()).then(() => accepted)
    // Streamable HTTP's GET stream and its goodbye are optional: whatever they are answered with is harmless.
    if (response.status < 400 || (name !== 'sse' && !isPost)) return response
    const hasSession = name === 'sse' ? isPost : headers.has('mcp-session-id')
    return readRefusal(response, { id: awaitsAnswer ? id : undefined, hasSession }, remote.log).catch(
      (error) => {
        // Many simple servers refuse a notification that they do not know, and work all the same.
        if (isPost && id === undefined && errorCode(error) === 'http-error') return accepted
        throw error
      },
    )
  }

  const fetch: FetchLike = async (url, init = {}) => {
    const isPost = init.method === 'POST'
    let onEnd = (): void => {}
    if (!isPost) listening = new Promise((resolve) => (onEnd = resolve))
    try {
      return await exchange(url, init, onEnd)
    } catch (error) {
      onEnd()
      if (!isPost) streamFailure = error
      // A scope that one tool lacks takes nothing from the others.
      const isSignedOut =
        error instanceof SetupNeeded && !(error instanceof ScopeNeeded) && (isPost || name === 'sse')
      if ((error instanceof Undelivered || isSignedOut) && !isClosing) lose(error)
      throw error
    }
  }

  const url = new URL(remote.launch.url)
  // Only the newer SDK's transport says when a reply stream has ended for good. It serves both eras.
  const streamable = name === 'sse' ? undefined : new StreamableHTTPClientTransport(url, { fetch })
  const transport = streamable
    ? failingUnanswered(streamable, requests)
    : new SSEClientTransport(url, { fetch })
  const explain = (error: unknown): unknown => {
    if (error instanceof SseError)
      return streamFailure ?? streamEnded(remote.log.redact(error.event.message ?? ''))
    if (!(error instanceof SdkHttpError)) return error
    return notMcp(remote.log.redact(error.message.replace(/^.*endpoint: | \(redirectPolicy.*/g, '')))
  }

  transport.onerror = (error) => {
    // Left alone, the stream would reconnect to a session that has never shaken hands.
    if (error instanceof SseError && !isClosing) lose(explain(error) as Error)
  }
  const hangUp = transport.close.bind(transport)
  transport.close = async () => {
    const goodbye = isClosing ? undefined : streamable?.terminateSession()
    isClosing = true
    if (goodbye) await within(GOODBYE_MS, goodbye).catch(() => {})
    await hangUp()
  }
  return { name, transport, lost, explain }
}

/** Makes the sending of a request fail once no answer to it can come. */
function failingUnanswered(inner: StreamableHTTPClientTransport, requests: OpenRequests): Transport {
  const outer: Transport & { hasPerRequestStream: true } = {
    hasPerRequestStream: true,
    start: () => inner.start(),
    close: () => inner.close(),
    setProtocolVersion: (version) => inner.setProtocolVersion(version),
    async send(message, options: Parameters<typeof inner.send>[1]) {
      const isAnswered = new Promise<boolean>((resolve) => requests.sent(message, resolve))
      if (!('method' in message && 'id' in message)) return inner.send(message, options)
      const giveUp = (): void => requests.giveUp(message.id)
      options?.requestSignal?.addEventListener('abort', giveUp)
      await inner.send(message, { ...options, onRequestStreamEnd: giveUp }).catch((error: unknown) => {
        giveUp()
        throw error
      })
      if (!(await isAnswered)) throw unanswered()
    },
  }
  inner.onmessage = (message) => {
    requests.received(message)
    outer.onmessage?.(message)
  }
  inner.onclose = () => outer.onclose?.()
  return outer
}

function unanswered(): PlugboardError {
  return new PlugboardError('disconnected', 'The server ended its reply without an answer.', {
    hint: 'It may or may not have carried the request out.',
  })
}

function streamEnded(detail: string): PlugboardError {
  const message = `The server's event stream ended. ${detail}`.trim()
  return new PlugboardError('disconnected', message, { hint: TRY_AGAIN })
}
