import { startAuthorization } from '@modelcontextprotocol/sdk/client/auth.js'
import type { SecretStorage } from '../../../shared/views/options'
import { describeError, PlugboardError, redactText, timeLimit, unlessAborted } from '../../base'
import type { RemoteServer } from '../../bundles'
import { configureCommand, prepareRemote, type RemoteLaunch } from '../../launch'
import { signInName, signInState, writeSecret } from '../../secrets'
import type { Effective } from '../../settings'
import type { Home } from '../../store'
import { listenForCallback } from './callback'
import { clientFor } from './client'
import { discover, mismatch, type Discovery } from './discover'
import { audienceOf, endOf, joinScopes, readGrant, withGrantLock, type Grant } from './grant'
import { describeRefusal, requireSecure } from './issuer-fetch'
import { askForTokens, withTokens } from './tokens'

/** Sends the user to an http or https address. */
export type OpenUrl = (url: string) => void | Promise<void>

const PATIENCE_MS = 10 * 60_000

/** Takes the user through the authorisation code flow with PKCE, and stores the tokens. */
export async function signInTo(
  home: Home,
  server: Effective<RemoteServer>,
  openUrl: OpenUrl,
  cancel?: AbortSignal,
): Promise<SecretStorage> {
  const launch = await prepareRemote(server, { home })
  if ('authorization' in launch.headers) {
    throw new PlugboardError(
      'no-sign-in',
      'Its entry sends a credential of its own, so there is nothing to sign in to.',
      {
        hint: `Change that with ${configureCommand(server)}, or remove it from the entry.`,
      },
    )
  }
  const name = signInName(home, server)
  const signal = timeLimit(PATIENCE_MS, cancel)
  const before = await readGrant(home, name).catch(() => undefined)
  const earlierScope = joinScopes(before?.scope, signInState(home, server)?.wantedScope)
  const grant = await authorise(home, launch, earlierScope, openUrl, signal).catch((error) => {
    cancel?.throwIfAborted()
    if (error instanceof PlugboardError) throw error
    const cause = signal.aborted ? 'It was not finished within ten minutes.' : describeError(error).message
    throw new PlugboardError(
      'sign-in-failed',
      `The sign-in failed. ${redactText(cause, launch.secrets).slice(0, 500)}`,
    )
  })
  return withGrantLock(home, name, () =>
    writeSecret(home, name, JSON.stringify(grant), { renewable: true, endsAt: endOf(grant) }),
  )
}

async function authorise(
  home: Home,
  launch: RemoteLaunch,
  earlierScope: string | undefined,
  openUrl: OpenUrl,
  signal: AbortSignal,
): Promise<Grant> {
  const discovery = await discover(home, launch, signal)
  const { issuer, metadata, resource } = discovery
  const asked = launch.oauth.scope ?? joinScopes(earlierScope, discovery.scope)
  const offersRefresh = asked && !launch.oauth.scope && metadata?.scopes_supported?.includes('offline_access')
  const scope = offersRefresh ? joinScopes(asked, 'offline_access') : asked

  const state = crypto.randomUUID()
  const callback = await listenForCallback(state, launch.oauth.callbackPort)
  try {
    // Clients that come with a port of their own were registered under this name.
    const redirectUrl = `http://${launch.oauth.callbackPort ? 'localhost' : '127.0.0.1'}:${callback.port}/callback`
    const client = await clientFor(home, launch.oauth, { ...discovery, scope }, redirectUrl, signal)
    const { authorizationUrl, codeVerifier } = await startAuthorization(issuer, {
      metadata: metadata && { ...metadata, issuer, response_types_supported: ['code'] },
      clientInformation: client,
      resource,
      redirectUrl,
      scope,
      state,
    })
    requireSecure(authorizationUrl)
    await openUrl(authorizationUrl.href)
    const code = codeFrom(await unlessAborted(callback.arrived, signal), discovery)
    const grant = {
      audience: audienceOf(launch.url),
      issuer,
      metadata: endpointsOf(discovery),
      resource,
      client,
      scope,
    }
    const form = {
      grant_type: 'authorization_code',
      code,
      code_verifier: codeVerifier,
      redirect_uri: redirectUrl,
    }
    const answer = await askForTokens(home, grant, form, signal)
    const signedIn = withTokens(grant, answer)
    if (!signedIn) throw new Error(redactText(describeRefusal(answer, 'token'), [client.client_secret ?? '']))
    return signedIn
  } finally {
    callback.close()
  }
}

function codeFrom(query: URLSearchParams, { metadata }: Discovery): string {
  const iss = query.get('iss')
  if (metadata?.issuer && (iss !== null || metadata.promisesIss) && iss !== metadata.issuer) {
    throw mismatch(`The answer to the sign-in did not come from ${metadata.issuer}.`)
  }
  const code = query.get('code')
  if (code) return code
  const reason = query.get('error_description') ?? query.get('error') ?? 'no reason was given'
  throw new PlugboardError('sign-in-refused', `The sign-in was refused: ${reason.slice(0, 300)}`)
}

/** Only what a refresh and a sign-out need is kept. */
function endpointsOf({ metadata }: Discovery): Grant['metadata'] {
  if (!metadata) return undefined
  const { token_endpoint, token_endpoint_auth_methods_supported, revocation_endpoint } = metadata
  return { token_endpoint, token_endpoint_auth_methods_supported, revocation_endpoint }
}
