import {
  appendFileSync,
  chmodSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  statSync,
  symlinkSync,
} from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { kitFiles } from '../delivery/fixture'
import { writeFiles } from '../support/environment'
import { sandbox } from '../support/sandbox'
import { MEMORY_SERVER, readJson, snapshot, startEntry, toolsOf } from './support'

const agentIn = async (machine, id) =>
  (await machine.json('agents', 'list')).agents.find((agent) => agent.id === id)

test('every agent connects, and disconnecting leaves the home folder as it was', async () => {
  const machine = sandbox()
  expect((await machine.json('agents', 'list')).agents.filter(({ found }) => found)).toEqual([])
  const ids = (await machine.json('agents', 'list')).agents.map(({ id }) => id)
  await machine.json('plugins', 'install', machine.folder('kit', kitFiles()), '--automation')
  for (const id of ids) await machine.json('agents', 'connect', id)
  const { agents } = await machine.json('agents', 'list')
  expect(agents.filter(({ connected }) => connected).map(({ id }) => id)).toEqual(ids)
  expect(readJson(machine.userHome, '.openclaw/openclaw.json').mcp.servers.plugboard.args).toContain(
    'openclaw',
  )

  for (const id of ids.toReversed()) await machine.json('agents', 'disconnect', id)
  expect(snapshot(machine.userHome)).toEqual({})
})

test('what is edited by hand while connected survives the disconnect', async () => {
  const machine = sandbox()
  const original = '# my settings\n[mcp_servers.mine]\ncommand = "mine" # keep\n'
  const file = join(writeFiles(machine.userHome, { '.codex/config.toml': original }), '.codex/config.toml')
  const { backup } = await machine.json('agents', 'connect', 'codex')
  expect(readFileSync(backup, 'utf8')).toBe(original)
  expect(statSync(backup).mode & 0o777).toBe(0o600)

  const newer = '\n# added later\n[mcp_servers.later]\ncommand = "later"\n'
  appendFileSync(file, `\n[mcp_servers.plugboard.tools.x]\napproval = "yes"\n${newer}`)
  expect((await machine.json('agents', 'disconnect', 'codex')).outcome).toBe('removed')
  expect(readFileSync(file, 'utf8')).toBe(original + newer)
})

test('a linked settings file stays a link, and its target keeps its mode', async () => {
  const machine = sandbox()
  const target = join(machine.folder('dots', { 'mcp.json': '{}\n' }), 'mcp.json')
  const link = join(machine.userHome, '.cursor/mcp.json')
  chmodSync(target, 0o640)
  mkdirSync(join(machine.userHome, '.cursor'))
  symlinkSync(target, link)

  for (const [step, keys] of [
    ['connect', ['mcpServers']],
    ['disconnect', []],
  ] as const) {
    await machine.json('agents', step, 'cursor')
    expect(Object.keys(readJson(target))).toEqual(keys)
    expect(lstatSync(link).isSymbolicLink()).toBe(true)
    expect(statSync(target).mode & 0o777).toBe(0o640)
  }
})

test.each([
  ['cursor', '.cursor/mcp.json', '{\n "key": "hunter2-secret" "b": 1 }', /line 2, column 26/],
  ['cursor', '.cursor/mcp.json', '{"mcpServers": ["hunter2-secret"]}', /"mcpServers" of .* should hold keys/],
  ['cursor', '.cursor/mcp.json', Buffer.from('{"hunter2-secret": "\xe9"}', 'latin1'), /not UTF-8/],
  ['codex', '.codex/config.toml', 'key = "hunter2-secret"\nbroken =\n', /line 2/],
  ['openclaw', '.openclaw/openclaw.json', '{ key: hunter2-secret }', /line 1/],
])('a file of %s that cannot be read is left alone, and not quoted', async (id, path, text, cause) => {
  const machine = sandbox()
  const before = snapshot(writeFiles(machine.userHome, { [path]: text }))
  const error = await machine.failure('agents', 'connect', id)
  expect(error.message).toMatch(cause)
  expect(JSON.stringify(error)).not.toContain('hunter2')
  expect((await agentIn(machine, id)).problem).toEqual(error)
  expect(snapshot(machine.userHome)).toEqual(before)
})

