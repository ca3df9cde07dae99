import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { statSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test, vi } from 'vitest'
import { setServer } from '../../src/main/services/mcp/edit'
import { probeServers } from '../../src/main/services/mcp/probe'
import { signIn, signOut } from '../../src/main/services/mcp/sign-in'
import { readSetup } from '../../src/main/settings/read-setup'
import { CLI } from '../support/environment'
import { sandbox } from '../support/sandbox'
import { browse, issuer, listen, protectedServer, remoteServer } from './support/remote'
import { allText, openPool } from './support/servers'

async function setUp({ metadata = {}, resource = undefined, entry = {} } = {}) {
  const authority = await issuer(metadata)
  const remote = await protectedServer(authority, resource)
  const machine = openPool()
  await setServer(machine.home, 'docs', { url: remote.url, ...entry })
  const server = () => readSetup(machine.home).mcpServers[0]
  return {
    ...machine,
    authority,
    remote,
    server,
    login: (openUrl = browse) => signIn(machine.home, 'docs', openUrl),
  }
}

describe('signing in', () => {
  test('takes a server from Needs setup to Works, and keeps the tokens in one private file', async () => {
    const { home, login, authority, remote } = await setUp()
    expect(await probeServers(home)).toMatchObject([
      { ok: false, status: 'needs-setup', remedy: { action: 'sign-in' } },
    ])
    const result = await login()
    expect(result.server).toMatchObject({ status: 'works', signedIn: 'file', tools: ['docs__echo'] })
    expect(result.storageNote).toContain(join(home.dir, 'secrets.json'))
    expect(authority.visits).toMatchObject([
      { scope: 'read', resource: remote.url, code_challenge_method: 'S256' },
    ])
    expect(statSync(join(home.dir, 'secrets.json')).mode & 0o777).toBe(0o600)
    expect(JSON.stringify(result) + allText(home.dir, 'secrets.json')).not.toMatch(/(access|refresh)-\w{8}/)
  })

  test('ignores a callback without its state', async () => {
    const { login } = await setUp()
    const { server } = await login(async (url) => {
      const callback = new URL(url).searchParams.get('redirect_uri')
      expect((await fetch(`${callback}?code=other&state=wrong`)).status).toBe(400)
      await browse(url)
    })
    expect(server.ok).toBe(true)
  })

  test.each([
    ['error=access_denied', 'The sign-in was refused: access_denied'],
    ['code=0&iss=https://other.test', 'did not come from'],
  ])('fails when the callback says %s', async (query, message) => {
    const answer = (url) => {
      const { redirect_uri, state } = Object.fromEntries(new URL(url).searchParams)
      return browse(`${redirect_uri}?${query}&state=${state}`)
    }
    await expect((await setUp()).login(answer)).rejects.toThrow(message)
  })

  test.each([
    [{ metadata: { authorization_endpoint: 'file:///tmp/page' } }, 'insecure-sign-in'],
    [{ metadata: { issuer: 'https://other.test' } }, 'sign-in-mismatch'],
    [{ resource: 'https://other.test/mcp' }, 'sign-in-mismatch'],
    [{ metadata: { registration_endpoint: undefined } }, 'needs-client-id'],
    [{ entry: { headers: { Authorization: 'Bearer mine' } } }, 'no-sign-in'],
  ])('opens no browser for %j', async (options, code) => {
    const openUrl = vi.fn()
    await expect((await setUp(options)).login(openUrl)).rejects.toMatchObject({ code })
    expect(openUrl).not.toHaveBeenCalled()
  })

  test("uses the entry's own client, port and scope", async () => {
    const holder = await listen(() => {})
    const callbackPort = Number(new URL(holder.origin).port)
    const { login, authority } = await setUp({
      entry: { oauth: { clientId: 'mine', callbackPort, scopes: 'all' } },
    })
    await expect(login()).rejects.toMatchObject({ code: 'port-in-use' })
    holder.close()
    await login()
    expect(authority.visits).toMatchObject([
      { client_id: 'mine', scope: 'all', redirect_uri: `http://localhost:${callbackPort}/callback` },
    ])
  })

  test('can be cancelled', async () => {
    const { home } = await setUp()
    const abort = new AbortController()
    await expect(signIn(home, 'docs', () => abort.abort(), { signal: abort.signal })).rejects.toMatchObject({
      name: 'AbortError',
    })
  })

  test('again asks for a scope that the server has wanted since', async () => {
    const { login, call, ask, json, server, authority, remote } = await setUp()
    await login()
    await expect(call(server(), 'write')).rejects.toThrow('more permissions')
    expect((await json('mcp', 'list')).servers).toMatchObject([
      {
        signedIn: 'file',
        reason: expect.stringContaining('permissions: write'),
        remedy: { action: 'sign-in' },
      },
    ])
    authority.accessTokens.clear()
    await ask(server(), 'echo')
    expect(authority.tokenRequests.at(-1)).toMatchObject({ scope: 'read', resource: remote.url })
    expect((await login()).server.status).toBe('works')
    expect(authority.visits[1].scope).toBe('read write')
    expect(await ask(server(), 'write', { a: 1 })).toEqual({ a: 1 })
  })

  test('sends the token to no other address that a placeholder comes to stand for', async () => {
    const { login, remote, home } = await setUp({ entry: { url: '${DOCS_URL}' } })
    vi.stubEnv('DOCS_URL', remote.url)
    await login()
    const other = await remoteServer()
    vi.stubEnv('DOCS_URL', other.url)
    expect(await probeServers(home)).toMatchObject([{ ok: true }])
    expect(other.requests.filter(({ headers }) => headers.authorization)).toEqual([])
  })
})

