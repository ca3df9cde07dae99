import type { Home } from '../store'
import { HIT_MS, loginShellFacts, loginShellValues } from './login-shell'

export type Variables = Record<string, string | undefined>

const PROXY_VARIABLES = ['HTTPS_PROXY', 'HTTP_PROXY', 'ALL_PROXY', 'NO_PROXY']

/** What says how to reach the outside world. */
export const NETWORK_VARIABLES = [
  ...PROXY_VARIABLES.flatMap((name) => [name, name.toLowerCase()]),
  'NODE_EXTRA_CA_CERTS',
  'SSL_CERT_FILE',
  'SSL_CERT_DIR',
  'GIT_SSL_CAINFO',
]

export const CERTIFICATE_HINT = 'If you trust its certificate, name the issuer in NODE_EXTRA_CA_CERTS.'

/** The one source of proxy and certificate settings, for our own connections, git and npm alike. */
export function networkVariables(home: Home): Promise<Record<string, string>> {
  return userVariables(home, new RegExp(`^(${NETWORK_VARIABLES.join('|')}|npm_config_\\w+)$`, 'i'))
}

/** The variables of these names in our environment, else in the login shell's. */
export async function userVariables(
  home: Home,
  names: Pick<RegExp, 'test'>,
): Promise<Record<string, string>> {
  const wanted = (variables: Variables, isWanted: (name: string) => boolean): Record<string, string> =>
    Object.fromEntries(Object.entries(variables).filter(([name]) => isWanted(name)) as [string, string][])
  const ours = wanted(process.env, (name) => names.test(name))
  // Programs read a proxy's name in either case, so the profile's `https_proxy` would beat our `HTTPS_PROXY`.
  const known = new Set(Object.keys(ours).map((name) => name.toUpperCase()))
  const isLacking = (name: string): boolean => names.test(name) && !known.has(name.toUpperCase())
  const lacksSome = (await loginShellFacts(home, HIT_MS)).names.some(isLacking)
  return { ...(lacksSome && wanted(await loginShellValues(home, HIT_MS), isLacking)), ...ours }
}

export function proxiesOf(variables: Variables): Record<'httpProxy' | 'httpsProxy' | 'noProxy', string> {
  const read = (name: string): string => variables[name] || variables[name.toUpperCase()] || ''
  const anyProxy = /^socks/i.test(read('all_proxy')) ? '' : read('all_proxy')
  // As curl has it, a bare `host:port` means http.
  const address = (name: string): string => (read(name) || anyProxy).replace(/^(?!$|\w+:\/\/)/, 'http://')
  return { httpProxy: address('http_proxy'), httpsProxy: address('https_proxy'), noProxy: read('no_proxy') }
}
