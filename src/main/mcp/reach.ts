import { errorCode, isLoopback, PlugboardError } from '../base'
import { CERTIFICATE_HINT, fetchAsUser, networkVariables, proxiesOf } from '../environment'
import type { Home } from '../store'
import { Undelivered } from './failures'

/** Failures before a byte was sent. */
const NEVER_CONNECTED = /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|E(HOST|NET)UNREACH|UND_ERR_CONNECT_TIMEOUT)$/

/** `fetch` through the user's proxy, with the cause of a failure in place of "fetch failed". */
export async function reach(home: Home, url: string | URL, init?: RequestInit): Promise<Response> {
  try {
    return await fetchAsUser(home, url, init)
  } catch (error) {
    init?.signal?.throwIfAborted()
    let cause = error as Error
    while (cause.cause instanceof Error) cause = cause.cause
    const code = errorCode(cause) ?? ''
    const { httpProxy, httpsProxy } = proxiesOf(isLoopback(url) ? {} : await networkVariables(home))
    const Failure = NEVER_CONNECTED.test(code) ? Undelivered : PlugboardError
    const why = code && !code.startsWith('UND_') ? code : cause.message
    throw new Failure('unreachable', `The server could not be reached (${why}).`, {
      hint: /CERT|SIGNATURE/.test(code)
        ? CERTIFICATE_HINT
        : `Check its URL and your ${httpProxy || httpsProxy ? 'proxy' : 'network'}.`,
    })
  }
}
