import type { Readable } from 'node:stream'
import {
  AbstractMessageReader,
  RAL,
  type DataCallback,
  type Disposable,
  type Message,
  type MessageReader,
} from 'vscode-jsonrpc/node'

/** Hands a message over as soon as it is whole. The stock reader takes a turn to decode each. */
export class Reader extends AbstractMessageReader implements MessageReader {
  private readonly buffer = RAL().messageBuffer.create('utf-8')
  /** Known from when a message's headers have come until its body has. */
  private length?: number

  constructor(private readonly stream: Readable) {
    super()
  }

  listen(callback: DataCallback): Disposable {
    const read = (chunk: Buffer): void => {
      this.buffer.append(chunk)
      for (;;) {
        try {
          const body = this.nextBody()
          if (!body) return
          callback(JSON.parse(body.toString()) as Message)
        } catch (error) {
          // What was at fault has left the buffer.
          this.fireError(error)
        }
      }
    }
    this.stream.on('data', read)
    return { dispose: () => this.stream.off('data', read) }
  }

  private nextBody(): Buffer | undefined {
    if (this.length === undefined) {
      const headers = this.buffer.tryReadHeaders(true)
      if (!headers) return undefined
      const length = headers.get('content-length') ?? ''
      if (!/^\d+$/.test(length)) throw new Error('A message has no Content-Length.')
      this.length = Number(length)
    }
    const body = this.buffer.tryReadBody(this.length)
    if (body) this.length = undefined
    return body as Buffer | undefined
  }
}
