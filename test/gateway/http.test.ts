import { once } from 'node:events'
import { statSync } from 'node:fs'
import { request } from 'node:http'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { LIMITS } from '../../src/main/base/limits'
import { grantToken } from '../../src/main/gateway/http/tokens'
import { connectAgent } from '../support/agent'
import { writeFiles } from '../support/environment'
import { ERAS, serveHttp } from '../support/gateway'
import { sandbox } from '../support/sandbox'
import { configure, everything, journalOf, stub } from './servers'

async function start(machine, ...args) {
  const gateway = await serveHttp(machine, ...args)
  onTestFinished(gateway.close)
  return gateway
}

const INITIALIZE = {
  method: 'initialize',
  params: { protocolVersion: '2025-11-25', capabilities: {}, clientInfo: { name: 'raw', version: '1' } },
}

async function statusOf(url, headers, message = INITIALIZE) {
  const json = { 'content-type': 'application/json', accept: 'application/json, text/event-stream' }
  const sent = request(url, { method: 'POST', headers: { ...json, ...headers } })
  const [response] = await once(sent.end(JSON.stringify({ jsonrpc: '2.0', id: 1, ...message })), 'response')
  response.resume()
  return response.statusCode
}

test('a request needs the token, a loopback Host and no foreign Origin', async () => {
  const machine = sandbox()
  const { url, token } = await start(machine)
  const authorization = `Bearer ${token}`

  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/mcp$/)
  expect(await statusOf(url, { authorization })).toBe(200)
  expect(await statusOf(url, {})).toBe(401)
  expect(await statusOf(url, { authorization: `${authorization}x` })).toBe(401)
  expect(await statusOf(url, { authorization, host: 'rebound.example' })).toBe(403)
  expect(await statusOf(url, { authorization, origin: 'https://page.example' })).toBe(403)
  expect(await statusOf(url, { authorization, origin: 'null' })).toBe(403)
  expect(
    await statusOf(url, { authorization, 'mcp-session-id': 'forgotten' }, { method: 'tools/list' }),
  ).toBe(404)
  expect(await statusOf(url, { authorization, 'content-length': LIMITS.messageBytes + 1 })).toBe(413)
  expect(statSync(join(machine.home.dir, 'http-tokens.json')).mode & 0o777).toBe(0o600)

  const renewed = await machine.json('gateway', 'token', '--workspace', '.', '--renew')
  expect(await statusOf(url, { authorization })).toBe(401)
  expect(await statusOf(url, { authorization: `Bearer ${renewed.token}` })).toBe(200)
  const { code } = await machine.failure('gateway', 'serve', '--http', '--port', new URL(url).port)
  expect(code).toBe('port-in-use')
})

test.each(ERAS)('a %s client calls, answers a question and hears of changes', async (era) => {
  const machine = sandbox()
  configure(machine, { all: everything })
  const { url, token } = await start(machine)
  const answers = { 'elicitation/create': () => ({ action: 'accept', content: { name: 'By HTTP' } }) }
  const agent = await connectAgent(machine, { era, url, token, answers })

  expect(await agent.toolNames()).toContain('all__echo')
  expect(await agent.text('all__trigger-elicitation-request')).toContain('By HTTP')
  const before = agent.heard('tools')
  await machine.json('config', 'set', 'tools.deny', '["bundle-mcp"]')
  await expect.poll(() => agent.heard('tools')).toBeGreaterThan(before)
  expect(await agent.toolNames()).toEqual([])
})

test('each token has its own policy and server processes, which end with the gateway', async () => {
  const machine = sandbox()
  const journal = journalOf(machine)
  const agents = { entries: { guest: { tools: { deny: ['s__echo'] } } } }
  configure(machine, { s: stub({ tools: ['count', 'echo'], journal: journal.file }) }, { agents })
  const { url, token, close } = await start(machine, '--agent', 'owner')
  const owner = await connectAgent(machine, { url, token })
  const sameToken = await connectAgent(machine, { url, token, era: 'modern' })
  const guest = await connectAgent(machine, {
    url,
    ...(await machine.json('gateway', 'token', '--agent', 'guest')),
  })

  const counts = []
  for (const agent of [owner, sameToken, guest]) counts.push(await agent.text('s__count'))
  expect(counts).toEqual(['1', '2', '1'])
  expect(await guest.toolNames()).toEqual(['s__count'])

  await guest.transport.terminateSession()
  await expect.poll(journal.living).toHaveLength(1)
  await close()
  expect(journal.living()).toEqual([])
})

