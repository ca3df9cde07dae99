import { existsSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { listProblems } from '../../src/main/services/diagnostics/problems'
import { sandbox } from '../support/sandbox'

const KIT = {
  '.claude-plugin/plugin.json': { name: 'kit', version: '1.2.0', description: 'Red \u001b[31m\u009b text' },
  'skills/tidy/SKILL.md': '---\nname: tidy\ndescription: Tidy a folder\n---\nTidy.',
  'agents/helper.md': 'Helps.',
  '.mcp.json': {
    local: { command: 'no-such-program' },
    cloud: { type: 'http', url: 'http://ann:pw@127.0.0.1:9/mcp?team=red' },
  },
}

async function withKit() {
  const machine = sandbox()
  await machine.json('plugins', 'install', machine.folder('kit', KIT), '--yes')
  return machine
}

test('inspect shows a folder without installing it, and writes nothing to the store', async () => {
  const machine = sandbox()
  const [plugin] = (await machine.json('plugins', 'inspect', machine.folder('kit', KIT))).plugins
  expect(plugin).toMatchObject({
    id: 'kit',
    version: '1.2.0',
    format: 'claude',
    enabled: false,
    installed: false,
  })
  expect(plugin.components).toMatchObject([
    { kind: 'mcp', name: 'local', status: 'needs-setup', reason: expect.stringContaining('no-such-program') },
    {
      kind: 'mcp',
      status: 'needs-setup',
      transport: 'streamable-http',
      url: 'http://***@127.0.0.1:9/mcp?team=***',
    },
    { kind: 'skill', name: 'tidy', status: 'works' },
    { kind: 'agent', name: 'helper', status: 'not-run' },
  ])
  expect(existsSync(machine.home.index)).toBe(false)
})

test('bundle text cannot steer the terminal, as text or as JSON', async () => {
  const machine = await withKit()
  for (const flags of [[], ['--json']]) {
    const { stdout } = await machine.run('plugins', 'inspect', 'kit', ...flags)
    expect(stdout).toContain('Red ')
    expect([...stdout].filter((character) => '\u001b\u009b'.includes(character))).toEqual([])
  }
})

test('a plugin and each of its parts can be switched off and on', async () => {
  const machine = await withKit()
  const inspect = async () => (await machine.json('plugins', 'inspect', 'kit')).plugins[0]
  await machine.json('plugins', 'disable', 'KIT')
  expect((await machine.json('plugins', 'list')).plugins).toMatchObject([{ id: 'kit', enabled: false }])
  await machine.json('plugins', 'enable', 'kit')
  await machine.json('plugins', 'disable', 'kit', '--component', 'tidy')
  const plugin = await inspect()
  expect([plugin.enabled, plugin.components.find(({ name }) => name === 'tidy').enabled]).toEqual([
    true,
    false,
  ])
})

test('a mistyped id gets a suggestion and status 1; wrong usage gets status 2', async () => {
  const machine = await withKit()
  expect(await machine.failure('plugins', 'enable', 'kti')).toMatchObject({ hint: 'Did you mean "kit"?' })
  expect((await machine.run('plugins', 'inspect', 'kti')).status).toBe(1)
  expect((await machine.run('plugins', 'enable')).status).toBe(2)
  expect((await machine.failure('plugins', 'lst')).code).toBe('usage')
})

test('a plugin whose files are gone claims nothing', async () => {
  const machine = await withKit()
  rmSync((await machine.json('plugins', 'list')).plugins[0].root, { recursive: true })
  const [plugin] = (await machine.json('plugins', 'inspect', 'kit')).plugins
  expect(new Set(plugin.components.map(({ status }) => status))).toEqual(new Set(['broken']))
  expect(await listProblems(machine.home)).toMatchObject([
    { code: 'files-gone', plugin: { id: 'kit' }, repair: { label: 'Fetch them again' } },
  ])
})

test('a linked plugin shows its folder as it is now', async () => {
  const machine = sandbox()
  const folder = machine.folder('kit', KIT)
  await machine.json('plugins', 'install', folder, '--link', '--yes')
  rmSync(join(folder, 'skills'), { recursive: true })
  const [plugin] = (await machine.json('plugins', 'inspect', 'kit')).plugins
  expect(plugin.components.map(({ kind }) => kind)).toEqual(['mcp', 'mcp', 'agent'])
})

test('each problem names its file and its fix, until its plugin is switched off', async () => {
  const machine = await withKit()
  expect(await listProblems(machine.home)).toMatchObject([
    { path: '.mcp.json', component: { remedy: { action: 'install-program', program: 'no-such-program' } } },
    { path: '.mcp.json', component: { remedy: { action: 'probe' } } },
  ])
  await machine.json('plugins', 'disable', 'kit')
  expect(await listProblems(machine.home)).toEqual([])
})

test("a server of the user's own that cannot start is a problem too", async () => {
  const machine = sandbox()
  await machine.json('config', 'set', 'mcp.servers.mine', '{"command":"no-such-program"}')
  expect(await listProblems(machine.home)).toMatchObject([
    { path: machine.home.config, component: { serverId: 'mine' } },
  ])
})

test('a plugin answers to its name as people write it, in commands and in the config', async () => {
  const machine = sandbox()
  const isOn = async () => (await machine.json('plugins', 'inspect', 'Project Notes')).plugins[0].enabled
  await machine.json('plugins', 'install', 'project-notes@starter')
  await machine.json('config', 'set', 'plugins.entries.project-notes.enabled', 'false')
  expect(await isOn()).toBe(false)

  machine.folder('home/.plugboard', {
    'config.json': { plugins: { entries: { 'Project-Notes@Starter': { enabled: false } } } },
  })
  expect(await isOn()).toBe(false)
  await machine.json('plugins', 'enable', 'project-notes')
  expect(await isOn()).toBe(true)
})

test("a skill's when_to_use is part of its description, so a search finds it", async () => {
  const machine = sandbox()
  const text = '---\ndescription: Tidies up.\nwhen_to_use: After a refactoring.\n---\n'
  await machine.json('plugins', 'install', machine.folder('kit', { 'skills/tidy/SKILL.md': text }))
  expect((await machine.run('skills', 'search', 'refactoring')).stdout).toContain(
    'Tidies up. After a refactoring.',
  )
})
