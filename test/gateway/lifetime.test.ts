import { describe, expect, test } from 'vitest'
import { controlServer } from '../../src/main/services/gateway/control'
import { gatewayStatus } from '../../src/main/services/gateway/status'
import { connectAgent } from '../support/agent'
import { writeFiles } from '../support/environment'
import { ERAS, textOf } from '../support/gateway'
import { isAlive } from '../support/processes'
import { sandbox } from '../support/sandbox'
import { configure, journalOf, stub, STUB } from './servers'
import { soak } from './soak'

test('a server is asked once and stopped, listed from the cache, and kept from its first call', async () => {
  const machine = sandbox()
  const journal = journalOf(machine)
  configure(machine, { s: stub({ tools: ['count'], journal: journal.file }) })
  expect(await (await connectAgent(machine)).toolNames()).toEqual(['s__count'])
  await expect.poll(journal.living).toEqual([])

  const [first, second] = [await connectAgent(machine), await connectAgent(machine)]
  expect(await first.toolNames()).toEqual(['s__count'])
  expect(journal.pids()).toHaveLength(1)
  expect([await first.text('s__count'), await first.text('s__count'), await second.text('s__count')]).toEqual(
    ['1', '2', '1'],
  )
})

test('servers that exit or never answer hold no list back, and a late one is announced', async () => {
  const machine = sandbox()
  const journal = journalOf(machine)
  configure(machine, {
    dead: stub({ exitWith: 'Set DEMO_KEY first', journal: journal.file }),
    late: stub({ waitFor: `${machine.dir}/go` }),
    good: stub(),
  })
  const agent = await connectAgent(machine)
  expect(await agent.toolNames()).toEqual(['good__echo'])
  expect(await agent.toolNames()).toEqual(['good__echo'])
  expect(journal.pids()).toHaveLength(1)
  expect(textOf(await agent.call('dead__echo'))).toMatch(/MCP server "dead".*Set DEMO_KEY first/s)

  writeFiles(machine.dir, { go: '' })
  await expect.poll(() => agent.heard('tools')).toBe(1)
  expect(await agent.toolNames()).toEqual(['good__echo', 'late__echo'])
})

test('a server that hangs, crashes, floods or answers 20 MiB affects only its own calls', async () => {
  const machine = sandbox()
  const bad = stub({ tools: ['wait', 'crash', 'flood', 'big', 'deep'] })
  configure(machine, { bad, slow: { ...bad, requestTimeoutMs: 1000 }, good: stub({ tools: ['count'] }) })
  const { call, text } = await connectAgent(machine)

  expect(await text('good__count')).toBe('1')
  const [hung, crashed] = await Promise.all([
    call('slow__wait', { until: `${machine.dir}/never` }),
    call('bad__crash'),
  ])
  expect([hung.isError, crashed.isError]).toEqual([true, true])
  expect(textOf(hung)).toMatch(/MCP server "slow".*requestTimeoutMs/s)
  expect(textOf(crashed)).toMatch(/MCP server "bad".*3/s)
  expect(textOf(await call('bad__deep'))).toContain('nested too deeply')
  expect(await text('bad__flood')).toBe('flooded')
  expect((await text('bad__big', { bytes: 20 * 2 ** 20 })).length).toBe(20 * 2 ** 20)
  expect(await text('good__count')).toBe('2')
})

test.each(ERAS)(
  'a change reaches a %s client; its call finishes and other servers keep running',
  async (era) => {
    const machine = sandbox()
    const journal = journalOf(machine)
    const kept = stub({ tools: ['count'] })
    configure(machine, { kept, going: stub({ tools: ['wait'], journal: journal.file }) })
    const agent = await connectAgent(machine, { era })
    await agent.toolNames()
    await agent.text('kept__count')
    const waiting = agent.text('going__wait', { until: `${machine.dir}/go`, text: 'finished' })
    await expect.poll(journal.lines).toContain('waiting')

    configure(machine, { kept, added: stub() })
    await expect.poll(() => agent.heard('tools')).toBeGreaterThan(0)
    expect(await agent.toolNames()).toEqual(['added__echo', 'kept__count'])
    writeFiles(machine.dir, { go: '' })
    expect(await waiting).toBe('finished')
    await expect.poll(journal.living).toEqual([])
    expect(await agent.text('kept__count')).toBe('2')
  },
)

