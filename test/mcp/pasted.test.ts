import { expect, test } from 'vitest'
import { addPastedServers } from '../../src/main/services/mcp/add-pasted'
import { configOf } from '../support/plugins'
import { serve } from '../install/support'
import { sandbox } from '../support/sandbox'

const paste = ({ home }, value) =>
  addPastedServers(home, { json: JSON.stringify(value), name: '', replace: false })
const listed = async (machine) => (await machine.json('mcp', 'list')).servers[0]

test("VS Code's ${input:…} is asked for, and only its value is sent", async () => {
  const machine = sandbox()
  const sent = []
  const url = await serve(({ headers }, response) => {
    sent.push(headers.authorization)
    response.writeHead(500).end()
  })
  await paste(machine, {
    inputs: [{ id: 'api-key', type: 'promptString', password: true }],
    servers: { docs: { type: 'http', url, headers: { Authorization: 'Bearer ${input:api-key}' } } },
  })
  expect(await listed(machine)).toMatchObject({
    status: 'needs-setup',
    remedy: { action: 'configure', keys: ['api-key'] },
  })
  await machine.run('mcp', 'probe')
  expect(sent).toEqual([])

  await machine.json('plugins', 'configure', 'docs', 'api-key=opensesame')
  await machine.run('mcp', 'probe')
  expect([...new Set(sent)]).toEqual(['Bearer opensesame'])
})

test.each(['{"enabled": true}', '{"disabled": false}'])(
  '"disabled": true is switched on by %s',
  async (on) => {
    const machine = sandbox()
    await paste(machine, { mcpServers: { notes: { command: 'node', disabled: true } } })
    expect((await listed(machine)).enabled).toBe(false)
    expect((await machine.json('mcp', 'set', 'notes', on)).server.enabled).toBe(true)
    expect(configOf(machine).mcp.servers).toEqual({ notes: { command: 'node' } })
  },
)

test("OpenCode's entries are put into the usual spelling", async () => {
  const machine = sandbox()
  const mcp = {
    a: { type: 'local', command: ['node', 'a.js'], environment: { KEY: '{env:A_KEY}' } },
    b: {
      type: 'remote',
      url: 'https://b.test/mcp',
      headers: { Key: '{file:~/.secrets/b.key}' },
      oauth: false,
    },
  }
  await paste(machine, { $schema: 'x', mcp })
  expect(configOf(machine).mcp.servers).toEqual({
    a: { command: 'node', args: ['a.js'], env: { KEY: '${A_KEY}' } },
    b: { url: 'https://b.test/mcp', headers: { Key: '${input:file-b-key}' } },
  })
})
