import { expect, onTestFinished, test, vi } from 'vitest'
import { checkReadiness } from '../../src/main/services/readiness'
import { remoteServer } from './support/remote'
import { openPool, userServer } from './support/servers'

const streamable = (url, more = {}) => userServer({ url, type: 'http', ...more })

test('a remote server is not checked until it has answered', async () => {
  const { pool, home } = openPool()
  const server = streamable((await remoteServer()).url)
  expect(await checkReadiness(home, [server])).toMatchObject([
    { status: 'needs-setup', reason: expect.stringContaining('not checked yet') },
  ])
  await pool.list(server)
  expect(await checkReadiness(home, [server])).toEqual([{ status: 'works' }])
})

test('with no transport named, a 405 to GET leads to streamable HTTP, which is remembered', async () => {
  const remote = await remoteServer()
  const first = openPool()
  expect(await first.ask(userServer({ url: remote.url }), 'echo', { a: 1 })).toEqual({ a: 1 })
  expect(remote.requests[0].method).toBe('GET')
  await first.pool.close()

  remote.requests.length = 0
  await openPool({}, first).pool.list(userServer({ url: remote.url }))
  expect(remote.requests[0].method).toBe('POST')
})

test('with no transport named, a stream that stays silent also leads to streamable HTTP', async () => {
  const remote = await remoteServer(({ method, response }) => {
    if (method === 'GET')
      return response.writeHead(200, { 'content-type': 'text/event-stream' }).write(': hello\n\n') || true
  })
  expect(await openPool().ask(userServer({ url: remote.url }), 'echo', { a: 1 })).toEqual({ a: 1 })
})

test('a transport that is named is not second-guessed', async () => {
  const { url } = await remoteServer()
  await expect(openPool().pool.list(userServer({ url, transport: 'sse' }))).rejects.toMatchObject({
    message: 'The server answered HTTP 405.',
    hint: 'Check its `url` and `transport`.',
  })
})

test('calls on a session that the server has forgotten are sent again on one new session', async () => {
  const remote = await remoteServer()
  const { ask } = openPool()
  const server = streamable(remote.url)
  await ask(server, 'echo')
  remote.sessions.clear()
  expect(await Promise.all([1, 2, 3].map((n) => ask(server, 'echo', { n })))).toEqual([
    { n: 1 },
    { n: 2 },
    { n: 3 },
  ])
  expect(remote.sessions.size).toBe(1)
})

test('a call that the server failed is not sent again', async () => {
  const remote = await remoteServer(({ body }, reply) => body.includes('tools/call') && reply(500, 'boom'))
  await expect(openPool().call(streamable(remote.url), 'echo')).rejects.toThrow('HTTP 500: "boom"')
  expect(remote.requests.filter(({ body }) => body.includes('tools/call'))).toHaveLength(1)
})

test('a call fails at once when the server dies in mid-answer', async () => {
  const remote = await remoteServer(({ body, response }) => {
    if (!body.includes('tools/call')) return
    response
      .writeHead(200, { 'content-type': 'text/event-stream' })
      .write(': working\n\n', () => setTimeout(remote.close, 100))
    return true
  })
  await expect(openPool().call(streamable(remote.url), 'echo')).rejects.toMatchObject({
    code: 'disconnected',
  })
})

test('an answer that never ends is cut off at the size limit', async () => {
  const remote = await remoteServer(({ body, response }) => {
    if (!body.includes('tools/call')) return
    const megabyte = Buffer.alloc(2 ** 20, ' ')
    const pour = (error?) => error || response.write(megabyte, pour)
    response.writeHead(200, { 'content-type': 'application/json' }).write('{', pour)
    return true
  })
  await expect(openPool().call(streamable(remote.url), 'echo')).rejects.toMatchObject({ code: 'too-large' })
})

test('a server that is down says so, and no longer claims to work', async () => {
  const remote = await remoteServer()
  remote.close()
  const { pool, home } = openPool()
  const server = userServer({ url: remote.url })
  await expect(pool.list(server)).rejects.toThrow('could not be reached (ECONNREFUSED)')
  expect(await checkReadiness(home, [server])).toMatchObject([
    { status: 'needs-setup', remedy: { action: 'probe' } },
  ])
})

test('user info becomes basic authentication, and an empty optional header is not sent', async () => {
  const remote = await remoteServer()
  const url = remote.url.replace('//', '//me:p%40ss@')
  await openPool().pool.list(
    streamable(url, { headers: { 'X-Team': '${TEAM:-red}', 'X-Key': 'Bearer ${KEY:-}' } }),
  )
  const { headers } = remote.requests[0]
  expect(headers).toMatchObject({ authorization: `Basic ${btoa('me:p@ss')}`, 'x-team': 'red' })
  expect(headers).not.toHaveProperty('x-key')
})

test('headers do not follow a redirect to another origin', async () => {
  const elsewhere = await remoteServer()
  const remote = await remoteServer((_, reply) => reply(307, undefined, { location: elsewhere.url }))
  await expect(
    openPool().pool.list(streamable(remote.url, { headers: { 'X-Key': 'secret' } })),
  ).rejects.toThrow(/redirect/i)
  expect(elsewhere.requests).toEqual([])
})

test('an unset variable puts nothing on the wire', async () => {
  const remote = await remoteServer()
  const listing = openPool().pool.list(
    streamable(remote.url, { headers: { Authorization: 'Bearer ${NOT_SET}' } }),
  )
  await expect(listing).rejects.toMatchObject({ code: 'needs-setup', remedy: { keys: ['NOT_SET'] } })
  expect(remote.requests).toEqual([])
})

test.each([
  ['text/html', '<html>Sign in</html>', 'text/html'],
  ['application/json', '{oops', 'malformed'],
  ['application/json', '{"status": "ok"}', 'malformed'],
])('an answer in %s such as %s is reported as not MCP', async (type, body, cause) => {
  const { url } = await remoteServer(({ response }) =>
    response.writeHead(200, { 'content-type': type }).end(body),
  )
  await expect(openPool().pool.list(streamable(url))).rejects.toMatchObject({
    message: expect.stringMatching(`^The server did not answer in MCP. .*${cause}`),
    hint: expect.stringContaining('`url`'),
  })
})

test.each([
  ['initialize', {}, 30_000],
  ['initialize', { connectionTimeoutMs: 45_000 }, 45_000],
  ['tools/call', {}, 60_000],
  ['tools/call', { requestTimeoutMs: 600_000 }, 600_000],
])('an unanswered %s with %j is given up on after %i ms', async (method, limits, limitMs) => {
  let onAsked
  const asked = new Promise((resolve) => (onAsked = resolve))
  const { url } = await remoteServer(({ body }) => body.includes(`"${method}"`) && (onAsked() ?? true))
  const { call } = openPool()
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] })
  onTestFinished(() => void vi.useRealTimers())
  const failure = call(streamable(url, limits), 'echo').catch((error) => error.message)
  await asked
  await vi.advanceTimersByTimeAsync(limitMs)
  vi.useRealTimers()
  expect(await failure).toContain(`within ${limitMs / 1000} s`)
})
