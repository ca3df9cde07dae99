import type { Diagnostic, Transport } from '../components'
import type { ErrorView } from './common'
import type { SecretStorage } from './options'
import type { Readiness } from './plugin'

/** `restarting` waits out a back-off after a crash; `failed` is tried again only when it is needed. */
export type ServerPhase = 'stopped' | 'starting' | 'running' | 'restarting' | 'failed'

/** A supervised server, as one process has it now. */
export interface LiveServer {
  id: string
  phase: ServerPhase
  /** When it entered this phase, as an ISO date. */
  since: string
  pid?: number
  restarts: number
  /** Why it is `restarting` or `failed`. */
  error?: ErrorView
}

/** An MCP server of the effective settings. Every string is redacted. */
export interface ServerView extends Readiness {
  id: string
  name: string
  layer: 'bundle' | 'user' | 'workspace'
  /** Ids of the plugins that declare it. */
  owners: string[]
  enabled: boolean
  transport: Transport
  url?: string
  command?: string
  env?: Record<string, string>
  headers?: Record<string, string>
  /** Where its sign-in is kept; absent while it is signed out, and once that has expired. */
  signedIn?: SecretStorage
  signInExpired?: boolean
  /** Absent until it has been asked for its tools. */
  toolCount?: number
  /** Such as a switch of transport, or a tool that had to be left out. */
  diagnostics: Diagnostic[]
}

export interface SavedServer extends ServerView {
  /** Ids of the plugins' servers that it is used in place of. */
  replaces: string[]
}

export interface ProbeResult extends ServerView {
  ok: boolean
  /** Exposed names. */
  tools: string[]
  prompts: string[]
  resourceCount: number
  durationMs: number
  error?: ErrorView
}

export interface SignInResult {
  server: ProbeResult
  /** Says where the tokens are kept. */
  storageNote: string
}

/** The reason of a remote server that has never answered. */
export const NOT_CHECKED = 'Remote server, not checked yet.'
