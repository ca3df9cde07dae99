import {
  CancellationTokenSource,
  createMessageConnection,
  ErrorCodes,
  ResponseError,
  StreamMessageReader,
  StreamMessageWriter,
  type MessageConnection,
} from 'vscode-jsonrpc/node'
import type { Log } from '../activity'
import { PlugboardError } from '../base'
import { inSeconds, stopped } from '../launch'
import { seeLog } from '../mcp'
import type { Child } from '../processes'

export interface Deadline {
  timeoutMs: number
  signal?: AbortSignal
}

/** JSON-RPC with a language server's process. No request outlasts its deadline, or the process. */
export class Channel {
  readonly rpc: MessageConnection
  readonly closed: Promise<Error>
  /** Set before a shutdown, so that the exit is not logged as a failure. */
  isClosing = false
  private readonly name: string
  private ending?: Error
  private readonly waiting = new Set<(error: Error) => void>()

  constructor(
    { id, name }: { id: string; name: string },
    child: Child,
    private readonly log: Log,
  ) {
    this.name = name
    const reader = new StreamMessageReader(child.stdout)
    // Its reminder of a half-read message would keep the gateway alive.
    reader.partialMessageTimeout = 0
    this.rpc = createMessageConnection(reader, new StreamMessageWriter(child.stdin))
    this.rpc.onError(([error]) => log.write(error.message))
    this.closed = child.ended.then((how) => {
      this.ending = this.isClosing ? stopped() : log.failure('server-exited', `${name} ${how}`, seeLog(id))
      for (const fail of this.waiting) fail(this.ending)
      this.rpc.dispose()
      return this.ending
    })
  }

  request<T>(method: string, params: object | undefined, { timeoutMs, signal }: Deadline): Promise<T> {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted()
      if (this.ending) throw this.ending
      const cancellation = new CancellationTokenSource()
      const settle = (): void => {
        clearTimeout(timer)
        signal?.removeEventListener('abort', abort)
        this.waiting.delete(fail)
      }
      const fail = (error: Error): void => {
        settle()
        reject(error)
      }
      const giveUp = (error: Error): void => {
        cancellation.cancel()
        fail(error)
      }
      const abort = (): void => giveUp(signal!.reason as Error)
      const timer = setTimeout(() => giveUp(this.timedOut(method, timeoutMs)), timeoutMs)
      signal?.addEventListener('abort', abort)
      this.waiting.add(fail)

      this.send<T>(method, params, cancellation).then(
        (result) => {
          settle()
          resolve(result)
        },
        // Any other failure is a closed pipe, and the process's end gives the better reason.
        (error: unknown) => isRefusal(error) && fail(this.refused(method, error)),
      )
    })
  }

  notify(method: string, ...params: [object] | []): void {
    const send = async (): Promise<void> => this.rpc.sendNotification(method, ...params)
    // It fails only once the process has ended, which `closed` reports.
    send().catch(() => {})
  }

  private async send<T>(
    method: string,
    params: object | undefined,
    { token }: CancellationTokenSource,
  ): Promise<T> {
    return params ? this.rpc.sendRequest(method, params, token) : this.rpc.sendRequest(method, token)
  }

  private timedOut(method: string, timeoutMs: number): Error {
    return new PlugboardError(
      'timeout',
      `${this.name} did not answer ${method} within ${inSeconds(timeoutMs)}.`,
    )
  }

  private refused(method: string, cause: Error): Error {
    const reason = this.log.redact(cause.message).slice(0, 1000)
    return new PlugboardError('server-error', `${this.name} refused ${method}: ${reason}`, { cause })
  }
}

function isRefusal(error: unknown): error is ResponseError {
  return error instanceof ResponseError && error.code !== ErrorCodes.MessageWriteError
}
