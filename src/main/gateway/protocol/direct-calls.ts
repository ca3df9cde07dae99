import {
  ProtocolErrorCode,
  type JSONRPCMessage,
  type ProtocolError,
  type RequestId,
  type Server,
} from '@modelcontextprotocol/server'
import { isObject, type JsonObject } from '../../base/json'
import type { Incoming } from './callers'

const RESERVED_PREFIX = 'io.modelcontextprotocol/'

export interface CallParams {
  name: string
  arguments?: JsonObject
  _meta?: JsonObject
}

/**
 * Takes the tool calls of a stdio agent before 2026-07-28 straight to their handler. The SDK would check
 * each against five schemas on the way there and back.
 */
export class DirectCalls {
  private readonly underWay = new Map<unknown, AbortController>()

  constructor(
    private readonly server: Server,
    private readonly handler: (params: CallParams, request: Incoming) => Promise<JsonObject>,
  ) {}

  /** Undefined for anything but a plain call. The SDK names faults, and knows the protocol's other fields. */
  answer({ jsonrpc, id, method, params }: JsonObject): Promise<JSONRPCMessage | undefined> | undefined {
    const hasId = typeof id === 'string' || Number.isSafeInteger(id)
    return method === 'tools/call' && jsonrpc === '2.0' && hasId && isPlain(params)
      ? this.call(id as RequestId, params)
      : undefined
  }

  /** Hears every message that goes to the SDK. */
  overhear({ method, params }: JsonObject): void {
    if (method === 'notifications/cancelled' && isObject(params))
      this.underWay.get(params.requestId)?.abort(params.reason)
  }

  /** A cancelled call has no answer. */
  private async call(id: RequestId, params: CallParams): Promise<JSONRPCMessage | undefined> {
    const { server } = this
    const abort = new AbortController()
    this.underWay.set(id, abort)
    const outcome = await this.handler(params, {
      signal: abort.signal,
      _meta: params._meta,
      notify: (notification) => server.notification(notification),
      log: (level, data, logger) => server.sendLoggingMessage({ level, data, logger }),
      send: (question, schema, options) => server.request(question, schema, options),
    }).then((result) => ({ result }), failure)
    this.underWay.delete(id)
    return abort.signal.aborted ? undefined : { jsonrpc: '2.0', id, ...outcome }
  }
}

function isPlain(params: unknown): params is CallParams {
  if (!isObject(params)) return false
  const { name, arguments: input = {}, _meta = {}, ...more } = params
  return (
    typeof name === 'string' &&
    isObject(input) &&
    isObject(_meta) &&
    Object.keys(more).length === 0 &&
    !Object.keys(_meta).some((key) => key.startsWith(RESERVED_PREFIX))
  )
}

function failure({ code, message, data }: ProtocolError): { error: Omit<ProtocolError, 'name'> } {
  // The SDK sends no error under the retired code for a missing resource.
  const isRetired = code === Number(ProtocolErrorCode.ResourceNotFound)
  return { error: { code: isRetired ? ProtocolErrorCode.InvalidParams : code, message, data } }
}
