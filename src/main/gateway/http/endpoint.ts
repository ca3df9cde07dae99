import { randomUUID } from 'node:crypto'
import { toNodeHandler } from '@modelcontextprotocol/node'
import {
  createMcpHandler,
  isLegacyRequest,
  WebStandardStreamableHTTPServerTransport as Transport,
  type McpHttpHandler,
} from '@modelcontextprotocol/server'
import { markNumbers, unmarkNumbers } from '../../../shared/exact-numbers'
import { LIMITS } from '../../base'
import type { Home } from '../../store'
import { createServer, forwardNotices } from '../protocol/server'
import { orReport } from '../report'
import type { Audience } from '../scope'
import { Visit } from '../visit'

const BODY_LIMIT = { maxRequestBodySize: LIMITS.messageBytes }
/** Many clients go without ending their session, so the one unused for longest makes room. */
const MOST_SESSIONS = 256

export function refusal(message: string): object {
  return { jsonrpc: '2.0', id: null, error: { code: -32000, message } }
}

/** What one token reaches: its own server processes, behind both eras of the protocol. */
export class Endpoint {
  readonly handle = toNodeHandler({ fetch: (request) => this.relay(request) }, BODY_LIMIT)
  private readonly visit: Visit
  private readonly modern: McpHttpHandler
  /** Before 2026-07-28, by session id, in order of last use. */
  private readonly transports = new Map<string, Transport>()
  private hasModernClient = false

  constructor(home: Home, { agent, workspace }: Audience) {
    this.visit = new Visit(home, { agent, workspace }, 'http')
    this.modern = createMcpHandler(() => createServer(this.visit, 'modern'), {
      legacy: 'reject',
      ...BODY_LIMIT,
    })
    this.visit.session.listen((notice) => {
      if (notice.kind === 'list') this.modern.notify[`${notice.list}Changed`]()
    })
  }

  async close(): Promise<void> {
    await Promise.all([
      this.modern.close(),
      ...[...this.transports.values()].map((transport) => transport.close()),
    ])
    await this.visit.close()
  }

  /** The SDK parses and writes JSON itself, so numbers are marked before it, and restored after it. */
  private async relay(request: Request): Promise<Response> {
    const body = request.method === 'POST' ? markNumbers(await request.text()) : undefined
    const headers = new Headers(request.headers)
    headers.delete('content-length')
    const { url, method, signal } = request
    const response = await this.route(new Request(url, { method, headers, body, signal }))
    // The SDK writes each message as one chunk, so no mark is cut in two.
    const restore = new TransformStream<Uint8Array, Uint8Array>({
      transform: (chunk, stream) => stream.enqueue(Buffer.from(unmarkNumbers(Buffer.from(chunk).toString()))),
    })
    return new Response(response.body?.pipeThrough(restore), response)
  }

  private async route(request: Request): Promise<Response> {
    if (!(await isLegacyRequest(request, undefined, BODY_LIMIT))) {
      this.hasModernClient = true
      return this.modern.fetch(request)
    }
    const id = request.headers.get('mcp-session-id')
    if (id === null) return this.open(request)
    const transport = this.transports.get(id)
    // 404 is what tells a client to initialise afresh.
    if (!transport) return Response.json(refusal('There is no such session.'), { status: 404 })
    this.transports.delete(id)
    this.transports.set(id, transport)
    return transport.handleRequest(request)
  }

  private async open(request: Request): Promise<Response> {
    const server = createServer(this.visit, 'legacy')
    const transport: Transport = new Transport({
      ...BODY_LIMIT,
      sessionIdGenerator: randomUUID,
      onsessioninitialized: async (id) => {
        this.transports.set(id, transport)
        const stopForwarding = forwardNotices(this.visit, server, 'legacy')
        server.onclose = () => {
          stopForwarding()
          this.transports.delete(id)
        }
        if (this.transports.size > MOST_SESSIONS) await this.transports.values().next().value?.close()
      },
      onsessionclosed: () => {
        // A client with no session gives no sign of leaving, so its servers stay.
        if (this.transports.size === 1 && !this.hasModernClient)
          void orReport(() => this.visit.session.stopServers())
      },
    })
    await server.connect(transport)
    return transport.handleRequest(request)
  }
}
