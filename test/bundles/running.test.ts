import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { entriesOf } from '../support/plugins'
import { zipOf } from '../install/support'
import { sandbox } from '../support/sandbox'
import { CLAUDE, CODEX, CURSOR } from './fixtures'

/** An MCP server whose one tool answers with the arguments that it was started with. */
const SERVER = `
require('node:readline').createInterface({ input: process.stdin }).on('line', (line) => {
  const { id, method, params } = JSON.parse(line)
  const result = {
    initialize: { protocolVersion: params?.protocolVersion, capabilities: { tools: {} }, serverInfo: { name: 'a', version: '1' } },
    'tools/list': { tools: [{ name: 'args', inputSchema: { type: 'object' } }] },
    'tools/call': { content: [{ type: 'text', text: 'got ' + process.argv.slice(2).join('|') }] },
  }[method]
  if (result) console.log(JSON.stringify({ jsonrpc: '2.0', id, result }))
})`

const SCHEMAS = 'https://agent-plugins.org/schemas/1.0.0'
const servers = (script, fields = {}) => ({
  mcpServers: { kit: { command: 'node', args: [script, 'a', 'b'], ...fields } },
})

async function answerOf(machine, source) {
  await machine.json('plugins', 'install', source, '--yes')
  return (await machine.run('mcp', 'call', 'kit__args')).stdout
}

test.each(
  Object.entries({
    "Claude's, with another host's root placeholder": {
      [CLAUDE]: {},
      '.mcp.json': servers('${PLUGIN_ROOT}/srv/main.js'),
    },
    "Codex's, with a working folder": { [CODEX]: {}, '.mcp.json': servers('main.js', { cwd: './srv' }) },
    "Cursor's, with a relative path in .mcp.json": { [CURSOR]: {}, '.mcp.json': servers('./srv/main.js') },
    "OpenClaw's": { 'openclaw.plugin.json': { id: 'kit', ...servers('./srv/main.js') } },
    'Agent Plugins': {
      'plugin.json': { $schema: `${SCHEMAS}/plugin.schema.json`, name: 'kit' },
      'mcp.json': { $schema: `${SCHEMAS}/mcp.schema.json`, ...servers('srv/main.js', { type: 'stdio' }) },
    },
  }),
)("a bundle's own server starts from any workspace in the format %s", async (_, files) => {
  const machine = sandbox()
  expect(await answerOf(machine, machine.folder('kit', { ...files, 'srv/main.js': SERVER }))).toContain(
    'got a|b',
  )
})

test('an .mcpb starts with a list option as several arguments', async () => {
  const machine = sandbox()
  const manifest = {
    manifest_version: '0.3',
    name: 'kit',
    user_config: { words: { type: 'string', multiple: true, default: ['a', 'b'] } },
    server: {
      type: 'node',
      mcp_config: { command: 'node', args: ['${__dirname}${/}main.js', '${user_config.words}'] },
    },
  }
  const file = join(machine.dir, 'kit.mcpb')
  writeFileSync(
    file,
    await zipOf(entriesOf({ 'manifest.json': JSON.stringify(manifest), 'main.js': SERVER })),
  )
  expect(await answerOf(machine, file)).toContain('got a|b')
})

test('a server with an empty URL needs setup until the user sets one of its name', async () => {
  const machine = sandbox()
  const empty = { type: 'http', url: '' }
  const folder = machine.folder('kit', { '.mcp.json': { crm: empty } })
  const { plugins } = await machine.json('plugins', 'install', folder, '--yes')
  expect(plugins[0].components).toMatchObject([
    { status: 'needs-setup', reason: expect.stringContaining('of your own called crm') },
  ])
  expect((await machine.failure('mcp', 'set', 'crm', JSON.stringify(empty))).message).toContain('empty URL')

  await machine.json('mcp', 'set', 'crm', JSON.stringify({ command: process.execPath }))
  const after = await machine.json('plugins', 'inspect', 'kit')
  expect(after.plugins[0].components[0].reason ?? '').not.toContain('empty')
})
