import type { Readable, Writable } from 'node:stream'
import { setImmediate as nextTurn } from 'node:timers/promises'
import {
  parseJSONRPCMessage,
  ProtocolErrorCode,
  type JSONRPCMessage,
  type Transport,
} from '@modelcontextprotocol/server'
import { serveStdio } from '@modelcontextprotocol/server/stdio'
import { markNumbers, stringifyExactly } from '../../../shared/exact-numbers'
import { inMiB, isObject, LIMITS } from '../../base'
import type { Home } from '../../store'
import { explain, report } from '../report'
import type { Audience } from '../scope'
import { Visit } from '../visit'
import { chooseWorkspace } from '../workspace'
import { RootFinder } from './roots'
import { createServer, forwardNotices } from './server'

/** An agent that will not wait sends a signal. One that has died cannot, so the wait has an end. */
const LAST_ANSWERS_MS = 5000

/** Serves the agent on stdin and stdout until it leaves or `interrupted` resolves, and stops every server. */
export async function serveOnStdio(
  home: Home,
  { workspace, ...audience }: Audience,
  interrupted: Promise<unknown>,
): Promise<void> {
  const named = chooseWorkspace(workspace, process.env.CLAUDE_PROJECT_DIR)
  const visit = new Visit(home, { ...audience, workspace: named ?? chooseWorkspace('.') }, 'stdio')
  const roots = named ? undefined : new RootFinder(visit.session)

  if (process.stdin.isTTY)
    report(
      'Waiting for MCP messages on stdin. Agents start this command themselves: see `plugboard agents connect`.',
    )

  const transport = new StdioTransport(process.stdin, process.stdout)
  const handle = serveStdio(
    ({ era }) => {
      const server = createServer(visit, era, roots)
      server.onclose = forwardNotices(visit, server, era)
      return server
    },
    { transport, onerror: (error) => report(explain(error).slice(0, 300)) },
  )
  const answered = transport.ended.then(async () => {
    // The SDK takes a turn to hand a request over, and another to send its answer.
    await nextTurn()
    await visit.drain(LAST_ANSWERS_MS)
    await nextTurn()
  })

  await Promise.race([answered, interrupted])
  // In this order, a call that is cut short gets an error as its answer.
  await visit.close()
  await nextTurn()
  await handle.close()
}

/**
 * The SDK's transport drops the requests under way at the end of input, and says nothing to a line
 * that it cannot read, so a script that pipes requests in would get no answers.
 */
class StdioTransport implements Transport {
  onmessage?: Transport['onmessage']
  onclose?: () => void
  /** Resolves when no more can come in or go out. */
  readonly ended: Promise<unknown>
  /** The line so far; absent while one that is too long is passed over. */
  private line?: string = ''

  constructor(
    private readonly input: Readable,
    private readonly output: Writable,
  ) {
    this.ended = new Promise((resolve) => {
      input.on('end', resolve).on('error', resolve)
      output.on('error', resolve)
    })
  }

  start(): Promise<void> {
    this.input.setEncoding('utf8').on('data', this.read)
    this.input.on('end', () => this.read('\n'))
    return Promise.resolve()
  }

  send(message: JSONRPCMessage): Promise<void> {
    this.output.write(`${stringifyExactly(message)}\n`)
    return Promise.resolve()
  }

  close(): Promise<void> {
    this.input.off('data', this.read)
    return Promise.resolve(this.onclose?.())
  }

  private readonly read = (chunk: string): void => {
    chunk.split('\n').forEach((piece, index) => {
      if (index > 0) {
        const text = this.line?.trim()
        this.line = ''
        if (text) this.receive(text)
      }
      if (this.line !== undefined && (this.line += piece).length > LIMITS.messageBytes) {
        this.line = undefined
        this.refuse('InvalidRequest', `A message may have ${inMiB(LIMITS.messageBytes)} at most.`)
      }
    })
  }

  private receive(text: string): void {
    let value: unknown
    try {
      value = JSON.parse(markNumbers(text))
      this.onmessage?.(parseJSONRPCMessage(value))
    } catch {
      if (value === undefined) return this.refuse('ParseError', 'This line is not JSON.')
      const id = isObject(value) && 'method' in value ? value.id : undefined
      this.refuse('InvalidRequest', 'This line is not one JSON-RPC 2.0 message.', id)
    }
  }

  private refuse(code: 'ParseError' | 'InvalidRequest', message: string, id?: unknown): void {
    const error = { code: ProtocolErrorCode[code], message }
    void this.send({
      jsonrpc: '2.0',
      error,
      ...((typeof id === 'string' || typeof id === 'number') && { id }),
    })
  }
}
