import { appendFileSync, cpSync, existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { expect, test } from 'vitest'
import { portableOrigin } from '../../src/main/services/team/portable'
import { connectAgent } from '../support/agent'
import { writeFiles } from '../support/environment'
import { commit, installedIds } from '../support/plugins'
import { sandbox } from '../support/sandbox'
import { LAB, MEMORY_SERVER, partsOf, pluginFiles, readJson, skill } from './support'

const FILE = 'plugboard.lock.json'
const withServer = (name) => pluginFiles(name, { '.mcp.json': { mcpServers: { notes: MEMORY_SERVER } } })
const exported = async (machine) => (await machine.json('export')).file

async function exportOfKit() {
  const machine = sandbox()
  const folder = machine.folder('kit', pluginFiles('kit', { 'skills/tidy/SKILL.md': skill('tidy') }))
  await machine.json('plugins', 'install', folder)
  await machine.json('config', 'set', 'tools', '{"profile": "full", "deny": ["team__*"]}')
  return { machine, folder, file: await exported(machine) }
}

test('another machine gets the recorded commits, switches, names and policy, and exports the same bytes', async () => {
  const [one, two] = [sandbox(), sandbox()]
  const lab = one.folder('lab', LAB)
  const recorded = commit(lab)
  // Installed first and sorted last, so only the recorded names can give it the plain prefix again.
  await one.json('plugins', 'install', one.folder('zeta', withServer('zeta')), '--yes')
  await one.json('plugins', 'install', 'kit', 'red', '--marketplace', pathToFileURL(lab).href, '--yes')
  await one.json('mcp', 'probe')
  await one.json('plugins', 'disable', 'red')
  await one.json('config', 'set', 'plugins.entries.kit@lab.disabled', '["skill:tidy"]')
  await one.json('config', 'set', 'tools.deny', '["notes-2__delete_entities"]')
  await one.json('config', 'set', 'agents.entries.cursor.tools.profile', '"minimal"')
  const file = await exported(one)
  expect(readFileSync(file, 'utf8')).not.toMatch(/\d{4}-\d\d-\d\dT|\.plugboard/)

  commit(lab, { 'kit/skills/newer/SKILL.md': skill('newer') })
  expect((await two.failure('sync', file, '--check')).code).toBe('out-of-sync')
  expect(existsSync(two.home.index)).toBe(false)
  const { installed } = await two.json('sync', file, '--yes')
  expect(installed.map((plugin) => [plugin.id, plugin.commit, plugin.enabled, partsOf(plugin)])).toEqual([
    ['kit@lab', recorded, true, ['agent:critic', 'command:ship', 'mcp:notes', 'skill:tidy']],
    ['red@lab', recorded, false, ['skill:a']],
    ['zeta', undefined, true, ['mcp:notes']],
  ])
  expect((await two.json('sync', file, '--check')).inSync).toBe(true)
  expect(readFileSync(await exported(two), 'utf8')).toBe(readFileSync(file, 'utf8'))
  expect(readJson(file).toolNames.prefixes).toEqual({ 'kit@lab/notes': 'notes-2', 'zeta/notes': 'notes' })
})

test('content whose hash differs is refused, and nothing changes', async () => {
  const { folder, file } = await exportOfKit()
  appendFileSync(join(folder, 'skills/tidy/SKILL.md'), 'And more.')
  const other = sandbox()
  expect(await other.failure('sync', file, '--yes')).toMatchObject({
    code: 'hash-mismatch',
    message: expect.stringContaining('kit'),
  })
  expect([await installedIds(other), existsSync(other.home.config)]).toEqual([[], false])
})

test('an entry that defines servers stays out of the file, and is refused once it has changed', async () => {
  const [one, two, three] = [sandbox(), sandbox(), sandbox()]
  const catalogue = (key) => ({
    'p/README.md': '',
    '.claude-plugin/marketplace.json': {
      name: 'lab',
      plugins: [
        { name: 'p', source: './p', strict: false, mcpServers: { s: { command: 'x', args: [key] } } },
      ],
    },
  })
  await one.json('plugins', 'install', 'p', '--marketplace', one.folder('lab', catalogue('hunter2')))
  const file = await exported(one)
  expect(readFileSync(file, 'utf8')).not.toContain('hunter2')
  const [{ components }] = (await two.json('sync', file)).installed
  expect(components).toMatchObject([{ name: 's', remedy: { action: 'approve' } }])

  one.folder('lab', catalogue('changed'))
  expect((await three.failure('sync', file)).code).toBe('hash-mismatch')
})

test('a check finds a switch, a rule or a file that has changed, and syncing puts them back', async () => {
  const { machine } = await exportOfKit()
  const [{ root }] = (await machine.json('plugins', 'list')).plugins
  await machine.json('plugins', 'disable', 'kit')
  await machine.json('config', 'set', 'tools.deny', '[]')
  appendFileSync(join(root, 'skills/tidy/SKILL.md'), 'Altered.')

  const { status, stdout } = await machine.run('sync', '--check', '--json')
  expect([status, JSON.parse(stdout).differences.map(({ kind }) => kind)]).toEqual([
    1,
    ['replace', 'switch', 'policy'],
  ])
  expect((await machine.json('sync')).inSync).toBe(true)
})

test("the user's own rules are replaced only with a yes", async () => {
  const { file } = await exportOfKit()
  const other = sandbox()
  await other.json('config', 'set', 'tools', '{"profile": "messaging", "deny": ["mine__*"]}')
  expect((await other.run('sync', file)).stdout).toContain('only with your yes')
  expect(readJson(other.home.config).tools).toEqual({ profile: 'messaging', deny: ['mine__*', 'team__*'] })
  await other.json('sync', file, '--yes')
  expect(readJson(other.home.config).tools).toEqual({ profile: 'full', deny: ['team__*'] })
})

test("with a yes, the file's servers take the file's names, but not from a server that it does not list", async () => {
  const [one, two, three] = [sandbox(), sandbox(), sandbox()]
  const [a, b] = ['a', 'b'].map((name) => one.folder(name, withServer(name)))
  const prefixesOn = async (machine) => readJson(await exported(machine)).toolNames.prefixes
  await one.json('plugins', 'install', a, b)
  const file = await exported(one)

  await two.json('plugins', 'install', b, a)
  expect(await prefixesOn(two)).toEqual({ 'a/notes': 'notes-2', 'b/notes': 'notes' })
  expect((await two.failure('sync', file)).code).toBe('out-of-sync')
  await two.json('sync', file, '--yes')
  expect(await prefixesOn(two)).toEqual({ 'a/notes': 'notes', 'b/notes': 'notes-2' })

  await three.json('plugins', 'install', three.folder('mine', withServer('mine')))
  await exported(three)
  expect((await three.failure('sync', file, '--yes')).code).toBe('out-of-sync')
  expect(await prefixesOn(three)).toMatchObject({ 'mine/notes': 'notes', 'b/notes': 'notes-2' })
})

test("the file's deny rule follows its tool where another plugin holds the server's name", async () => {
  const [one, two] = [sandbox(), sandbox()]
  await one.json('plugins', 'install', one.folder('team', withServer('team')), '--yes')
  await one.json('config', 'set', 'tools.deny', '["notes__delete_*", "notes__read_graph"]')
  await two.json('plugins', 'install', two.folder('mine', withServer('mine')), '--yes')
  const file = await exported(one)

  await two.run('sync', file, '--yes')
  const served = await (await connectAgent(two)).toolNames()
  expect(served).toEqual(expect.arrayContaining(['notes__read_graph', 'notes-2__open_nodes']))
  expect(served.filter((name) => /^notes-2__(delete|read)/.test(name))).toEqual([])
  const { stdout } = await two.run('sync', file, '--check', '--json')
  expect(stdout).toContain('notes-2__')
  expect(stdout).not.toContain('tools.deny')
})

test('a namesake from another origin is replaced only with a yes', async () => {
  const { file } = await exportOfKit()
  const other = sandbox()
  await other.json('plugins', 'install', other.folder('kit', withServer('kit')))
  expect((await other.failure('sync', file)).code).toBe('needs-yes')
  expect((await other.json('sync', file, '--yes')).installed.map(partsOf)).toEqual([['skill:tidy']])
})

test('plugins that the file does not list stay, unless pruned', async () => {
  const { machine } = await exportOfKit()
  await machine.json('plugins', 'install', machine.folder('mine', withServer('mine')))
  expect(await machine.json('sync', '--yes')).toMatchObject({ inSync: true, extra: ['mine'] })
  await machine.json('sync', '--prune')
  expect(await installedIds(machine)).toEqual(['kit'])
})

test("a plugin in the file's own repository travels with it", async () => {
  const [one, two] = [sandbox(), sandbox()]
  writeFiles(one.workspace, pluginFiles('kit', { 'skills/tidy/SKILL.md': skill('tidy') }, 'plugins/kit/'))
  commit(one.workspace)
  await one.json('plugins', 'install', './plugins/kit')
  expect((await one.json('export', 'tools/agents.json')).diagnostics).toEqual([])
  cpSync(one.workspace, two.workspace, { recursive: true })
  rmSync(one.workspace, { recursive: true })
  await two.json('sync', 'tools/agents.json')
  expect(await installedIds(two)).toEqual(['kit'])
})

test.each([
  ['https://token@example.com/a.git', 'https://example.com/a.git'],
  ['https://u:p/ss@example.com/a.git?key=1#main', 'https://example.com/a.git#main'],
  ['ssh://git:password@example.com/a.git', 'ssh://git@example.com/a.git'],
  ['git@example.com:a/b.git', 'git@example.com:a/b.git'],
])('%s is exported as %s', (url, clean) => {
  const entry = { name: 'a', source: { source: 'url', url }, headers: { Authorization: 'secret' } }
  const origin = { source: { kind: 'git' as const, url }, marketplace: { name: 'm', source: url }, entry }
  expect(portableOrigin(origin, '/repo')).toEqual({
    source: { kind: 'git', url: clean },
    marketplace: { name: 'm', source: clean },
    entry: { name: 'a' },
  })
})

test('a file with an unsafe id, no hash or a newer format is refused', async () => {
  const { file } = await exportOfKit()
  const team = readJson(file)
  const other = sandbox()
  const cases = [
    [{ plugins: { '../../kit': team.plugins.kit } }, 'invalid-team-file'],
    [{ plugins: { kit: { ...team.plugins.kit, contentHash: undefined } } }, 'invalid-team-file'],
    [{ plugboard: 3 }, 'newer-team-file'],
  ] as const
  for (const [change, code] of cases) {
    writeFileSync(file, JSON.stringify({ ...team, ...change }))
    expect((await other.failure('sync', file, '--yes')).code).toBe(code)
  }
  const kit = { ...team.plugins.kit, source: { kind: 'github' } }
  writeFileSync(file, JSON.stringify({ ...team, plugins: { kit } }))
  expect((await other.failure('sync', file, '--yes')).message).toContain(
    'plugins.kit.source.kind: it must be one of folder, link, archive, git, npm.',
  )
})

test('an export replaces an earlier one, and no other file', async () => {
  const { machine } = await exportOfKit()
  expect((await machine.json('export', FILE)).plugins).toEqual(['kit'])
  writeFiles(machine.workspace, { 'package.json': '{"name": "mine"}' })
  expect((await machine.failure('export', 'package.json')).code).toBe('file-exists')
})

test('a sync with a yes approves what an earlier one held back', async () => {
  const [one, two] = [sandbox(), sandbox()]
  await one.json('plugins', 'install', one.folder('kit', withServer('kit')))
  const file = await exported(one)
  const statusOn = async (machine) =>
    (await machine.json('plugins', 'inspect', 'kit')).plugins[0].components[0].status
  await two.json('sync', file)
  await two.json('sync', file)
  expect(await statusOn(two)).toBe('needs-setup')
  await two.json('sync', file, '--yes')
  expect(await statusOn(two)).toBe('works')
})
