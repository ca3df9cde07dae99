import { setTimeout as sleep } from 'node:timers/promises'
import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'
import { Agent, getGlobalDispatcher, setGlobalDispatcher } from 'undici'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { fetchAsUser } from '../../src/main/environment/fetch'
import { timeLimit } from '../../src/main/base/deadline'
import { notLoopback, proxyTo } from '../support/proxy'
import { sandbox } from '../support/sandbox'
import { issuer, listen, protectedServer, remoteServer } from './support/remote'

async function behindProxy(remote, variables) {
  const proxy = await proxyTo(remote.origin)
  const machine = sandbox(variables(proxy.url))
  const set = (url) => machine.json('mcp', 'set', 'far', JSON.stringify({ url, type: 'http' }))
  return { ...machine, proxy, set }
}

describe("the user's proxy", () => {
  test('carries calls, and gets its own credentials', async () => {
    const remote = await remoteServer()
    const { set, json, proxy } = await behindProxy(remote, (url) => ({
      HTTP_PROXY: url.replace('//', '//me:word@'),
    }))
    await set(notLoopback(remote.url))
    expect((await json('mcp', 'call', 'far__echo', '{"a": 1}')).content[0].text).toBe('{"a":1}')
    expect(proxy.tunnels[0].headers['proxy-authorization']).toBe(`Basic ${btoa('me:word')}`)
  })

  test('is asked for a tunnel to an https server, also where only the login shell names it', async () => {
    const remote = await remoteServer()
    const { set, failure, proxy, folder } = await behindProxy(remote, () => ({}))
    folder('home', { '.profile': `export https_proxy=${new URL(proxy.url).host}` })
    await set(notLoopback(remote.url).replace('http:', 'https:'))
    // The server behind the tunnel speaks no TLS.
    expect(await failure('mcp', 'probe')).toMatchObject({ hint: 'Check its URL and your proxy.' })
    expect(proxy.tunnels).not.toEqual([])
  })

  test('carries a sign-in', async () => {
    const remote = await protectedServer(await issuer(), 'http://127.0.0.1/another')
    const { set, failure, proxy } = await behindProxy(remote, (url) => ({ HTTP_PROXY: url }))
    await set(notLoopback(remote.url))
    expect((await failure('mcp', 'login', 'far', '--no-browser')).code).toBe('sign-in-mismatch')
    expect(proxy.tunnels).not.toEqual([])
  })

  test('is never used for loopback', async () => {
    const { origin } = await listen((_, reply) => reply(200, 'direct'))
    const proxy = await proxyTo(origin)
    vi.stubEnv('HTTP_PROXY', proxy.url)
    expect(await (await fetchAsUser(sandbox().home, origin)).json()).toBe('direct')
    expect(proxy.tunnels).toEqual([])
  })

  test('is not used for what NO_PROXY names', async () => {
    const { origin } = await listen((_, reply) => reply(200, 'direct'))
    const proxy = await proxyTo(origin)
    // A machine without IPv6 cannot reach that spelling directly.
    vi.stubEnv('HTTP_PROXY', proxy.url).stubEnv('NO_PROXY', '*')
    await fetchAsUser(sandbox().home, notLoopback(origin)).catch(() => {})
    expect(proxy.tunnels).toEqual([])
  })
})

test("Node's own time limits end neither a slow answer nor a quiet stream", async () => {
  const usual = getGlobalDispatcher()
  onTestFinished(() => setGlobalDispatcher(usual))
  setGlobalDispatcher(new Agent({ headersTimeout: 1, bodyTimeout: 1 }))
  const { origin } = await listen(async ({ response }) => {
    await sleep(1500)
    response.write('slow, ')
    await sleep(1500)
    response.end('then quiet')
  })
  expect(await (await fetchAsUser(sandbox().home, origin)).text()).toBe('slow, then quiet')
})

test('a time limit that is combined with a signal survives garbage collection', async () => {
  setFlagsFromString('--expose-gc')
  const limit = timeLimit(200, new AbortController().signal)
  await sleep(0)
  runInNewContext('gc')()
  await expect.poll(() => limit.aborted).toBe(true)
})
