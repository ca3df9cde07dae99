import type { JsonObject } from '../../base'
import type { OAuthSettings } from '../model'
import { defined, objectOf, textOf, textsOf } from '../values'

/** From Claude's and Codex's `oauth`, or Cursor's `auth`. */
export function readOAuth(entry: JsonObject): OAuthSettings | undefined {
  const oauth = { ...objectOf(entry.auth), ...objectOf(entry.oauth) }
  const settings = defined({
    clientId: textOf(oauth.clientId ?? oauth.client_id ?? oauth.CLIENT_ID),
    clientSecret: textOf(oauth.clientSecret ?? oauth.client_secret ?? oauth.CLIENT_SECRET),
    callbackPort: Number(textOf(oauth.callbackPort ?? oauth.callback_port)) || undefined,
    scope: textsOf(oauth.scopes ?? oauth.scope ?? entry.scopes).join(' ') || undefined,
    resource: textOf(entry.oauth_resource ?? oauth.resource),
    metadataUrl: textOf(oauth.authServerMetadataUrl ?? oauth.metadataUrl),
  })
  return Object.keys(settings).length > 0 ? settings : undefined
}
