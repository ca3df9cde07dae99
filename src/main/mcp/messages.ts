import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js'
import type { JsonObject } from '../base'

/** Answers a request that a server makes: elicitation, sampling or roots. What it throws goes back as an error. */
export type RequestHandler = (method: string, params: JsonObject, signal: AbortSignal) => Promise<JsonObject>

export interface CallOptions {
  signal?: AbortSignal
  /** Gets each progress notification's params, less the token. */
  onProgress?: (progress: JsonObject) => void
  /** For what the server asks while this call is under way. The call's timer rests meanwhile. */
  onRequest?: RequestHandler
}

/** A JSON-RPC error that a server answered with. */
export class UpstreamError extends Error {
  constructor(
    readonly code: number,
    message: string,
    readonly data?: unknown,
  ) {
    super(message)
  }
}

/** `modern` is 2026-07-28, which has no handshake and no requests from the server. */
export type Era = 'legacy' | 'modern'

/** What a server says of itself at the start. */
export interface Greeting {
  capabilities: JsonObject
  instructions?: string
}

export interface SentRequest {
  /** A server's own error is an `UpstreamError`. */
  result: Promise<JsonObject>
  /** Tells the server, and fails the result. */
  cancel: (reason: unknown) => void
}

/** A client for one era. It sets no time limit. */
export interface EraClient {
  connect(transport: Transport): Promise<Greeting>
  /** `ask` takes the questions that belong to this request. */
  send(method: string, params: JsonObject, ask: RequestHandler): SentRequest
}

/** `ask` takes the questions that come apart from any request. */
export type CreateClient = (capabilities: JsonObject, ask: RequestHandler) => EraClient
