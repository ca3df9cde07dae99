import {
  CLIENT_CAPABILITIES_META_KEY,
  type RequestOptions,
  type Server,
  type ServerContext,
} from '@modelcontextprotocol/server'
import * as z from 'zod/mini'
import { isObject, type JsonObject } from '../../base/json'
import type { Caller, LogMessage, Question } from '../caller'

/** What an answer needs of its request. */
export interface Incoming extends Pick<
  ServerContext['mcpReq'],
  'signal' | '_meta' | 'envelope' | 'notify' | 'log'
> {
  send: (question: Question, schema: typeof ANY_OBJECT, options: RequestOptions) => Promise<JsonObject>
}

export const ANY_OBJECT = z.looseObject({})

/** How long a person may take over a question. */
export const ANSWER_LIMIT_MS = 600_000

/** What the client declared, with this request or, in the earlier revisions, when it connected. */
export function capabilitiesOf(server: Server, request: Incoming): JsonObject {
  const declared = (request.envelope as JsonObject | undefined)?.[CLIENT_CAPABILITIES_META_KEY]
  return isObject(declared) ? declared : (server.getClientCapabilities() ?? {})
}

export function assertCanAnswer(capabilities: JsonObject, { method, params }: Question): void {
  const kind = method.split('/', 1)[0]!
  const declared = capabilities[kind]
  if (isObject(declared) && (params?.mode !== 'url' || declared.url)) return
  throw Object.assign(new Error(`The agent does not support ${kind}.`), { code: -32601 })
}

export function sendProgress(request: Incoming, progress: JsonObject): void {
  const progressToken = request._meta?.progressToken
  if (progressToken === undefined) return
  // The agent may have gone.
  request.notify({ method: 'notifications/progress', params: { ...progress, progressToken } }).catch(() => {})
}

/** The SDK leaves out what is below the level that the agent asked for. */
export function sendLog(request: Incoming, { level, data, logger }: LogMessage): void {
  request.log(level, data, logger).catch(() => {})
}

export function forwardedMeta(request: Incoming): JsonObject | undefined {
  const { progressToken, ...meta } = request._meta ?? {}
  return Object.keys(meta).length > 0 ? meta : undefined
}

/** Before 2026-07-28 a question is a request of our own. */
export function legacyCaller(server: Server, request: Incoming): Caller {
  const { signal, send } = request
  return {
    signal,
    meta: forwardedMeta(request),
    onProgress: (progress) => sendProgress(request, progress),
    onLog: (message) => sendLog(request, message),
    async ask(question, withdrawn) {
      assertCanAnswer(capabilitiesOf(server, request), question)
      return send(question, ANY_OBJECT, {
        signal: AbortSignal.any([signal, withdrawn]),
        timeout: ANSWER_LIMIT_MS,
      })
    },
  }
}
