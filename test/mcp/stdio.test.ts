import { join } from 'node:path'
import { describe, expect, test, vi } from 'vitest'
import { readCachedListing } from '../../src/main/mcp/listing-cache'
import { readActivity, readLogs } from '../../src/main/services/logs'
import { isAlive } from '../support/processes'
import { allText, openPool, stubEntry, userServer } from './support/servers'

const stub = (mode?, more?, id?) => userServer(stubEntry(mode, more), id)
const names = ({ tools }) => tools.map(({ name }) => name)
const MiB = 1024 * 1024

describe('listing', () => {
  test('is cached with unknown fields, and the server is stopped again', async () => {
    const { pool, home } = openPool()
    const server = stub()
    expect(readCachedListing(home, server)).toBeUndefined()
    const listing = await pool.list(server)
    expect(listing.tools[0]).toMatchObject({ name: 'echo', 'x-vendor': 1 })
    expect(readCachedListing(home, server)).toEqual(listing)
    expect(pool.states()).toMatchObject([{ phase: 'stopped' }])
    expect(readCachedListing(home, stub('plain', { env: { REGION: 'west' } }))).toBeUndefined()
  })

  test('follows pages, and stops at a cursor that repeats', async () => {
    expect(names(await openPool().pool.list(stub('paged')))).toEqual(['a', 'b', 'c'])
  })

  test('loses no tool to a malformed one or to a failing prompt list', async () => {
    const listing = await openPool().pool.list(stub('odd'))
    expect(names(listing)).toEqual(['odd', 'good'])
    expect(listing.diagnostics.map(({ message }) => message).sort()).toEqual([
      'Its prompts could not all be listed. prompts are down',
      'Left out 2 tools without a name.',
    ])
  })

  test('is fetched again when the server says that it changed', async () => {
    const onListing = vi.fn()
    const { call, home } = openPool({ onListing })
    const server = stub()
    await call(server, 'grow')
    await expect.poll(() => onListing.mock.calls.length).toBe(2)
    expect(names(readCachedListing(home, server))).toContain('later')
  })

  test('of a healthy server does not wait for one that never answers', async () => {
    const { pool } = openPool()
    const silent = pool.list(stub('silent', {}, 'silent')).catch((error) => error.code)
    expect(names(await pool.list(stub()))).toEqual(['echo', 'facts'])
    await pool.close()
    expect(await silent).toBe('server-stopped')
  })
})

