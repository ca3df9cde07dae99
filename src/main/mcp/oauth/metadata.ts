import { buildDiscoveryUrls } from '@modelcontextprotocol/sdk/client/auth.js'
import { PlugboardError, type JsonObject } from '../../base'
import type { Home } from '../../store'
import { askIssuer, textIn, wordsIn } from './issuer-fetch'

// What servers and issuers publish about themselves. Only what a sign-in needs is read, so the rest may be wrong.

interface ResourceMetadata {
  /** Some servers name several. */
  resources: string[]
  issuer?: string
  scopes?: string[]
}

export interface IssuerMetadata {
  issuer?: string
  authorization_endpoint: string
  token_endpoint: string
  registration_endpoint?: string
  revocation_endpoint?: string
  scopes_supported?: string[]
  token_endpoint_auth_methods_supported?: string[]
  code_challenge_methods_supported?: string[]
  /** It names itself in each answer to a sign-in (RFC 9207), so an answer without `iss` is not its own. */
  promisesIss: boolean
}

export async function resourceMetadataOf(
  home: Home,
  audience: string,
  named: URL | undefined,
  signal: AbortSignal,
): Promise<ResourceMetadata | undefined> {
  const { origin, pathname } = new URL(audience)
  const wellKnown = `${origin}/.well-known/oauth-protected-resource`
  for (const url of new Set([
    ...(named ? [named.href] : []),
    wellKnown + pathname.replace(/\/$/, ''),
    wellKnown,
  ])) {
    const answer = await askIssuer(home, url, { signal }).catch(() => undefined)
    const { resource, authorization_servers, scopes_supported } = answer?.ok
      ? answer.fields
      : ({} as JsonObject)
    const resources = wordsIn(resource)?.filter((address) => URL.canParse(address)) ?? []
    const issuer = wordsIn(authorization_servers)?.find((address) => URL.canParse(address))
    if (resources.length > 0 || issuer) return { resources, issuer, scopes: wordsIn(scopes_supported) }
  }
  return undefined
}

/** Undefined where the issuer publishes none, and so has the default endpoints. */
export async function issuerMetadataOf(
  home: Home,
  issuer: string,
  named: string | undefined,
  signal: AbortSignal,
): Promise<IssuerMetadata | undefined> {
  let failure = named && `${named} names no addresses for signing in.`
  for (const url of named ? [named] : buildDiscoveryUrls(issuer).map(({ url }) => url.href)) {
    const { ok, status, fields } = await askIssuer(home, url, { signal })
    const metadata = ok && readIssuerMetadata(fields, url)
    if (metadata) return metadata
    if (status >= 500) failure = `The sign-in service answered HTTP ${status} at ${url}.`
  }
  if (failure) throw new PlugboardError('sign-in-failed', failure)
  return undefined
}

function readIssuerMetadata(fields: JsonObject, base: string): IssuerMetadata | undefined {
  const address = (key: string): string | undefined => {
    const written = textIn(fields[key])
    return written && URL.parse(written, base)?.href
  }
  const [authorization_endpoint, token_endpoint] = [
    address('authorization_endpoint'),
    address('token_endpoint'),
  ]
  if (!authorization_endpoint || !token_endpoint) return undefined
  return {
    issuer: textIn(fields.issuer),
    authorization_endpoint,
    token_endpoint,
    registration_endpoint: address('registration_endpoint'),
    revocation_endpoint: address('revocation_endpoint'),
    scopes_supported: wordsIn(fields.scopes_supported),
    token_endpoint_auth_methods_supported: wordsIn(fields.token_endpoint_auth_methods_supported),
    code_challenge_methods_supported: wordsIn(fields.code_challenge_methods_supported),
    promisesIss: fields.authorization_response_iss_parameter_supported === true,
  }
}