describe('an expired token', () => {
  test('is refreshed once for calls that come together, from several processes', async () => {
    const { login, ask, json, server, authority } = await setUp()
    await login()
    const docs = server()
    await ask(docs, 'echo')
    authority.accessTokens.clear()
    const elsewhere = [1, 2, 3].map(() => json('mcp', 'probe'))
    const here = [1, 2, 3].map((n) => ask(docs, 'echo', { n }))
    expect(await Promise.all(here)).toEqual([{ n: 1 }, { n: 2 }, { n: 3 }])
    await Promise.all(elsewhere)
    expect(authority.refreshes).toBe(1)

    authority.accessTokens.clear()
    await Promise.all([1, 2, 3].map(() => json('mcp', 'probe')))
    await ask(docs, 'echo')
    expect(authority.refreshes).toBe(2)
  })

  test('is refreshed before the server has to refuse it', async () => {
    const { login, authority, remote } = await setUp({ entry: { type: 'http' } })
    authority.expiresIn = 0.0001
    await login()
    const [firstToken] = authority.accessTokens.keys()
    expect(remote.requests.map(({ headers }) => headers.authorization)).not.toContain(`Bearer ${firstToken}`)
  })

  test('is not erased while the issuer is down', async () => {
    const { login, call, ask, server, authority } = await setUp()
    await login()
    await ask(server(), 'echo')
    authority.accessTokens.clear()
    authority.isDown = true
    await expect(call(server(), 'echo')).rejects.toMatchObject({ code: 'refresh-failed' })
    authority.isDown = false
    expect(await ask(server(), 'echo', { a: 1 })).toEqual({ a: 1 })
  })

  test('that the issuer will not refresh asks for a new sign-in', async () => {
    const { login, call, ask, server, authority, json } = await setUp()
    await login()
    await ask(server(), 'echo')
    authority.accessTokens.clear()
    authority.refreshTokens.clear()
    await expect(call(server(), 'echo')).rejects.toMatchObject({
      message: 'Its sign-in has expired.',
      hint: 'Run `plugboard mcp login docs`.',
    })
    const [listed] = (await json('mcp', 'list')).servers
    expect(listed).toMatchObject({
      status: 'needs-setup',
      remedy: { action: 'sign-in' },
      toolCount: 1,
      signInExpired: true,
    })
    expect(listed.signedIn).toBeUndefined()
  })

  test('is refreshed for good even if whoever asked is killed meanwhile', async () => {
    const { login, json, authority, env } = await setUp()
    await login()
    authority.accessTokens.clear()
    const probe = spawn(process.execPath, [CLI, 'mcp', 'probe'], { env, stdio: 'ignore' })
    const exited = once(probe, 'exit')
    authority.rewrite = async (_, ...answer) => (probe.kill('SIGKILL'), await exited, answer)
    await exited
    expect((await json('mcp', 'probe')).servers).toMatchObject([{ ok: true }])
    expect(authority.refreshes).toBe(1)
  })

  test('is refreshed by an issuer that will not hear the scope again', async () => {
    const { login, ask, server, authority } = await setUp()
    await login()
    authority.accessTokens.clear()
    const [[token, scope]] = authority.refreshTokens
    authority.rewrite = (_, ...answer) =>
      authority.tokenRequests.at(-1).scope
        ? (authority.refreshTokens.set(token, scope), [400, { error: 'invalid_request' }])
        : answer
    expect(await ask(server(), 'echo', { a: 1 })).toEqual({ a: 1 })
  })
})