test("someone else's entry named plugboard is replaced only on request, and comes back", async () => {
  const machine = sandbox()
  const theirs = { mcpServers: { plugboard: { command: 'theirs', env: { KEY: 'hunter2-secret' } } } }
  const before = snapshot(writeFiles(machine.userHome, { '.cursor/mcp.json': theirs }))
  expect((await machine.failure('agents', 'connect', 'cursor', '--yes')).code).toBe('name-taken')
  expect((await machine.json('agents', 'disconnect', 'cursor')).outcome).toBe('not-connected')
  expect(snapshot(machine.userHome)).toEqual(before)

  expect((await machine.run('agents', 'connect', 'cursor', '--force')).stdout).not.toContain('hunter2')
  expect((await agentIn(machine, 'cursor')).connected).toBe(true)
  await machine.json('agents', 'disconnect', 'cursor')
  expect(snapshot(machine.userHome)).toEqual(before)
})

test('a preview shows the very text that is added, and nothing else of the file', async () => {
  const machine = sandbox()
  const original = '{"mcpServers":{"mine":{"command":"x","env":{"A":"hunter2-secret"}}/* hunter2 */}}'
  const file = join(writeFiles(machine.userHome, { '.claude.json': original }), '.claude.json')
  const preview = await machine.json('agents', 'connect', 'claude-code', '--dry-run')
  expect(JSON.stringify(preview)).not.toContain('hunter2')
  expect(readFileSync(file, 'utf8')).toBe(original)
  expect(existsSync(machine.home.dir)).toBe(false)

  await machine.json('agents', 'connect', 'claude-code')
  expect(readFileSync(file, 'utf8').replace(preview.edit.text, '')).toBe(original.replace('/*', ',/*'))
})

test('connecting twice, or from several processes at once, makes one entry', async () => {
  const machine = sandbox()
  const before = snapshot(writeFiles(machine.userHome, { '.gemini/settings.json': '{ }' }))
  const results = await Promise.all([1, 2, 3].map(() => machine.json('agents', 'connect', 'gemini')))
  expect(results.filter(({ edit }) => edit)).toHaveLength(1)
  await machine.json('agents', 'disconnect', 'gemini')
  expect(snapshot(machine.userHome)).toEqual(before)
})

test("an agent gets defaults for its quirks, and keeps the user's own choices", async () => {
  const machine = sandbox()
  await machine.json('config', 'set', 'agents.entries.cursor.maxToolNameLength', '30')
  for (const id of ['codex', 'cursor']) await machine.json('agents', 'connect', id)
  expect((await agentIn(machine, 'codex')).settings).toEqual({ maxToolNameLength: 48 })
  expect((await agentIn(machine, 'cursor')).settings).toEqual({ maxToolNameLength: 30 })
})

test('the registered command serves names that fit behind the prefix, and its calls are noted', async () => {
  const machine = sandbox()
  await machine.json('mcp', 'set', 'warehouse-reports-and-archives', JSON.stringify(MEMORY_SERVER))
  await machine.json('mcp', 'probe')
  await machine.json('agents', 'connect', 'claude-code')
  const client = await startEntry(machine, readJson(machine.userHome, '.claude.json').mcpServers.plugboard)

  const tools = await toolsOf(client)
  expect(tools.filter((name) => name.startsWith('warehouse'))).toHaveLength(9)
  expect(tools.filter((name) => `mcp__plugboard__${name}`.length > 64)).toEqual([])
  await client.callTool({ name: 'warehouse-reports-and-archives__read_graph', arguments: {} })
  await expect.poll(async () => (await agentIn(machine, 'claude-code')).lastCallAt).toMatch(/^\d{4}-/)
})

test('a mistyped agent is wrong usage, with a suggestion', async () => {
  const { status, stderr } = await sandbox().run('agents', 'connect', 'cursr')
  expect([status, stderr]).toEqual([2, expect.stringContaining('"cursor"')])
})

test("an agent's own list of allowed servers that leaves the gateway out is pointed out", async () => {
  const machine = sandbox()
  writeFiles(machine.userHome, { '.gemini/settings.json': { mcp: { allowed: ['mine'] } } })
  const blocked = [{ code: 'gateway-blocked' }]
  expect((await machine.json('agents', 'connect', 'gemini')).diagnostics).toMatchObject(blocked)
  expect((await agentIn(machine, 'gemini')).diagnostics).toMatchObject(blocked)
})
