import { join } from 'node:path'
import type { OAuthClientInformationMixed } from '@modelcontextprotocol/sdk/shared/auth.js'
import { fileNameOf } from '../../base'
import { readSecret } from '../../secrets'
import { withFileLock, type Home } from '../../store'
import type { IssuerMetadata } from './metadata'

/** A sign-in as it is stored: the tokens, and all that is needed to refresh them. */
export interface Grant {
  /** The server that the tokens are for. They are sent to no other. */
  audience: string
  issuer: string
  metadata?: Pick<
    IssuerMetadata,
    'token_endpoint' | 'token_endpoint_auth_methods_supported' | 'revocation_endpoint'
  >
  resource?: string
  client: OAuthClientInformationMixed
  scope?: string
  /** Absent once the issuer has refused to refresh it. */
  accessToken?: string
  refreshToken?: string
  /** A little before the access token expires. */
  refreshAt?: number
}

export function audienceOf(url: string): string {
  const { origin, pathname } = new URL(url)
  return origin + pathname
}

export async function readGrant(home: Home, name: string): Promise<Grant | undefined> {
  const text = await readSecret(home, name)
  return text === undefined ? undefined : (JSON.parse(text) as Grant)
}

/** When it ends, if it cannot be refreshed. */
export function endOf({ accessToken, refreshToken, refreshAt }: Grant): number | undefined {
  return !accessToken ? Date.now() : refreshToken ? undefined : refreshAt
}

/** A refresh token may be good for one use, so only one process at a time may touch a grant. */
export function withGrantLock<T>(home: Home, name: string, work: () => Promise<T>): Promise<T> {
  return withFileLock(join(home.dir, 'locks', `${fileNameOf(name)}.lock`), work)
}

export function joinScopes(...scopes: (string | undefined)[]): string | undefined {
  return [...new Set(scopes.join(' ').match(/\S+/g))].join(' ') || undefined
}
