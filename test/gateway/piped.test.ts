import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { createInterface } from 'node:readline'
import { expect, onTestFinished, test } from 'vitest'
import { LIMITS } from '../../src/main/base/limits'
import { CLI, writeFiles } from '../support/environment'
import { sandbox } from '../support/sandbox'
import { configure, journalOf, stub } from './servers'

const line = (id, method, params = {}) => `${JSON.stringify({ jsonrpc: '2.0', id, method, params })}\r\n`
const call = (id, name, input) => line(id, 'tools/call', { name, arguments: input })
const INITIALIZE = line(0, 'initialize', {
  protocolVersion: '2024-11-05',
  capabilities: {},
  clientInfo: { name: 'script', version: '1' },
})

function pipeInto(machine, input) {
  const child = spawn(process.execPath, [CLI, 'gateway', 'serve'], {
    env: machine.env,
    cwd: machine.workspace,
  })
  onTestFinished(() => void child.kill())
  const byId = {}
  const unaddressed = []
  createInterface({ input: child.stdout }).on('line', (text) => {
    const { id, result, error } = JSON.parse(text)
    if (id === undefined) unaddressed.push(error)
    else byId[id] = result ?? error
  })
  child.stdin.write(input)
  const end = async () => {
    child.stdin.end()
    expect(await once(child, 'close')).toEqual([0, null])
    return { byId, unaddressed: unaddressed.filter(Boolean) }
  }
  return { byId, write: (text) => child.stdin.write(text), end }
}

test('input may begin with a BOM and end without a line break, and each bad line gets an error', async () => {
  const junk = '{ junk\n\n[]\n{"id":1,"method":"ping"}\n'
  const input = `\uFEFF${INITIALIZE}${junk}${line(2, 'tools/list').trim()}`
  const { byId, unaddressed } = await pipeInto(sandbox(), input).end()
  expect(byId).toMatchObject({ 0: { protocolVersion: '2024-11-05' }, 1: { code: -32600 }, 2: { tools: [] } })
  expect(unaddressed).toMatchObject([{ code: -32700 }, { code: -32600 }])
})

test('a message past the limit is refused, and the next is served', async () => {
  const huge = call(1, 's__echo', { text: 'x'.repeat(LIMITS.messageBytes) })
  const { byId, unaddressed } = await pipeInto(sandbox(), INITIALIZE + huge + line(2, 'ping')).end()
  expect(unaddressed).toEqual([{ code: -32600, message: expect.stringContaining('64 MiB') }])
  expect(byId[2]).toEqual({})
})

test('calls under way at the end of input are answered, with an error where they take too long', async () => {
  const machine = sandbox()
  const journal = journalOf(machine)
  configure(machine, { s: stub({ tools: ['wait'], journal: journal.file }) })
  const wait = (id, file) => call(id, 's__wait', { until: `${machine.dir}/${file}`, text: 'done' })
  const { end } = pipeInto(machine, INITIALIZE + wait(1, 'go') + wait(2, 'never'))
  await expect.poll(() => journal.lines().filter((entry) => entry === 'waiting')).toHaveLength(2)

  const ended = end()
  writeFiles(machine.dir, { go: '' })
  const { byId } = await ended
  expect(byId[1].content[0].text).toBe('done')
  expect(byId[2]).toMatchObject({ isError: true, content: [{ text: expect.stringContaining('stopped') }] })
})

test('a result keeps fields and kinds of content that we do not know', async () => {
  const machine = sandbox()
  configure(machine, { s: stub({ tools: ['give'] }) })
  const result = { content: [{ type: 'text', text: 'é', vendor: 1 }, { type: 'video' }] }
  const { byId, end } = pipeInto(machine, INITIALIZE + call(1, 's__give', { result }))
  await expect.poll(() => byId[1]).toEqual(result)
  await end()
})

test('a call gets the same answer alone as behind another message, where the SDK takes it', async () => {
  const machine = sandbox()
  configure(machine, { s: stub({ tools: ['give', 'refuse', 'meta', 'deep'] }) })
  const { byId, write, end } = pipeInto(machine, INITIALIZE)
  const calls = [
    { name: 's__give', arguments: { result: { content: [{ type: 'video' }], isError: true } } },
    { name: 's__refuse' },
    { name: 's__refuse', arguments: { code: -32002 } },
    { name: 's__deep' },
    { name: 's__meta', _meta: { progressToken: 'p', trace: 1 } },
    { name: 's__meta', _meta: { 'io.modelcontextprotocol/logLevel': 'debug' } },
    { name: 's__none' },
    { name: 's__give', arguments: [] },
    { name: 's__give', arguments: null },
    { name: 's__give', _meta: 1 },
    { name: 7 },
  ]
  let id = 0
  const answerTo = async (params, before) => {
    await expect.poll(() => byId[id], { interval: 5 }).toBeDefined()
    write(before + line(++id, 'tools/call', params))
    await expect.poll(() => byId[id], { interval: 5 }).toBeDefined()
    // The gateway's own token for the server differs from call to call.
    return JSON.stringify(byId[id]).replace(/(progressToken\\":)\d+/, '$1')
  }
  for (const params of calls)
    expect(await answerTo(params, '')).toBe(await answerTo(params, line('first', 'ping')))
  await end()
})
