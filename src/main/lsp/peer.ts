import type { ServerCapabilities } from 'vscode-languageserver-protocol'
import type { LspServer } from '../bundles'
import type { Channel } from './channel'
import type { Documents } from './documents'
import type { Habits } from './habits'
import type { ServerState } from './server-messages'
import type { Waiter } from './waiter'

/** A running language server, as `DiskSync` and `Diagnostics` need it. */
export interface LspPeer {
  readonly name: string
  readonly habits: Habits
  readonly closed: Promise<Error>
  readonly requestTimeoutMs: number
  readonly capabilities: ServerCapabilities
  readonly waiter: Waiter
  readonly channel: Channel
  readonly documents: Documents
  readonly state: ServerState
  readonly spec: LspServer
  request<T>(method: string, params: object, signal?: AbortSignal): Promise<T>
  finishWork(signal?: AbortSignal): Promise<void>
  hasRegistered(method: string): boolean
}
