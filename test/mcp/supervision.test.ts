import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { checkReadiness } from '../../src/main/services/readiness'
import { Supervisor } from '../../src/main/launch/supervisor'
import { CLI } from '../support/environment'
import { sandbox } from '../support/sandbox'
import { isAlive } from '../support/processes'
import { openPool, STUB, stubEntry, userServer } from './support/servers'

const stub = (mode?, more?, id?) => userServer(stubEntry(mode, more), id)

describe('the pool', () => {
  test('starts a server once for calls that come together, and keeps it through a listing', async () => {
    const { ask, pool } = openPool()
    const server = stub()
    const [one, two] = await Promise.all([ask(server, 'facts'), ask(server, 'facts'), pool.list(server)])
    expect(one.pid).toBe(two.pid)
    expect(pool.states()).toMatchObject([{ phase: 'running', pid: one.pid }])
  })

  test('runs servers that differ only in env side by side', async () => {
    const { ask } = openPool()
    const regions = ['east', 'west'].map((REGION) => ask(stub('plain', { env: { REGION } }, REGION), 'facts'))
    expect((await Promise.all(regions)).map(({ region }) => region)).toEqual(['east', 'west'])
  })

  test('after a crash shakes hands, lists and subscribes again', async () => {
    const { ask, call, pool } = openPool()
    const server = stub()
    await pool.request(server, 'resources/subscribe', { uri: 'a://b' })
    await expect(call(server, 'crash')).rejects.toMatchObject({
      code: 'server-exited',
      message: 'The server exited with code 1.',
    })
    await expect.poll(() => pool.states()).toMatchObject([{ phase: 'running', restarts: 1 }])
    expect((await ask(server, 'facts')).seen).toEqual([
      'initialize',
      'notifications/initialized',
      'tools/list',
      'resources/subscribe',
      'tools/call',
    ])
  })

  test('lets a call finish on a replaced server, and leaves unchanged ones running', async () => {
    let answer
    const asked = new Promise((resolve) => (answer = resolve))
    const { ask, pool } = openPool({ capabilities: () => ({ elicitation: {} }), onRequest: () => asked })
    const [old, other] = [await ask(stub(), 'facts'), await ask(stub('plain', {}, 'other'), 'facts')]
    const underWay = ask(stub(), 'ask', { method: 'elicitation/create' })

    const replacement = stub('plain', { env: { NEW: '1' } })
    pool.sync([replacement, stub('plain', {}, 'other')])
    expect((await ask(replacement, 'facts')).pid).not.toBe(old.pid)
    expect(isAlive(old.pid)).toBe(true)
    answer({ action: 'accept' })
    expect(await underWay).toEqual({ action: 'accept' })
    await expect.poll(() => isAlive(old.pid)).toBe(false)
    expect(isAlive(other.pid)).toBe(true)
  })

  test('restarts a server on request', async () => {
    const { ask, pool } = openPool()
    const { pid } = await ask(stub(), 'facts')
    await pool.restart(stub())
    expect(isAlive(pid)).toBe(false)
    expect(pool.states()).toMatchObject([{ phase: 'running' }])
  })

  test('shows why a start failed, and says Works only once one succeeds', async () => {
    const { pool, home, dir } = openPool()
    const REFUSE_FILE = join(dir, 'refuse')
    const server = stub('plain', { env: { REFUSE_FILE, SECRET: 'key-12345' } })
    writeFileSync(REFUSE_FILE, '')
    await expect(pool.list(server)).rejects.toMatchObject({
      message: 'The server exited with code 3: Error: API key *** is missing a scope.',
      hint: expect.stringContaining('at main (server.js:1:1)'),
    })
    expect(await checkReadiness(home, [server])).toMatchObject([
      { status: 'needs-setup', reason: expect.stringContaining('missing a scope') },
    ])
    rmSync(REFUSE_FILE)
    await expect.poll(() => pool.list(server)).toBeDefined()
    expect(await checkReadiness(home, [server])).toEqual([{ status: 'works' }])
  })
})

describe('back-off', () => {
  function supervise(connect) {
    const { home } = sandbox()
    vi.useFakeTimers()
    onTestFinished(() => void vi.runOnlyPendingTimers().useRealTimers())
    return new Supervisor({ home, id: 'demo', connect })
  }

  test('doubles between restarts and ends at a cap', async () => {
    const starts = []
    const supervisor = supervise(async () => {
      starts.push(Date.now())
      return {
        closed: new Promise((resolve) => setTimeout(resolve, 10, new Error('boom'))),
        close: async () => {},
      }
    })
    await supervisor.use(() => {})
    await vi.advanceTimersByTimeAsync(600_000)
    expect(starts.slice(1).map((at, index) => at - starts[index] - 10)).toEqual([250, 500, 1000, 2000, 4000])
    expect(supervisor.view()).toMatchObject({ phase: 'failed', restarts: 5, error: { message: 'boom' } })
  })

  test('answers from memory for a server that has just failed to start', async () => {
    const connect = vi.fn(() => Promise.reject(new Error('no key')))
    const supervisor = supervise(connect)
    for (let round = 0; round < 3; round++) await expect(supervisor.use(() => {})).rejects.toThrow('no key')
    expect(connect).toHaveBeenCalledTimes(1)
    await vi.advanceTimersByTimeAsync(250)
    await expect(supervisor.use(() => {})).rejects.toThrow('no key')
    expect(connect).toHaveBeenCalledTimes(2)
  })
})

describe('no process is left', () => {
  const wrapped = (mode, more?) => ({
    command: 'sh',
    args: ['-c', `"$0" "$1" ${mode}; true`, process.execPath, STUB],
    ...more,
  })

  test("when a wrapper's child ignores the end of input and TERM", async () => {
    const { ask, pool } = openPool()
    const servers = [1, 2, 3].map((number) => userServer(wrapped('stubborn'), `wrapped-${number}`))
    const pids = await Promise.all(servers.map(async (server) => (await ask(server, 'facts')).pid))
    await pool.close()
    await expect.poll(() => pids.filter(isAlive)).toEqual([])
  })

  test('when a server exits by itself and leaves a child behind', async () => {
    const { ask, call } = openPool()
    const helper = await ask(stub(), 'helper')
    await expect(call(stub(), 'crash')).rejects.toMatchObject({ code: 'server-exited' })
    await expect.poll(() => isAlive(helper)).toBe(false)
  })

  test('when a child has left the process group', async () => {
    const { ask, pool } = openPool()
    const helper = await ask(stub(), 'helper', { detached: true })
    await pool.close()
    await expect.poll(() => isAlive(helper)).toBe(false)
  })

  test.each(['SIGKILL', 'SIGINT'])('when Plugboard is ended by %s', async (signal) => {
    const { dir, env, json } = sandbox()
    const STARTS_FILE = join(dir, 'starts')
    const script = 'trap "" TERM; read handshake; sleep 600 & echo $$ $! > "$STARTS_FILE"; wait'
    await json(
      'mcp',
      'set',
      'stuck',
      JSON.stringify({ command: 'sh', args: ['-c', script], env: { STARTS_FILE } }),
    )
    const probe = spawn(process.execPath, [CLI, 'mcp', 'probe'], { env, stdio: 'ignore' })
    await expect.poll(() => readFileSync(STARTS_FILE, 'utf8')).toMatch(/\d+ \d+\n/)
    const pids = readFileSync(STARTS_FILE, 'utf8').split(' ').map(Number)
    expect(pids.filter(isAlive)).toHaveLength(2)
    probe.kill(signal)
    await once(probe, 'exit')
    await expect.poll(() => pids.filter(isAlive)).toEqual([])
  })
})
