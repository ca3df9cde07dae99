import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js'
import { stringifyExactly } from '../../shared/exact-numbers'
import { easeFlood, type Log } from '../activity'
import { LIMITS, within } from '../base'
import type { Child } from '../processes'
import { seeLog, tooLarge } from './failures'
import { readLine } from './read-messages'
import { OpenRequests, type Wire } from './wire'

const NEWLINE = 0x0a
/** A process that ends closes its pipes first, and how it ended tells more. */
const EXIT_MS = 1000

/** The SDK's own stdio transport leaves grandchildren behind, and gives up at 10 MiB. */
export function stdioWire(child: Child, log: Log): Wire {
  let lose: (reason: Error) => void
  const lost = new Promise<Error>((resolve) => (lose = resolve))
  let isClosing = false
  const fail = (how = 'closed its input or output'): void => {
    if (!isClosing)
      lose(
        log.failure('server-exited', `The server ${how}`, `The next call starts it again. ${seeLog(log.id)}`),
      )
  }
  const onBrokenPipe = (): void =>
    void (isClosing || within(EXIT_MS, child.ended).then((how) => how ?? fail()))
  void child.ended.then(fail)
  child.stdout.once('end', onBrokenPipe)
  child.stdin.once('error', onBrokenPipe)

  const requests = new OpenRequests()
  let pieces: Buffer[] = []
  let held = 0
  const read = (chunk: Buffer): void => {
    let start = 0
    // Lines that answer no request: only these count as a flood.
    let unasked = 0
    for (let end: number; (end = chunk.indexOf(NEWLINE, start)) >= 0; start = end + 1) {
      if (held + end - start > LIMITS.messageBytes) break
      const line =
        held === 0
          ? chunk.toString('utf8', start, end)
          : Buffer.concat([...pieces, chunk.subarray(start, end)]).toString()
      pieces = []
      held = 0
      const messages = readLine(line, requests.only)
      for (const message of messages) {
        requests.received(message)
        transport.onmessage?.(message)
      }
      if (messages.length === 0) log.write(line, 'stdout')
      if (messages.every((message) => 'method' in message)) unasked++
    }
    if (start < chunk.length) pieces.push(chunk.subarray(start))
    held += chunk.length - start
    if (held <= LIMITS.messageBytes) return easeFlood(child.stdout, unasked)
    pieces = []
    child.stdout.off('data', read)
    lose(tooLarge())
  }

  const transport: Transport = {
    start() {
      child.stdout.on('data', read)
      return Promise.resolve()
    },
    send(message) {
      requests.sent(message)
      child.stdin.write(`${stringifyExactly(message)}\n`)
      return Promise.resolve()
    },
    close() {
      isClosing = true
      transport.onclose?.()
      return child.stop()
    },
  }
  return { name: 'stdio', transport, pid: child.pid, lost }
}
