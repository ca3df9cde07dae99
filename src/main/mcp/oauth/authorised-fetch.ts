import { extractWWWAuthenticateParams } from '@modelcontextprotocol/sdk/client/auth.js'
import type { Log } from '../../activity'
import type { RemoteServer } from '../../bundles'
import { SetupNeeded, type RemoteLaunch } from '../../launch'
import { amendSecret, SIGN_IN_EXPIRED, signInName, signInState } from '../../secrets'
import type { Effective } from '../../settings'
import type { Home } from '../../store'
import { reach } from '../reach'
import { audienceOf, joinScopes, readGrant, type Grant } from './grant'
import { refreshGrant } from './refresh'

export interface Remote {
  home: Home
  server: Effective<RemoteServer>
  launch: RemoteLaunch
  log: Log
}

export class ScopeNeeded extends SetupNeeded {}

/**
 * Sends the entry's headers and the user's token, which it refreshes when that is due or refused.
 * The SDK's own way would refresh once per call, and open a browser from inside a gateway.
 */
export function authorisedFetch({
  home,
  server,
  launch,
  log,
}: Remote): (url: string | URL, init: RequestInit) => Promise<Response> {
  const send = (url: string | URL, init: RequestInit, token?: string): Promise<Response> => {
    const headers = { ...launch.headers, ...Object.fromEntries(new Headers(init.headers)) }
    if (token) headers.authorization = `Bearer ${token}`
    return reach(home, url, { ...init, headers })
  }
  // A credential of the entry's own that is refused does not fall back on signing in.
  if ('authorization' in launch.headers) return send

  const name = signInName(home, server)
  const adopt = (grant?: Grant): Grant | undefined => {
    for (const secret of [grant?.accessToken, grant?.refreshToken]) if (secret) log.hide(secret)
    return grant?.audience === audienceOf(launch.url) ? grant : undefined
  }
  let current: Grant | undefined
  let loading: Promise<Grant | undefined> | undefined
  const load = (read: () => Promise<Grant | undefined>): Promise<Grant | undefined> =>
    (loading ??= read()
      .then((grant) => (current = adopt(grant)))
      .finally(() => (loading = undefined)))
  const refresh = (stale: Grant): Promise<Grant | undefined> =>
    load(() => refreshGrant(home, name, stale.accessToken))
  let hasLooked = false
  let wasAccepted = false

  return async (url, init) => {
    let grant = hasLooked ? current : await load(() => readGrant(home, name))
    hasLooked = true
    // The old token may still be good, so a failure here is not yet the call's.
    if (grant?.refreshToken && Date.now() > (grant.refreshAt ?? Infinity))
      grant = await refresh(grant).catch(() => current)
    let response = await send(url, init, grant?.accessToken)
    if (response.status === 401 && grant) {
      const renewed = await refresh(grant)
      if (renewed?.accessToken && renewed.accessToken !== grant.accessToken) {
        await response.body?.cancel()
        response = await send(url, init, renewed.accessToken)
      }
    }
    if (response.ok && grant?.accessToken && !wasAccepted) {
      wasAccepted = true
      if (signInState(home, server)?.isExpired) await amendSecret(home, name, { endsAt: undefined })
    }
    if (response.status !== 401 && response.status !== 403) return response

    const { error, scope } = extractWWWAuthenticateParams(response)
    const lacksScope = error === 'insufficient_scope'
    if (response.status === 403 && !lacksScope) return response
    await response.body?.cancel()
    if (grant && lacksScope) {
      const wantedScope = joinScopes(signInState(home, server)?.wantedScope, scope) ?? ''
      await amendSecret(home, name, { wantedScope })
    } else if (grant && (init.method === 'POST' || !wasAccepted) && !signInState(home, server)?.isExpired) {
      // Not for the optional event stream, which some servers refuse to everyone.
      await amendSecret(home, name, { endsAt: Date.now() })
    }
    const hint = `Run \`plugboard mcp login ${server.id}\`.`
    const remedy = { action: 'sign-in' } as const
    if (lacksScope) throw new ScopeNeeded(remedy, 'It needs a sign-in with more permissions.', hint)
    throw new SetupNeeded(remedy, grant ? SIGN_IN_EXPIRED : 'It needs you to sign in.', hint)
  }
}
