import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js'
import type { JSONRPCMessage } from '@modelcontextprotocol/sdk/types.js'
import type { Transport as TransportName } from '../../shared/components'

/** A way to a server. */
export interface Wire {
  name: TransportName
  transport: Transport
  pid?: number
  /** Gives the reason once the server is gone. */
  lost: Promise<Error>
  /** The cause behind an error of the transport, where the wire knows better. */
  explain?: (error: unknown) => unknown
}

type OnEnd = (isAnswered: boolean) => void

/** The requests that a server has been sent and has not answered. */
export class OpenRequests {
  private readonly open = new Map<string, { id: unknown; onEnd?: OnEnd }>()
  /** Simple servers answer a notification with an error that has no id. */
  private mayRefuseNotice = false

  /** The id of the one that an error without an id must mean. */
  get only(): unknown {
    return this.open.size === 1 && !this.mayRefuseNotice ? this.open.values().next().value?.id : undefined
  }

  sent(message: JSONRPCMessage, onEnd?: OnEnd): void {
    if (!('method' in message)) return
    if ('id' in message) return void this.open.set(String(message.id), { id: message.id, onEnd })
    this.mayRefuseNotice = true
    if (message.method === 'notifications/cancelled') this.giveUp(message.params?.requestId)
  }

  received(message: JSONRPCMessage): void {
    if ('method' in message || message.id === undefined) return
    this.mayRefuseNotice = false
    this.end(message.id, true)
  }

  giveUp(id: unknown): void {
    this.end(id, false)
  }

  private end(id: unknown, isAnswered: boolean): void {
    this.open.get(String(id))?.onEnd?.(isAnswered)
    this.open.delete(String(id))
  }
}
