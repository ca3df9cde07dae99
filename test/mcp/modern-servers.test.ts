import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { describe, expect, onTestFinished, test } from 'vitest'
import { configure, journalOf } from '../gateway/servers'
import { connectAgent } from '../support/agent'
import { ERAS } from '../support/gateway'
import { sandbox } from '../support/sandbox'
import { remoteServer } from './support/remote'
import { openPool, userServer } from './support/servers'

const SERVER = join(import.meta.dirname, 'support/modern-server.js')
const local = (...args) => ({ command: process.execPath, args: [SERVER, 'stdio', ...args] })

async function remote() {
  const child = spawn(process.execPath, [SERVER, 'http'])
  onTestFinished(() => void child.kill())
  return { url: `http://127.0.0.1:${await once(child.stdout, 'data')}/mcp` }
}

describe.each([
  ['stdio', local],
  ['HTTP', remote],
])('a server that speaks only 2026-07-28 over %s', (_, start) => {
  test.each(ERAS)('serves a %s agent, asks it questions and tells it of new tools', async (era) => {
    const machine = sandbox()
    configure(machine, { m: await start() })
    await machine.json('mcp', 'probe')
    const answers = { 'elicitation/create': () => ({ action: 'accept', content: { name: 'Ada' } }) }
    const { client, call, text, toolNames } = await connectAgent(machine, { era, answers })

    expect(client.getInstructions()).toContain('Be brief.')
    expect(await toolNames()).toEqual(['m__greet', 'm__grow', 'm__primes', 'm__where'])
    expect(await text('m__where', { region: 'eu' })).toBe('eu')
    expect(await text('m__greet')).toBe('Hello, Ada')
    expect((await call('m__primes')).structuredContent).toEqual(
      era === 'modern' ? [2, 3] : { result: [2, 3] },
    )
    await text('m__grow')
    await expect.poll(toolNames).toContain('m__later')
  })
})

test('the era is remembered, so that such a server is started twice only once', async () => {
  const machine = sandbox()
  const journal = journalOf(machine)
  for (const starts of [2, 3]) {
    await openPool({}, machine).pool.list(userServer(local(journal.file)))
    expect(journal.pids()).toHaveLength(starts)
  }
})

test('its odd tools and newer kinds of content pass unchecked', async () => {
  const results = {
    'server/discover': { supportedVersions: ['2026-07-28'], capabilities: { tools: {} } },
    'tools/list': { tools: [{ name: 'odd', inputSchema: 7 }] },
    'tools/call': { content: [{ type: 'hologram' }] },
  }
  const { url } = await remoteServer(({ body }, reply) => {
    const { id, method } = JSON.parse(body)
    const error = { code: -32601, message: 'Method not found' }
    return results[method]
      ? reply(200, { jsonrpc: '2.0', id, result: results[method] })
      : reply(404, { jsonrpc: '2.0', id, error })
  })
  const { pool, call } = openPool()
  const server = userServer({ url, type: 'http' })
  expect((await pool.list(server)).tools).toEqual(results['tools/list'].tools)
  expect(await call(server, 'odd')).toEqual(results['tools/call'])
})
