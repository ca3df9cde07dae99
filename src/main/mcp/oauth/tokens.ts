import { selectClientAuthMethod } from '@modelcontextprotocol/sdk/client/auth.js'
import type { Home } from '../../store'
import type { Grant } from './grant'
import { askIssuer, textIn, type IssuerAnswer } from './issuer-fetch'

type Form = Record<string, string | undefined>

/** Posts a form as the grant's client, which proves itself in the way that the issuer takes. */
export function postAsClient(
  home: Home,
  { client, metadata }: Grant,
  url: string | URL,
  form: Form,
  signal?: AbortSignal,
): Promise<IssuerAnswer> {
  const { client_id, client_secret = '' } = client
  const method = selectClientAuthMethod(client, metadata?.token_endpoint_auth_methods_supported ?? [])
  const isBasic = method === 'client_secret_basic' && client_secret
  const proof = isBasic
    ? {}
    : { client_id, client_secret: method === 'client_secret_post' ? client_secret : '' }
  return askIssuer(home, url, {
    method: 'POST',
    headers: isBasic ? { authorization: `Basic ${btoa(`${client_id}:${client_secret}`)}` } : {},
    body: new URLSearchParams(Object.entries({ ...form, ...proof }).filter(([, value]) => value)),
    signal,
  })
}

export function askForTokens(
  home: Home,
  grant: Grant,
  form: Form,
  signal?: AbortSignal,
): Promise<IssuerAnswer> {
  const url = grant.metadata?.token_endpoint ?? new URL('/token', grant.issuer)
  return postAsClient(home, grant, url, { ...form, resource: grant.resource }, signal)
}

/** Undefined where the answer holds no token, as some refusals with status 200 do. */
export function withTokens(grant: Grant, { ok, fields }: IssuerAnswer): Grant | undefined {
  const accessToken = ok && textIn(fields.access_token)
  if (!accessToken) return undefined
  const seconds = Number(fields.expires_in)
  const refreshAt = seconds > 0 ? Date.now() + 1000 * (seconds - Math.min(60, seconds / 10)) : undefined
  return {
    ...grant,
    accessToken,
    refreshToken: textIn(fields.refresh_token) ?? grant.refreshToken,
    refreshAt,
  }
}
