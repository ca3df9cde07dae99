// The SDKs pass over a message with any flaw, such as `"error": null` beside a result, and its call then
// waits until it times out. So whatever a server says is put into the standard shape first.
import type { JSONRPCMessage } from '@modelcontextprotocol/sdk/types.js'
import { markNumbers } from '../../../shared/exact-numbers'
import { isObject, type JsonObject } from '../../base/json'

const INTERNAL_ERROR = -32603
const ID_AT_AN_END =
  /^\{\s*(?:"jsonrpc":\s*"2.0",\s*)?"id":\s*(\d+)\s*,|[^{]"id":\s*(\d+)\s*(?:,\s*"jsonrpc":\s*"2.0"\s*)?\}\s*$/

/**
 * The messages in one line, event or body: none where it is no JSON-RPC. An error that names no request
 * is taken to answer `pendingId`.
 */
export function readMessages(text: string, pendingId?: unknown): JSONRPCMessage[] {
  let value: unknown
  try {
    value = JSON.parse(markNumbers(text))
  } catch {
    const [, first, last] = (text.includes('"result"') && ID_AT_AN_END.exec(text)) || []
    const id = first ?? last
    return id ? [failure(Number(id), "The server's answer is not valid JSON.")] : []
  }
  return [value].flat().flatMap((item) => (isObject(item) && mend(item, pendingId)) || [])
}

function mend(
  { jsonrpc, id, method, params, result, error }: JsonObject,
  pendingId: unknown,
): JSONRPCMessage | undefined {
  if (typeof method === 'string') {
    const rest = { ...(id != null && { id }), ...(isObject(params) && { params: withSoundMeta(params) }) }
    return { jsonrpc: '2.0', method, ...rest }
  }
  if (error && (id != null || jsonrpc)) {
    const { code, message, data } = isObject(error)
      ? error
      : { message: error, code: undefined, data: undefined }
    const text = typeof message === 'string' ? message : JSON.stringify(error)
    const sound = { code: Number.isSafeInteger(code) ? code : INTERNAL_ERROR, message: text, data }
    return { jsonrpc: '2.0', id: id ?? pendingId, error: sound } as JSONRPCMessage
  }
  if (id == null || (result === undefined && !jsonrpc)) return undefined
  if (result !== null && !isObject(result)) return failure(id, "The server's answer holds no result.")
  return { jsonrpc: '2.0', id, result: withSoundMeta(result ?? {}) } as JSONRPCMessage
}

function withSoundMeta(body: JsonObject): JsonObject {
  if (!isObject(body._meta)) delete body._meta
  else if (body._meta.progressToken === null) delete body._meta.progressToken
  return body
}

function failure(id: unknown, message: string): JSONRPCMessage {
  return { jsonrpc: '2.0', id, error: { code: INTERNAL_ERROR, message } } as JSONRPCMessage
}