test('status shows live servers and the last call, and each server can be stopped and restarted', async () => {
  const machine = sandbox()
  configure(machine, { s: stub({ tools: ['pid'] }) })
  const agent = await connectAgent(machine, { agent: 'codex' })
  const pid = Number(await agent.text('s__pid'))
  const live = () => gatewayStatus(machine.home).gateways[0]

  await expect
    .poll(() => gatewayStatus(machine.home))
    .toMatchObject({
      gateways: [
        {
          agent: 'codex',
          client: 'test-agent',
          pid: agent.pid,
          servers: [{ id: 's', phase: 'running', pid }],
        },
      ],
      lastCalls: [{ agent: 'codex', tool: 's__pid' }],
    })
  expect((await machine.run('gateway', 'status')).stdout).toMatch(/codex .*\n +s +running +process \d+/)

  const { id } = live()
  await controlServer(machine.home, id, 's', 'stop')
  expect([isAlive(pid), live().servers[0].phase]).toEqual([false, 'stopped'])
  await controlServer(machine.home, id, 's', 'restart')
  expect(live().servers[0].pid).toBe(Number(await agent.text('s__pid')))
  await expect(controlServer(machine.home, '../other', 's', 'stop')).rejects.toMatchObject({
    code: 'not-running',
  })
})

test('gateway restart restarts every gateway’s running servers, and agents stay connected', async () => {
  const machine = sandbox()
  configure(machine, { s: stub({ tools: ['pid'] }) })
  expect(await machine.json('gateway', 'restart')).toEqual({ restarted: 0 })
  const agents = await Promise.all(ERAS.map((era) => connectAgent(machine, { era })))
  const pids = () => Promise.all(agents.map(async ({ text }) => Number(await text('s__pid'))))
  const before = await pids()

  expect(await machine.json('gateway', 'restart')).toEqual({ restarted: 2 })
  expect(before.filter(isAlive)).toEqual([])
  expect((await pids()).filter(isAlive)).toHaveLength(2)
})

test('gateway restart says so where the config leaves a gateway nothing to serve', async () => {
  const machine = sandbox()
  await (await connectAgent(machine)).call('tools_search')
  writeFiles(machine.home.dir, { 'config.json': '{ "tools": ' })
  expect((await machine.failure('gateway', 'restart')).message).toMatch(
    /serves nothing.*config\.json.*line 1/,
  )
})

describe('nothing outlives a gateway', () => {
  test.each(['end of input', 'SIGINT', 'SIGTERM', 'SIGKILL'])('ended by %s', async (ending) => {
    const machine = sandbox()
    const journal = journalOf(machine)
    configure(machine, { s: stub({ tools: ['wait'], journal: journal.file }) })
    const agent = await connectAgent(machine)
    agent.call('s__wait', { until: `${machine.dir}/never` }).catch(() => {})
    await expect.poll(journal.lines).toContain('waiting')

    if (ending === 'end of input') agent.transport._process.stdin.end()
    else process.kill(agent.pid, ending)
    await expect.poll(() => [agent.pid, ...journal.pids()].filter(isAlive)).toEqual([])
    await expect.poll(() => gatewayStatus(machine.home).gateways).toEqual([])
  })
})

test('with servers killed at random, each of many calls gets exactly one answer', async () => {
  const { answered, failed, kills, left } = await soak(sandbox(), { calls: 3000, killEvery: 500 })
  expect([answered + failed, kills, left]).toEqual([3000, 6, 0])
  expect(answered).toBeGreaterThan(2800)
})

test('a check of a mended server clears its failure from running gateways', async () => {
  const machine = sandbox()
  const write = (text) => `${machine.folder('s', { 'server.mjs': text })}/server.mjs`
  const sound = `import ${JSON.stringify(STUB)}`
  configure(machine, { s: { command: process.execPath, args: [write(sound)] } })
  await machine.json('mcp', 'probe')
  const { text, refusal } = await connectAgent(machine)
  const states = async () => (await machine.json('gateway', 'status')).gateways[0]?.servers

  write('throw new Error("typo")')
  expect(await refusal('s__echo')).toContain('exited')
  await expect.poll(states).toMatchObject([{ phase: 'failed' }])
  write(sound)
  await machine.json('mcp', 'probe', 's')
  expect(await states()).toEqual([expect.not.objectContaining({ error: expect.anything() })])
  expect(await text('s__echo')).toBe('echo')
})
