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

test('a malformed call, and one whose answer cannot be passed on, each get an error', async () => {
  const machine = sandbox()
  configure(machine, { s: stub({ tools: ['give', 'deep'] }) })
  const calls = [{ name: 7 }, { name: 's__give', arguments: [] }, { name: 's__none' }, { name: 's__deep' }]
  const input = calls.map((params, index) => line(index + 1, 'tools/call', params)).join('')
  const { byId, end } = pipeInto(machine, INITIALIZE + input)
  await expect.poll(() => Object.keys(byId)).toHaveLength(5)
  await end()
  for (const id of [1, 2, 3]) expect(byId[id].code).toBeLessThan(-32600)
  expect(byId[4]).toMatchObject({ isError: true, content: [{ text: expect.stringContaining('too deeply') }] })
})
