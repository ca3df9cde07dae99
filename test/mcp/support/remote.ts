import { createHash, randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { createServer } from 'node:http'
import { text } from 'node:stream/consumers'

/** Serves `handle(request, reply)` on loopback. It needs no test runner, and keeps no process alive. */
export async function listen(handle) {
  const server = createServer(async (request, response) => {
    const reply = (status, body?, headers = {}) =>
      response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body))
    const { method, headers } = request
    handle({ method, headers, url: new URL(request.url, origin), body: await text(request), response }, reply)
  })
  await once(server.listen(0, '127.0.0.1').unref(), 'listening')
  const origin = `http://127.0.0.1:${server.address().port}`
  const close = () => server.close().closeAllConnections()
  return { origin, close }
}

/** A streamable HTTP server with sessions. `intercept` answers first, where it returns anything. */
export async function remoteServer(intercept?) {
  const sessions = new Set()
  const requests = []
  const { origin, close } = await listen((request, reply) => {
    requests.push(request)
    if (intercept?.(request, reply)) return
    if (request.method !== 'POST') return reply(405)
    const { id, method, params } = JSON.parse(request.body)
    const answer = (result, headers?) => reply(200, { jsonrpc: '2.0', id, result }, headers)
    if (method === 'initialize') {
      const session = randomUUID()
      sessions.add(session)
      const serverInfo = { name: 'remote', version: '1' }
      return answer(
        { protocolVersion: '2025-06-18', capabilities: { tools: {} }, serverInfo },
        { 'mcp-session-id': session },
      )
    }
    if (!sessions.has(request.headers['mcp-session-id'])) return reply(404)
    if (id === undefined) return reply(202)
    if (method === 'tools/list') return answer({ tools: [{ name: 'echo', inputSchema: { type: 'object' } }] })
    answer({ content: [{ type: 'text', text: JSON.stringify(params?.arguments) }] })
  })
  return { url: `${origin}/mcp`, origin, sessions, requests, close }
}

/** An authorisation server that demands PKCE and whose refresh tokens are good for one use. */
export async function issuer(metadata = {}) {
  const state = {
    accessTokens: new Map(),
    refreshTokens: new Map(),
    refreshes: 0,
    revoked: [],
    isDown: false,
    expiresIn: 3600,
    visits: [],
    tokenRequests: [],
    /** May change any answer, or hold it back. */
    rewrite: (_path, status, body) => [status, body],
  }
  const issue = (scope) => {
    const [access_token, refresh_token] = [`access-${randomUUID()}`, `refresh-${randomUUID()}`]
    state.accessTokens.set(access_token, scope)
    state.refreshTokens.set(refresh_token, scope)
    return { access_token, refresh_token, token_type: 'Bearer', expires_in: state.expiresIn }
  }
  const { origin } = await listen(({ url, body, response }, replyNow) => {
    const form = new URLSearchParams(body)
    if (url.pathname === '/token') state.tokenRequests.push(Object.fromEntries(form))
    const reply = async (usualStatus, usual?, headers?) => {
      const [status, answer] = await state.rewrite(url.pathname, usualStatus, usual)
      return typeof answer === 'string'
        ? response.writeHead(status).end(answer)
        : replyNow(status, answer, headers)
    }
    if (state.isDown) return reply(503)
    switch (url.pathname) {
      case '/.well-known/oauth-authorization-server':
        return reply(200, {
          issuer: origin,
          authorization_endpoint: `${origin}/authorize`,
          token_endpoint: `${origin}/token`,
          registration_endpoint: `${origin}/register`,
          revocation_endpoint: `${origin}/revoke`,
          response_types_supported: ['code'],
          ...metadata,
        })
      case '/register':
        return reply(201, { ...JSON.parse(body), client_id: 'registered' })
      case '/authorize': {
        const query = Object.fromEntries(url.searchParams)
        const code = state.visits.push(query) - 1
        return reply(302, undefined, { location: `${query.redirect_uri}?code=${code}&state=${query.state}` })
      }
      case '/revoke':
        state.revoked.push(form.get('token'))
        return reply(200)
      case '/token': {
        if (form.get('grant_type') === 'refresh_token') {
          state.refreshes++
          const scope = state.refreshTokens.get(form.get('refresh_token'))
          return state.refreshTokens.delete(form.get('refresh_token'))
            ? reply(200, issue(scope))
            : reply(400, { error: 'invalid_grant' })
        }
        const { code_challenge, scope } = state.visits[form.get('code')]
        const isProven =
          createHash('sha256').update(form.get('code_verifier')).digest('base64url') === code_challenge
        return isProven ? reply(200, issue(scope)) : reply(400, { error: 'invalid_grant' })
      }
      default:
        return reply(404)
    }
  })
  return Object.assign(state, { origin })
}

/** A server that takes only the issuer's tokens, and wants the `write` scope for the tool `write`. */
export async function protectedServer(authority, resource?) {
  const server = await remoteServer(({ url, headers, body }, reply) => {
    if (url.pathname === '/about')
      return reply(200, { resource: resource ?? server.url, authorization_servers: [authority.origin] })
    const scope = authority.accessTokens.get(headers.authorization?.replace('Bearer ', ''))
    if (!scope)
      return reply(
        401,
        {},
        { 'www-authenticate': `Bearer resource_metadata="${server.origin}/about", scope="read"` },
      )
    if (body.includes('"name":"write"') && !scope.includes('write')) {
      return reply(403, {}, { 'www-authenticate': 'Bearer error="insufficient_scope", scope="write"' })
    }
  })
  return server
}

/** Stands in for the user's browser. */
export const browse = async (url) => void (await (await fetch(url)).text())
