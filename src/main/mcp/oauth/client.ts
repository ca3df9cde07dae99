import type { OAuthClientInformationMixed } from '@modelcontextprotocol/sdk/shared/auth.js'
import { PlugboardError } from '../../base'
import type { OAuthSettings } from '../../bundles'
import type { Home } from '../../store'
import type { Discovery } from './discover'
import { askIssuer, describeRefusal, textIn } from './issuer-fetch'

const REGISTER_BY_HAND = 'Register one there, and give the entry `oauth.clientId` and `oauth.callbackPort`.'

/** The entry's own client, or else one registered now, since the callback's port is new each time. */
export async function clientFor(
  home: Home,
  { clientId, clientSecret }: OAuthSettings,
  { issuer, metadata, scope }: Discovery,
  redirectUrl: string,
  signal: AbortSignal,
): Promise<OAuthClientInformationMixed> {
  if (clientId) return { client_id: clientId, client_secret: clientSecret }
  if (metadata && !metadata.registration_endpoint) {
    throw new PlugboardError(
      'needs-client-id',
      'Its sign-in service accepts only clients that were registered by hand.',
      { hint: REGISTER_BY_HAND },
    )
  }
  const methods = metadata?.token_endpoint_auth_methods_supported ?? ['none']
  const clientMetadata = {
    client_name: 'Plugboard',
    application_type: 'native',
    redirect_uris: [redirectUrl],
    grant_types: ['authorization_code', 'refresh_token'],
    response_types: ['code'],
    token_endpoint_auth_method: ['none', 'client_secret_basic', 'client_secret_post'].find((method) =>
      methods.includes(method),
    ),
  }
  const answer = await askIssuer(home, metadata?.registration_endpoint ?? new URL('/register', issuer), {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ ...clientMetadata, scope }),
    signal,
  })
  const client_id = answer.ok && textIn(answer.fields.client_id)
  if (!client_id)
    throw new PlugboardError('needs-client-id', describeRefusal(answer, 'client id'), {
      hint: REGISTER_BY_HAND,
    })
  return {
    client_id,
    client_secret: textIn(answer.fields.client_secret),
    token_endpoint_auth_method: textIn(answer.fields.token_endpoint_auth_method),
    redirect_uris: [redirectUrl],
  }
}
