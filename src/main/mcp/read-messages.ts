// The SDKs pass over a message with any flaw, such as `"error": null` beside a result, and its call then
// waits until it times out. So whatever a server says is put into the standard shape first.
import type { JSONRPCMessage } from '@modelcontextprotocol/sdk/types.js'
import { markNumbers } from '../../shared/exact-numbers'
import { isObject, type JsonObject } from '../base'

const INTERNAL_ERROR = -32603
const ID_AT_AN_END =
  /^\{\s*(?:"jsonrpc":\s*"2.0",\s*)?"id":\s*(\d+)\s*,|[^{]"id":\s*(\d+)\s*(?:,\s*"jsonrpc":\s*"2.0"\s*)?\}\s*$/

/**
 * The messages in one line, event or body: none where it is no JSON-RPC. An error that names no request
 * is taken to answer `pendingId`.
 */
export function readMessages(text: string, pendingId?: unknown): JSONRPCMessage[] {
  return objectsIn(text)?.flatMap((item) => mend(item, pendingId) ?? []) ?? brokenAnswer(text)
}

/** The same for a line of a local server, which may as well be a log entry, or begin with a banner. */
export function readLine(line: string, pendingId?: unknown): JSONRPCMessage[] {
  if (!line.includes('"jsonrpc"')) return []
  const objects = objectsIn(line.slice(Math.max(0, line.search(/(\[\s*)?\{/))))
  if (!objects) return line.startsWith('{') ? brokenAnswer(line) : []
  return objects.flatMap((item) => (item.jsonrpc ? (mend(item, pendingId) ?? []) : []))
}

function objectsIn(text: string): JsonObject[] | undefined {
  try {
    return [JSON.parse(markNumbers(text)) as unknown].flat().filter(isObject)
  } catch {
    return undefined
  }
}

/** Python writes NaN, which is not JSON. */
function brokenAnswer(text: string): JSONRPCMessage[] {
  const [, first, last] = (text.includes('"result"') && ID_AT_AN_END.exec(text)) || []
  const id = first ?? last
  return id ? [failure(Number(id), "The server's answer is not valid JSON.")] : []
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
