import type { JSONRPCMessage } from '@modelcontextprotocol/sdk/types.js'
import { createParser } from 'eventsource-parser'
import type { Log } from '../activity'
import { LIMITS, PlugboardError } from '../base'
import { TRY_AGAIN, Undelivered } from './failures'
import { readMessages } from './read-messages'

const EVENT_STREAM = 'text/event-stream'

/** Throws for a response with a status of 400 or more, unless it holds the server's own error for request `id`. */
export async function readRefusal(
  response: Response,
  { id, hasSession }: { id?: unknown; hasSession: boolean },
  log: Log,
): Promise<Response> {
  const { status } = response
  const body = await boundedBody(response)
    .text()
    .catch(() => '')
  // The protocol says 404, but many servers follow an SDK example that says 400.
  if (hasSession && (status === 404 || (status === 400 && /session|not initialized/i.test(body)))) {
    throw new Undelivered('session-expired', 'The server has forgotten its session.', { hint: 'Try again.' })
  }
  const said = body.trimStart().startsWith('<')
    ? ''
    : log.redact(body.slice(0, 32_000)).replace(/\s+/g, ' ').trim().slice(0, 300)
  const message = `The server answered HTTP ${status}${said ? `: ${said}` : '.'}`
  if (status === 401 || status === 403) {
    throw new PlugboardError('unauthorized', message, { hint: 'Check the credentials that it is given.' })
  }
  const errors = readMessages(body).filter((each) => id !== undefined && 'error' in each && each.id === id)
  if (errors.length > 0) return asJson(errors, response)
  const isWrongDoor = !hasSession && [400, 404, 405, 406].includes(status)
  throw new PlugboardError('http-error', message, {
    hint: isWrongDoor ? 'Check its `url` and `transport`.' : TRY_AGAIN,
  })
}

/** A successful response in the shape that the SDKs demand, whatever its content type says. */
export async function mendResponse(response: Response, id: unknown, onEnd: () => void): Promise<Response> {
  const type = response.headers.get('content-type') ?? ''
  if (isEventStream(response) && response.body) {
    const events = response.body.pipeThrough(new TextDecoderStream()).pipeThrough(mendEvents(id))
    const { readable, writable } = new TextEncoderStream()
    events.pipeTo(writable).then(onEnd, onEnd)
    return new Response(readable, relabelled(response, EVENT_STREAM))
  }
  const text = await response.text().finally(onEnd)
  if (!text.trim()) return new Response(null, { status: 202, headers: response.headers })
  if (/^(event|data|id|retry)?:/.test(text.trimStart()))
    return mendResponse(new Response(text, relabelled(response, EVENT_STREAM)), id, onEnd)
  const messages = readMessages(text, id)
  // The body is the answer, whatever id it bears.
  const answer = messages.findLast((message) => !('method' in message))
  if (answer)
    return asJson(
      [...messages.filter((message) => 'method' in message), { ...answer, id } as JSONRPCMessage],
      response,
    )
  throw notMcp(/json/i.test(type) ? 'Its JSON is malformed' : `It sent ${type || 'something else'}`)
}

export function notMcp(detail: string): PlugboardError {
  return new PlugboardError('server-error', `The server did not answer in MCP. ${detail}.`, {
    hint: 'Check that its `url` is the MCP endpoint itself.',
  })
}

function mendEvents(requestId: unknown): TransformStream<string, string> {
  let send: (text: string) => void
  /** All that came, while it may yet turn out to be plain JSON. */
  let bare: string | undefined = ''
  const dataOf = (json: string): string =>
    readMessages(json, requestId)
      .map((message) => `data: ${JSON.stringify(message)}\n\n`)
      .join('')
  const parser = createParser({
    onRetry: (milliseconds) => send(`retry: ${milliseconds}\n\n`),
    onEvent({ id, event, data }) {
      if (event === 'endpoint') return send(`event: endpoint\ndata: ${data.trim()}\n\n`)
      // An event with only an id lets a broken stream be resumed.
      send(id === undefined ? dataOf(data) : `id: ${id}\n${dataOf(data) || 'data:\n\n'}`)
    },
  })
  return new TransformStream({
    start: (stream) => void (send = (text) => stream.enqueue(text)),
    transform(chunk) {
      if (bare !== undefined)
        bare = /^\s*([[{]|$)/.test(bare || chunk) ? (bare + chunk).trimStart() : undefined
      if (!bare) parser.feed(chunk)
    },
    // The last event often lacks its blank line.
    flush: () => (bare ? send(dataOf(bare)) : parser.feed('\n\n')),
  })
}

function isEventStream({ headers }: Response): boolean {
  return headers.get('content-type')?.toLowerCase().includes(EVENT_STREAM) ?? false
}

function asJson(messages: JSONRPCMessage[], original: Response): Response {
  return new Response(JSON.stringify(messages), relabelled(original, 'application/json'))
}

function relabelled(response: Response, type: string): ResponseInit {
  const headers = new Headers(response.headers)
  headers.set('content-type', type)
  return { headers }
}

/** The same response, cut off where one message passes the size limit. */
export function boundedBody(response: Response, onTooLarge?: () => void): Response {
  if (!response.body) return response
  const hasEvents = isEventStream(response)
  let size = 0
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, stream) {
      const bytes = Buffer.from(chunk.buffer, chunk.byteOffset, chunk.length)
      const endsEvent = hasEvents && (bytes.includes('\n\n') || bytes.includes('\n\r\n'))
      size = endsEvent ? 0 : size + chunk.length
      if (size <= LIMITS.messageBytes) return stream.enqueue(chunk)
      onTooLarge?.()
      stream.error(new Error('The message is too large.'))
    },
  })
  return new Response(response.body.pipeThrough(counter), response)
}