describe('a call', () => {
  test('returns the result as it came, whatever the output schema says', async () => {
    const result = { content: [{ type: 'future', extra: [1] }], structuredContent: 7, unknown: true }
    expect(await openPool().call(stub(), 'echo', result)).toEqual(result)
  })

  test("rethrows the server's error with its code and data", async () => {
    await expect(openPool().call(stub(), 'fail')).rejects.toMatchObject({
      code: -32050,
      message: 'No luck with ',
      data: { retry: false },
    })
  })

  test('outlasts its time limit while progress comes, and relays all of it', async () => {
    const { ask, call } = openPool()
    const server = stub('plain', { requestTimeoutMs: 2000 })
    await call(server, 'echo')
    const progress = []
    const onProgress = (step) => progress.push(step)
    expect(await ask(server, 'work', { steps: 10, stepMs: 250 }, { onProgress })).toBe('done')
    expect(progress).toHaveLength(10)
    expect(progress[9]).toEqual({ progress: 10, total: 10 })
  })

  test('that hangs times out and is cancelled at the server, which goes on serving', async () => {
    const { ask, call } = openPool()
    const server = stub('plain', { requestTimeoutMs: 1500 })
    await expect(call(server, 'hang')).rejects.toMatchObject({
      code: 'timeout',
      hint: expect.stringContaining('requestTimeoutMs'),
    })
    expect((await ask(server, 'facts')).seen).toContain('notifications/cancelled')
  })

  test('can be cancelled', async () => {
    const { ask, call, home } = openPool()
    const server = stub()
    const abort = new AbortController()
    const working = call(
      server,
      'work',
      { steps: 1000, stepMs: 5 },
      { signal: abort.signal, onProgress: () => abort.abort() },
    )
    await expect(working).rejects.toMatchObject({ name: 'AbortError' })
    expect((await ask(server, 'facts')).seen).toContain('notifications/cancelled')
    expect(readActivity(home).map(({ kind, outcome }) => outcome ?? kind)).toEqual([
      'start',
      'cancelled',
      'ok',
    ])
  })

  test("relays the server's question, and its timer rests until the answer", async () => {
    const { ask } = openPool({ capabilities: () => ({ elicitation: {} }) })
    const question = { method: 'elicitation/create', params: { message: 'Sure?', vendor: 1 } }
    const onRequest = vi.fn(() => new Promise((resolve) => setTimeout(resolve, 2000, { action: 'accept' })))
    expect(await ask(stub('plain', { requestTimeoutMs: 1500 }), 'ask', question, { onRequest })).toEqual({
      action: 'accept',
    })
    expect(onRequest).toHaveBeenCalledWith(question.method, question.params, expect.any(AbortSignal))
  })

  test('refuses a question that the agent did not offer to answer', async () => {
    const { ask } = openPool({ onRequest: async () => ({}) })
    expect(await ask(stub(), 'ask', { method: 'sampling/createMessage' })).toMatchObject({ code: -32601 })
  })

  test('is recorded without its arguments or result', async () => {
    const { call, home } = openPool({ agent: 'codex' })
    await call(stub(), 'echo', { note: 'private words' }, { exposedName: 'demo__echo' })
    expect(readActivity(home).at(-1)).toMatchObject({
      kind: 'call',
      agent: 'codex',
      tool: 'demo__echo',
      outcome: 'ok',
    })
    expect(allText(home.dir)).not.toContain('private words')
  })
})

describe('a server that misbehaves', () => {
  test('has junk on stdout logged, and its answer still read', async () => {
    const { ask, home } = openPool()
    expect(await ask(stub(), 'junk')).toBe('fine')
    expect(readLogs(home, 'demo')).toContainEqual(
      expect.objectContaining({ source: 'stdout', text: 'Listening…' }),
    )
  })

  test('is not blocked by a megabyte on stderr, of which the log keeps only the end', async () => {
    const { pool, home } = openPool()
    await pool.list(stub('talkative'))
    await pool.close()
    expect(allText(join(home.dir, 'logs')).length).toBeLessThan(MiB)
    expect(readLogs(home, 'demo').at(-1).text).toBe('x'.repeat(79))
  })

  test('can return 20 MiB', async () => {
    const { content } = await openPool().call(stub(), 'big', { bytes: 20 * MiB })
    expect(content[0].text === 'é'.repeat(10 * MiB)).toBe(true)
  })

  test('is refused a message past the limit, and works again afterwards', async () => {
    const { call } = openPool()
    const server = stub()
    await expect(call(server, 'big', { bytes: 66 * MiB })).rejects.toMatchObject({ code: 'too-large' })
    expect(await call(server, 'echo', { a: 1 })).toEqual({ a: 1 })
  })

  test('floods only its own pipes', async () => {
    const { call, pool, home } = openPool()
    const flooding = call(stub('plain', {}, 'loud'), 'flood').catch((error) => error.code)
    await expect.poll(() => readLogs(home, 'loud').length).toBeGreaterThan(100)
    const quiet = stub()
    for (let round = 0; round < 200; round++) expect(await call(quiet, 'echo', { round })).toEqual({ round })
    const { pid } = pool.states()[0]
    await pool.stop('loud')
    expect(await flooding).toBe('server-stopped')
    await expect.poll(() => isAlive(pid)).toBe(false)
  })

  test('is given up on when it is not ready in time', async () => {
    const listing = openPool().pool.list(stub('silent', { connectionTimeoutMs: 300 }))
    await expect(listing).rejects.toMatchObject({
      code: 'timeout',
      message: 'The server was not ready within 0.3 s.',
    })
  })
})
