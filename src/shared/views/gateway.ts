import type { ErrorView } from './common'
import type { LiveServer } from './servers'

/** One agent connection: a stdio gateway, or one token of an HTTP gateway. */
export interface GatewayView {
  /** Names it in `controlServer`. */
  id: string
  pid: number
  transport: 'stdio' | 'http'
  agent?: string
  /** What the connected program calls itself. */
  client?: string
  workspace?: string
  startedAt: string
  /** Why it serves nothing, such as a config that does not parse. */
  problem?: ErrorView
  /** The servers that it has started, or tried to. */
  servers: LiveServer[]
}

export interface LastCall {
  agent: string
  tool: string
  /** An ISO date. */
  at: string
}

export interface GatewayStatus {
  gateways: GatewayView[]
  /** Each agent's latest call, also from gateways that have ended. */
  lastCalls: LastCall[]
}

export type ServerAction = 'stop' | 'restart'

/** A token of the HTTP gateway. One without an agent is bound only by the rules for all. */
export interface TokenView {
  id: string
  agent?: string
  workspace?: string
}

export interface TokensView {
  tokens: TokenView[]
  /** Those that a token can be for. */
  agents: { id: string; name: string }[]
}
