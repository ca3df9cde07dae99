import { PlugboardError, splitUserInfo } from '../base'
import { variablesOf, type OAuthSettings, type RemoteServer } from '../bundles'
import { isAsPublished, type Effective } from '../settings'
import { UNREAD, type LaunchContext } from './look-up'
import { secretParts, secretsOfSetting, urlSecrets } from './secret-parts'
import { valuesFor, valuesNeeded } from './values'

export interface RemoteLaunch {
  /** Without user info, which has become an Authorization header. */
  url: string
  /** Names are in lower case. */
  headers: Record<string, string>
  oauth: OAuthSettings
  /** To be hidden wherever the server's words are shown. */
  secrets: string[]
}

const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/
const HEADER_VALUE = /^[\t -~\x80-\xff]*$/

export async function resolveRemote(
  server: Effective<RemoteServer>,
  context: LaunchContext,
): Promise<RemoteLaunch> {
  const { spec } = server
  const values = await valuesFor(server, context)
  const fill = (text = ''): string => (spec.strictPlaceholders ? text : values.fill(text)).trim()

  const declared = Object.fromEntries(
    Object.entries(spec.headers)
      .map(([name, value]) => checkHeader(server, name, fill(value)))
      // An optional token that is not set leaves only its scheme behind.
      .filter(([, value]) => !/^(bearer)?$/i.test(value)),
  )
  const oauth = {
    ...spec.oauth,
    clientId: fill(spec.oauth?.clientId) || undefined,
    clientSecret: fill(spec.oauth?.clientSecret) || undefined,
  }
  const written = fill(spec.url)
  if (written.includes(UNREAD)) return { url: written, headers: declared, oauth, secrets: [] }

  const { address, headers: credentials } = splitUserInfo(parseUrl(server, written))
  const headers = { ...credentials, ...declared }
  const published = isAsPublished(server) ? [spec.url, ...Object.values(spec.headers)] : []
  const secrets = [
    ...values.secrets,
    ...urlSecrets(written),
    headers.authorization ?? '',
    ...[['url', written] as const, ...Object.entries(headers)]
      .flatMap(([name, value]) => secretsOfSetting(name, value))
      .filter((secret) => !published.some((text) => text.includes(secret))),
    oauth.clientSecret ?? '',
  ]
  return { url: address, headers, oauth, secrets: secretParts(secrets) }
}

function parseUrl(server: Effective<RemoteServer>, text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined
  if (url?.protocol === 'http:' || url?.protocol === 'https:') return url
  if (!server.spec.url) {
    const command = `plugboard mcp set ${server.spec.name} '{"url": "…"}'`
    throw new PlugboardError(
      'needs-setup',
      `Its URL is empty, left for you to fill in: add a server of your own called ${server.spec.name}.`,
      { hint: `Run \`${command}\`.` },
    )
  }
  const keys = keysIn(server, 'URL')
  if (keys.length === 0) throw new PlugboardError('invalid-url', 'Its URL is not an http or https address.')
  if (!text) throw valuesNeeded(server, keys)
  throw valuesNeeded(server, keys, `The value of ${keys.join(', ')} gives no http or https address.`)
}

function checkHeader(server: Effective<RemoteServer>, name: string, value: string): [string, string] {
  if (!HEADER_NAME.test(name))
    throw new PlugboardError('invalid-header', `"${name}" cannot be a header's name.`)
  if (value.includes(UNREAD) || HEADER_VALUE.test(value)) return [name.toLowerCase(), value]
  const message = `Its ${name} header holds a line break or a character that HTTP cannot carry.`
  const keys = keysIn(server, `${name} header`)
  throw keys.length > 0 ? valuesNeeded(server, keys, message) : new PlugboardError('invalid-header', message)
}

function keysIn({ spec }: Effective<RemoteServer>, place: string): string[] {
  return variablesOf(spec).flatMap(({ field, placeholder }) => (field === place ? placeholder.key : []))
}