test('signing out revokes and deletes the tokens, and ends their use by a running server', async () => {
  const { login, call, server, authority, home } = await setUp()
  await login()
  await call(server(), 'echo')
  expect(await signOut(home, 'docs')).toMatchObject({
    status: 'needs-setup',
    remedy: { action: 'sign-in' },
    signedIn: undefined,
  })
  expect(authority.revoked).toEqual([...authority.refreshTokens.keys()])
  expect(allText(home.dir)).not.toContain('refresh-')
  await expect(call(server(), 'echo')).rejects.toMatchObject({ code: 'sign-in-needed' })
})

test('plugins that declare one address share a sign-in, which goes with the last of them', async () => {
  const { url } = await protectedServer(await issuer())
  const { json, folder, home } = sandbox()
  for (const name of ['one', 'two']) {
    await json(
      'plugins',
      'install',
      folder(name, { '.mcp.json': { mcpServers: { docs: { url } } } }),
      '--yes',
    )
  }
  await signIn(home, 'docs', browse)
  await json('plugins', 'uninstall', 'one', '--purge')
  expect((await json('mcp', 'probe')).servers).toMatchObject([{ id: 'two/docs', ok: true }])
  await json('plugins', 'uninstall', 'two', '--purge')
  expect(allText(home.dir)).not.toContain('refresh-')
})

test("a sign-in goes with the user's own server", async () => {
  const { login, json, home } = await setUp()
  await login()
  await json('mcp', 'unset', 'docs')
  expect(allText(home.dir)).not.toContain('refresh-')
})

const METADATA = '/.well-known/oauth-authorization-server'

describe('a sloppy issuer', () => {
  test.each([
    [
      'nulls in its metadata',
      METADATA,
      (body) => ({ ...body, scopes_supported: null, jwks_uri: '', response_types_supported: undefined }),
    ],
    [
      'a bare, numeric client id',
      '/register',
      () => ({ client_id: 7, client_secret: null, logo_uri: 'none' }),
    ],
    [
      'odd fields beside its token',
      '/token',
      (body) => ({ ...body, token_type: undefined, expires_in: '3600', scope: ['read'], id_token: null }),
    ],
    ['a form for an answer', '/token', (body) => String(new URLSearchParams(body))],
    ['a web page for metadata', METADATA, () => '<!doctype html>'],
  ])('signs in and refreshes with %s', async (_, at, change) => {
    const { login, ask, server, authority } = await setUp()
    authority.rewrite = (path, status, body) => [status, path === at ? change(body) : body]
    await login()
    authority.accessTokens.clear()
    expect(await ask(server(), 'echo', { a: 1 })).toEqual({ a: 1 })
  })

  test.each([
    [
      '/token',
      200,
      { error: 'bad_code', error_description: 'Too late.' },
      'gave no token (bad_code: Too late).',
    ],
    ['/token', 200, { token: 'elsewhere' }, 'gave no token.'],
    ['/register', 403, '<h1>Forbidden</h1>', 'gave no client id (HTTP 403).'],
  ])('is quoted plainly where %s answers %i %j', async (at, status, body, message) => {
    const { login, authority } = await setUp()
    authority.rewrite = (path, ...usual) => (path === at ? [status, body] : usual)
    await expect(login()).rejects.toThrow(`The sign-in service ${message}`)
  })
})

test("changing the time limit of a plugin's server keeps it the plugin's, and signed in", async () => {
  const { url } = await protectedServer(await issuer())
  const { json, folder, home } = sandbox()
  await json('plugins', 'install', folder('kit', { '.mcp.json': { mcpServers: { docs: { url } } } }), '--yes')
  await signIn(home, 'docs', browse)
  await json('config', 'set', 'mcp.servers.docs.requestTimeoutMs', '90000')
  expect((await json('mcp', 'probe')).servers).toMatchObject([
    { layer: 'bundle', ok: true, signedIn: 'file' },
  ])
})
