import { fetchWithinOrigin } from '@modelcontextprotocol/sdk/shared/transport.js'
import {
  isLoopback,
  isObject,
  LIMITS,
  PlugboardError,
  readStream,
  timeLimit,
  type JsonObject,
} from '../../base'
import type { Home } from '../../store'
import { reach } from '../reach'

const PATIENCE_MS = 30_000

/** Codes and tokens travel over https, or stay on this machine. */
export function requireSecure(address: string | URL): void {
  const { protocol, origin } = new URL(address)
  if (protocol === 'https:' || (protocol === 'http:' && isLoopback(address))) return
  throw new PlugboardError(
    'insecure-sign-in',
    `The sign-in address ${origin === 'null' ? protocol : origin} does not use https.`,
  )
}

export interface IssuerAnswer {
  ok: boolean
  status: number
  /** Empty where the body is a page, or anything else that has none. */
  fields: JsonObject
}

/** For discovery, registration and tokens. It carries none of the server's own headers. */
export async function askIssuer(
  home: Home,
  url: string | URL,
  init: RequestInit = {},
): Promise<IssuerAnswer> {
  const isPost = init.method === 'POST'
  if (isPost) requireSecure(url)
  const send = (to: string | URL, options?: RequestInit): Promise<Response> => reach(home, to, options)
  const response = await (isPost ? fetchWithinOrigin(send) : send)(url, {
    ...init,
    headers: { accept: 'application/json', ...(init.headers as Record<string, string>) },
    signal: timeLimit(PATIENCE_MS, init.signal ?? undefined),
  })
  const body = response.body ? await readStream(response.body, LIMITS.manifestBytes, 'The answer') : ''
  return { ok: response.ok, status: response.status, fields: fieldsOf(body.toString().trim()) }
}

/** Some issuers answer as a form, whatever is asked for. */
function fieldsOf(body: string): JsonObject {
  try {
    const value: unknown = JSON.parse(body)
    return isObject(value) ? value : {}
  } catch {
    return /^\w+=/.test(body) ? Object.fromEntries(new URLSearchParams(body)) : {}
  }
}

/** Real issuers write null or empty text for what they lack, and numbers for ids. */
export function textIn(value: unknown): string | undefined {
  return typeof value === 'string' || typeof value === 'number' ? String(value) || undefined : undefined
}

/** A list, or one text of words. */
export function wordsIn(value: unknown): string[] | undefined {
  const words = [value].flat().flatMap((item) => textIn(item)?.match(/\S+/g) ?? [])
  return words.length > 0 ? words : undefined
}

/** Why an answer lacks `what`, in the issuer's own words where it has any. */
export function describeRefusal({ ok, status, fields }: IssuerAnswer, what: string): string {
  const details = isObject(fields.error) ? fields.error : fields
  const said = [details.error, details.error_description ?? details.message].flatMap(
    (part) => textIn(part) ?? [],
  )
  const cause = said.join(': ').replace(/\.$/, '').slice(0, 300) || (ok ? '' : `HTTP ${status}`)
  return `The sign-in service gave no ${what}${cause && ` (${cause})`}.`
}