test('a token for an agent’s name, or for a slip of it, does not escape its rules', async () => {
  const machine = sandbox()
  const agents = { entries: { 'claude-code': { tools: { deny: ['s__drop'] } }, mine: {} } }
  configure(machine, { s: stub({ tools: ['drop', 'echo'] }) }, { agents })
  const { url } = await start(machine)
  const tokenFor = async (agent) => (await machine.json('gateway', 'token', '--agent', agent)).token
  const served = async (token) => (await connectAgent(machine, { url, token })).toolNames()

  expect(await served(await tokenFor('Claude Code'))).toEqual(['s__echo'])
  expect(await served(await tokenFor('mine'))).toEqual(['s__drop', 's__echo'])
  for (const agent of ['claude-cod', 'claude', 'claude_code', 'anthropic', ''])
    expect((await machine.failure('gateway', 'token', '--agent', agent)).message).toContain('no agent called')

  // As they could be stored before such names were checked.
  const stored = (agent) => grantToken(machine.home, { agent })
  expect(await served(await stored('Claude Code'))).toEqual(['s__echo'])
  expect(await statusOf(url, { authorization: `Bearer ${await stored('claude-cod')}` })).toBe(403)
  expect(await served(await stored('my-script'))).toHaveLength(2)
})

test('tokens are listed without being shown, and a revoked one loses its servers', async () => {
  const machine = sandbox()
  const journal = journalOf(machine)
  configure(machine, { s: stub({ journal: journal.file }) })
  const { url, token } = await start(machine, '--agent', 'cursor')
  await (await connectAgent(machine, { url, token })).text('s__echo')
  const listed = await machine.json('gateway', 'tokens')
  expect(listed.tokens).toMatchObject([{ agent: 'cursor', workspace: machine.workspace }])
  expect(JSON.stringify(listed) + (await machine.run('gateway', 'tokens')).stdout).not.toContain(token)

  await machine.json('gateway', 'revoke', listed.tokens[0].id)
  await expect.poll(journal.living).toEqual([])
  expect(await statusOf(url, { authorization: `Bearer ${token}` })).toBe(401)
  expect((await machine.failure('gateway', 'revoke', listed.tokens[0].id)).code).toBe('not-found')
})

test('sessions that use the same request id each get their own answer', async () => {
  const machine = sandbox()
  const journal = journalOf(machine)
  configure(machine, { s: stub({ tools: ['wait'], journal: journal.file }) })
  const { url, token } = await start(machine)
  const agents = await Promise.all([1, 2].map(() => connectAgent(machine, { url, token })))

  const answers = agents.map(({ text }, index) =>
    text('s__wait', { until: `${machine.dir}/go`, text: `for ${index}` }),
  )
  await expect.poll(() => journal.lines().filter((line) => line === 'waiting')).toHaveLength(2)
  writeFiles(machine.dir, { go: '' })
  expect(await Promise.all(answers)).toEqual(['for 0', 'for 1'])
})

test.each(ERAS)('a %s client’s cancellation reaches the server', async (era) => {
  const machine = sandbox()
  const journal = journalOf(machine)
  configure(machine, { s: stub({ tools: ['wait'], journal: journal.file }) })
  const { url, token } = await start(machine)
  const { call } = await connectAgent(machine, { era, url, token })
  const abort = new AbortController()
  const waiting = call('s__wait', { until: `${machine.dir}/never` }, { signal: abort.signal })
  await expect.poll(journal.lines).toContain('waiting')
  abort.abort()

  await expect(waiting).rejects.toThrow()
  await expect.poll(journal.lines).toContain('cancelled')
})
