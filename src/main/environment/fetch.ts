import type { Dispatcher } from 'undici'
import { isLoopback } from '../base'
import type { Home } from '../store'
import { networkVariables, proxiesOf, type Variables } from './variables'

/** Where Node's own `fetch` keeps its connections. */
const GLOBAL_DISPATCHER = Symbol.for('undici.globalDispatcher.1')

const agents = new Map<string, Dispatcher>()

/**
 * `fetch` with the user's certificates and proxy, which is never used for loopback. It has no time limits of
 * its own: Node's would end a long call, or a quiet event stream, after five minutes.
 */
export function fetchAsUser(home: Home, url: string | URL, init?: RequestInit): Promise<Response> {
  const dispatch: Dispatcher['dispatch'] = (options, handler) => {
    // Asked for each origin, since a redirect may lead from one that needs no settings to one that does.
    agentFor(home, new URL(options.origin!))
      .then((agent) => agent.dispatch({ ...options, headersTimeout: 0, bodyTimeout: 0 }, handler))
      .catch((error: Error) => handler.onError?.(error))
    return true
  }
  return fetch(url, { ...init, dispatcher: { dispatch } } as RequestInit)
}

async function agentFor(home: Home, origin: URL): Promise<Dispatcher> {
  const isLocal = isLoopback(origin)
  const isPlain = origin.protocol === 'http:'
  const variables: Variables = isLocal && isPlain ? {} : await networkVariables(home)
  const proxies = proxiesOf(isLocal ? {} : variables)
  if (isPlain && !proxies.httpProxy) return Reflect.get(globalThis, GLOBAL_DISPATCHER) as Dispatcher

  const [{ EnvHttpProxyAgent }, { createSecureContext }, { certificateFiles, trustedCertificates }] =
    await Promise.all([import('undici'), import('node:tls'), import('./certificates')])
  const files = certificateFiles(variables)
  const key = JSON.stringify([proxies, files])
  if (!agents.has(key)) {
    const tls = { secureContext: createSecureContext({ ca: trustedCertificates(files) }) }
    agents.set(key, new EnvHttpProxyAgent({ ...proxies, connect: tls, requestTls: tls, proxyTls: tls }))
  }
  return agents.get(key)!
}
