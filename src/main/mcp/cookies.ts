import type { CookieJar } from 'tough-cookie'

type Send = (url: string | URL, init: RequestInit) => Promise<Response>

/** Sends back the cookies that a server sets, after the entry's `own`. Load balancers tie a session to one. */
export function withCookies(send: Send, own?: string): Send {
  let jar: Promise<CookieJar> | undefined
  return async (url, init) => {
    const headers = new Headers(init.headers)
    const kept = await (await jar)?.getCookieString(String(url))
    if (kept) headers.set('cookie', own ? `${own}; ${kept}` : kept)
    const response = await send(url, { ...init, headers })
    for (const cookie of response.headers.getSetCookie()) {
      jar ??= import('tough-cookie').then(({ CookieJar }) => new CookieJar(undefined, { looseMode: true }))
      await (await jar).setCookie(cookie, String(url), { ignoreError: true })
    }
    return response
  }
}
