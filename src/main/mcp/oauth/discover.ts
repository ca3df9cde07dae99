import { extractWWWAuthenticateParams } from '@modelcontextprotocol/sdk/client/auth.js'
import { checkResourceAllowed } from '@modelcontextprotocol/sdk/shared/auth-utils.js'
import { PlugboardError, timeLimit } from '../../base'
import type { RemoteLaunch } from '../../launch'
import type { Home } from '../../store'
import { reach } from '../reach'
import { audienceOf } from './grant'
import { issuerMetadataOf, resourceMetadataOf, type IssuerMetadata } from './metadata'

export interface Discovery {
  issuer: string
  metadata?: IssuerMetadata
  resource?: string
  scope?: string
}

const CHALLENGE_MS = 10_000

/** Finds who signs users in for a server, and what to ask for. */
export async function discover(home: Home, launch: RemoteLaunch, signal: AbortSignal): Promise<Discovery> {
  const { oauth } = launch
  const challenge = await provokeChallenge(home, launch, signal)
  // The query of the server's URL may hold a key, which is no business of the issuer's.
  const audience = audienceOf(launch.url)
  const about = await resourceMetadataOf(home, audience, challenge?.resourceMetadataUrl, signal)
  const issuer = about?.issuer ?? new URL('/', audience).href
  const metadata = await issuerMetadataOf(home, issuer, oauth.metadataUrl, signal)

  if (!challenge && !about && !metadata) {
    throw new PlugboardError('no-sign-in', 'The server neither asks for a sign-in nor offers one.')
  }
  const resource = about?.resources.find((configuredResource) =>
    checkResourceAllowed({ requestedResource: audience.replace(/\/?$/, '/'), configuredResource }),
  )
  if (about?.resources.length && !resource) {
    throw mismatch(`The server asks for a token that is meant for ${about.resources[0]}.`)
  }
  // By origin: issuers with several tenants name themselves by a pattern.
  const claimed = metadata?.issuer
  if (about && !oauth.metadataUrl && claimed && URL.parse(claimed)?.origin !== new URL(issuer).origin) {
    throw mismatch(`The sign-in service at ${issuer} claims to be ${claimed}.`)
  }
  return {
    issuer,
    metadata,
    resource: oauth.resource ?? resource,
    scope: oauth.scope ?? challenge?.scope ?? about?.scopes?.join(' '),
  }
}

export function mismatch(message: string): PlugboardError {
  return new PlugboardError('sign-in-mismatch', message, {
    hint: 'No token was fetched. Tell whoever runs the server.',
  })
}

/** Knocks without a token, in the way of each transport. */
async function provokeChallenge(
  home: Home,
  { url, headers }: RemoteLaunch,
  signal: AbortSignal,
): Promise<ReturnType<typeof extractWWWAuthenticateParams> | undefined> {
  const listTools = JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/list' })
  for (const knock of [{ method: 'POST', body: listTools }, { method: 'GET' }]) {
    const response = await reach(home, url, {
      ...knock,
      headers: {
        ...headers,
        accept: 'application/json, text/event-stream',
        'content-type': 'application/json',
      },
      redirect: 'manual',
      signal: timeLimit(CHALLENGE_MS, signal),
    })
    await response.body?.cancel()
    if (response.status === 401) return extractWWWAuthenticateParams(response)
  }
  return undefined
}
