import type { LoggingLevel } from '@modelcontextprotocol/server'
import type { JsonObject } from '../base'

/** A request from a server to the agent, such as `elicitation/create`. */
export interface ServerRequest {
  method: string
  params?: JsonObject
}

/** What a tool or a prompt is asked with. Any further field goes on to its server. */
export interface NamedRequest extends JsonObject {
  name: string
  arguments?: JsonObject
}

export type LogMessage = { level: LoggingLevel; logger: string; data: unknown }

/** The agent's end of one request, whichever era and transport it came by. */
export interface Caller {
  signal: AbortSignal
  /** The request's `_meta`, without what concerns only the hop to the gateway. */
  meta?: JsonObject
  onProgress?: (progress: JsonObject) => void
  onLog?: (message: LogMessage) => void
  /** Rejects where the agent cannot answer such a question. */
  ask?: (question: ServerRequest, withdrawn: AbortSignal) => Promise<JsonObject>
}
