import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { ServerMemory } from '../../src/main/mcp/listing-cache'
import { listen } from './support/remote'
import { openPool, referenceServer, userServer } from './support/servers'

const local = (name, args = [], env = {}) =>
  userServer({ command: process.execPath, args: [referenceServer(name), ...args], env })

async function serveEverything(mode, port?) {
  if (!port) {
    const placeholder = await listen(() => {})
    placeholder.close()
    port = new URL(placeholder.origin).port
  }
  const child = spawn(process.execPath, [referenceServer('everything'), mode], {
    env: { PORT: port },
    stdio: 'ignore',
  })
  onTestFinished(() => void child.kill('SIGKILL'))
  await expect.poll(() => fetch(`http://127.0.0.1:${port}/`), { timeout: 40_000 }).toBeDefined()
  return { child, port, url: `http://127.0.0.1:${port}/${mode === 'sse' ? 'sse' : 'mcp'}` }
}

describe('server-everything', () => {
  test.each([
    ['stdio', async () => local('everything')],
    ['sse', async () => userServer({ url: (await serveEverything('sse')).url })],
    ['streamable-http', async () => userServer({ url: (await serveEverything('streamableHttp')).url })],
  ])('works over %s', async (transport, start) => {
    const server = await start()
    const onNotification = vi.fn()
    const replies = {
      'elicitation/create': { action: 'accept', content: { name: 'Typed Name' } },
      'sampling/createMessage': {
        role: 'assistant',
        model: 'stub',
        content: { type: 'text', text: 'sampled words' },
      },
    }
    const { pool, call, home } = openPool({
      capabilities: () => ({ elicitation: {}, sampling: {} }),
      onRequest: async (method) => replies[method],
      onNotification,
    })
    const said = async (...args) => JSON.stringify(await call(server, ...args))

    expect(await said('get-sum', { a: 2, b: 3 })).toContain('5')
    expect(new ServerMemory(home, server).health).toEqual({ era: 'legacy', transport })
    expect(await said('trigger-elicitation-request')).toContain('Typed Name')
    expect(await said('trigger-sampling-request', { prompt: 'hi' })).toContain('sampled words')
    expect(await call(server, 'get-structured-content', { location: 'Chicago' })).toHaveProperty(
      'structuredContent.temperature',
    )

    const onProgress = vi.fn()
    await call(server, 'trigger-long-running-operation', { duration: 0.2, steps: 4 }, { onProgress })
    expect(onProgress).toHaveBeenCalledTimes(4)

    const { prompts, resources, resourceTemplates } = await pool.list(server)
    expect(resourceTemplates).not.toEqual([])
    expect(await pool.request(server, 'prompts/get', { name: prompts[0].name })).toHaveProperty('messages')
    const { uri } = resources[0]
    expect(await pool.request(server, 'resources/read', { uri })).toHaveProperty('contents.0.uri', uri)
    await pool.request(server, 'resources/subscribe', { uri })
    await call(server, 'toggle-subscriber-updates')
    await expect
      .poll(() => onNotification.mock.calls)
      .toContainEqual([server, 'notifications/resources/updated', { uri }])
  })

  test.each(['sse', 'streamableHttp'])('is reached again over %s after it was restarted', async (mode) => {
    const { child, port, url } = await serveEverything(mode)
    const { call } = openPool()
    const server = userServer({ url })
    await call(server, 'echo', { message: 'one' })
    child.kill('SIGKILL')
    await once(child, 'exit')
    await serveEverything(mode, port)
    await expect
      .poll(async () => (await call(server, 'echo', { message: 'two' })).content)
      .toEqual([{ type: 'text', text: 'Echo: two' }])
  })
})

test('server-memory keeps what it is told', async () => {
  const { call, dir } = openPool()
  const server = local('memory', [], { MEMORY_FILE_PATH: join(dir, 'memory.jsonl') })
  await call(server, 'create_entities', {
    entities: [{ name: 'shop', entityType: 'project', observations: [] }],
  })
  expect(await call(server, 'read_graph')).toHaveProperty('structuredContent.entities.0.name', 'shop')
})

test("server-filesystem gets the agent's roots", async () => {
  const { call, workspace } = openPool({
    capabilities: () => ({ roots: {} }),
    onRequest: async () => ({ roots: [{ uri: pathToFileURL(workspace).href }] }),
  })
  const path = join(workspace, 'note.txt')
  writeFileSync(path, 'hello')
  await expect
    .poll(async () => (await call(local('filesystem'), 'read_text_file', { path })).content)
    .toEqual([{ type: 'text', text: 'hello' }])
})
