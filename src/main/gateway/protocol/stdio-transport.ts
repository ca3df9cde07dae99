import type { Readable, Writable } from 'node:stream'
import {
  parseJSONRPCMessage,
  ProtocolErrorCode,
  type JSONRPCMessage,
  type Transport,
} from '@modelcontextprotocol/server'
import { isObject } from '../../base/json'
import { inMiB, LIMITS } from '../../base/limits'
import { orReport } from '../report'
import type { DirectCalls } from './direct-calls'

/**
 * The SDK's transport drops the requests under way at the end of input, and says nothing to a line
 * that it cannot read, so a script that pipes requests in would get no answers.
 */
export class StdioTransport implements Transport {
  onmessage?: Transport['onmessage']
  onclose?: () => void
  direct?: DirectCalls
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
    this.output.write(`${JSON.stringify(message)}\n`)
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
        if (text) this.receive(text, index === 1)
      }
      if (this.line !== undefined && (this.line += piece).length > LIMITS.messageBytes) {
        this.line = undefined
        this.refuse('InvalidRequest', `A message may have ${inMiB(LIMITS.messageBytes)} at most.`)
      }
    })
  }

  private receive(text: string, isFirst: boolean): void {
    let value: unknown
    try {
      value = JSON.parse(text)
      // A later message of one read would overtake those that the SDK has yet to act on.
      const answer = isFirst && isObject(value) && this.direct?.answer(value)
      if (answer) return void orReport(() => answer.then((message) => message && this.send(message)))
      const message = parseJSONRPCMessage(value)
      this.direct?.overhear(message)
      this.onmessage?.(message)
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
