// Plugboard changes and removes only what it wrote, and only while that is unchanged.
import { cpSync, existsSync, readdirSync, readFileSync, renameSync, rmSync, symlinkSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { MEMORY_SERVER, readJson, snapshot, startEntry, toolsOf } from '../agents/support'
import { connectAgent } from '../support/agent'
import { writeFiles } from '../support/environment'
import { sandbox } from '../support/sandbox'
import { installKit, kitFiles } from './fixture'

const PLACES = {
  'a generated plugin': [
    ['connect', 'gemini'],
    ['disconnect', 'gemini'],
    '.gemini/extensions/plugboard-kit/skills/tidy',
  ],
  'a skills folder': [['skills', 'claude', 'on'], ['skills', 'claude', 'off'], '.claude/skills/tidy'],
}

const recovered = ({ home }) =>
  Object.values(snapshot(join(home.dir, 'recovered')))
    .filter(Boolean)
    .sort()

/** The same machine, with its commands run under another HOME. */
function withHome(machine, userHome) {
  machine.env.HOME = userHome
  return { ...machine, userHome }
}

for (const [place, [on, off, path]] of Object.entries(PLACES)) {
  async function edited() {
    const machine = sandbox()
    await installKit(machine)
    await machine.json('agents', ...on)
    const folder = writeFiles(join(machine.userHome, path), { 'notes.md': 'my notes', 'SKILL.md': 'my edit' })
    return { machine, folder }
  }

  test.each([
    ['a toggle', ['plugins', 'disable', 'kit']],
    ['an uninstall', ['plugins', 'uninstall', 'kit']],
    ['leaving', ['agents', ...off]],
  ])(`what the user changed in ${place} is set aside by %s, which says where`, async (_, command) => {
    const { machine, folder } = await edited()
    const { stdout, stderr } = await machine.run(...command)
    expect(recovered(machine)).toEqual(['my edit', 'my notes'])
    expect(stdout + stderr).toContain(join(machine.home.dir, 'recovered'))
    expect(existsSync(folder)).toBe(false)
    expect((await machine.json('agents', 'list')).setAside).toHaveLength(1)
  })

  test(`an update of ${place} keeps an added file, and sets an edited one aside`, async () => {
    const { machine, folder } = await edited()
    machine.folder('kit', kitFiles('second'))
    await machine.json('plugins', 'update', 'kit', '--yes')
    expect(readFileSync(join(folder, 'notes.md'), 'utf8')).toBe('my notes')
    expect(readFileSync(join(folder, 'SKILL.md'), 'utf8')).toContain('SKILL-second')
    expect(recovered(machine)).toEqual(['my edit'])
  })

  test(`a namesake from another origin gets nothing that was added to ${place}`, async () => {
    const { machine, folder } = await edited()
    await machine.json('plugins', 'install', machine.folder('other', kitFiles('second')), '--force')
    expect(readdirSync(folder)).not.toContain('notes.md')
    expect(recovered(machine)).toEqual(['my edit', 'my notes'])
  })
}

test("a folder of the user's in the place of ours is left alone, and the gateway stands in", async () => {
  const machine = sandbox()
  const theirs = writeFiles(join(machine.userHome, '.gemini/extensions/plugboard-kit'), {
    'mine.txt': 'mine',
  })
  await machine.json('agents', 'connect', 'gemini')
  const { stderr } = await machine.run('plugins', 'install', machine.folder('kit', kitFiles()))
  expect(stderr).toContain('Gemini CLI did not get kit')
  expect(
    await (await connectAgent(machine, { agent: 'gemini' })).ask('skills_read', { name: 'tidy' }),
  ).toContain('SKILL-first')
  await machine.json('agents', 'disconnect', '--all')
  expect(readdirSync(theirs)).toEqual(['mine.txt'])
})

test('the preview names every file and folder that connecting then makes', async () => {
  const machine = sandbox()
  await installKit(machine)
  for (const id of [
    'claude-code',
    'codex',
    'gemini',
    'copilot',
    'opencode',
    'cursor',
    'vscode',
    'openclaw',
  ]) {
    const before = snapshot(machine.userHome)
    const { changes } = await machine.json('agents', 'connect', id, '--dry-run')
    expect(snapshot(machine.userHome)).toEqual(before)
    await machine.json('agents', 'connect', id)
    const written = Object.entries(snapshot(machine.userHome)).filter(
      ([path, text]) => text && text !== before[path],
    )
    const isNamed = ([path]) =>
      changes.some((change) => `${join(machine.userHome, path)}/`.startsWith(`${change.path}/`))
    expect(written.length).toBeGreaterThan(0)
    expect(written.filter((entry) => !isNamed(entry))).toEqual([])
  }
  await machine.json('agents', 'skills', 'agents', 'on')
  expect((await machine.json('agents', 'disconnect', '--all')).agents).toHaveLength(8)
  expect(snapshot(machine.userHome)).toEqual({})
})

test('queries write nothing, and generating again gives the same bytes', async () => {
  const machine = sandbox()
  await installKit(machine, ['--automation'])
  await machine.json('agents', 'connect', 'codex')
  const everything = () => [snapshot(machine.userHome), snapshot(machine.home.dir)]
  const generated = snapshot(machine.userHome)
  writeFiles(machine.home.dir, { 'config.json': { plugins: { entries: { kit: { enabled: false } } } } })
  const before = everything()
  for (const query of [
    'plugins list',
    'plugins inspect kit',
    'agents list',
    'context',
    'projects list',
    'skills list',
  ]) {
    await machine.json(...query.split(' '))
  }
  expect(everything()).toEqual(before)

  await machine.json('agents', 'refresh')
  expect(snapshot(machine.userHome)).not.toEqual(generated)
  await machine.json('plugins', 'enable', 'kit')
  expect(snapshot(machine.userHome)).toEqual(generated)
})

test('a key that the user changed in the agent stays, is pointed out, and connecting again mends it', async () => {
  const machine = sandbox()
  await installKit(machine)
  await machine.json('agents', 'connect', 'claude-code')
  const file = join(machine.userHome, '.claude/settings.json')
  writeFiles(machine.userHome, {
    '.claude/settings.json': { ...readJson(file), enabledPlugins: { 'kit@plugboard': false } },
  })
  await installKit(machine, [], kitFiles('first', 'other'), 'other')
  expect(readJson(file).enabledPlugins).toEqual({ 'kit@plugboard': false, 'other@plugboard': true })
  expect((await machine.json('agents', 'list')).agents[0].diagnostics).toMatchObject([
    { code: 'changed-in-agent' },
  ])
  await machine.json('agents', 'connect', 'claude-code')
  expect(readJson(file).enabledPlugins['kit@plugboard']).toBe(true)
})

test('a disconnect that meets a broken file says so, and a second one finishes', async () => {
  const machine = sandbox()
  await installKit(machine)
  await machine.json('agents', 'connect', 'claude-code')
  const whole = readFileSync(join(machine.userHome, '.claude/settings.json'), 'utf8')
  writeFiles(machine.userHome, { '.claude/settings.json': '{ half' })
  expect((await machine.failure('agents', 'disconnect', 'claude-code')).message).toContain('settings.json')
  writeFiles(machine.userHome, { '.claude/settings.json': whole, '.plugboard/config.json': '{ broken' })
  await machine.json('agents', 'disconnect', 'claude-code')
  expect(snapshot(machine.userHome)).toEqual({})
})

test.each(['copied', 'moved'])('a %s home folder keeps to itself', async (how) => {
  const machine = sandbox()
  await installKit(machine)
  for (const id of ['claude-code', 'codex']) await machine.json('agents', 'connect', id)
  const noted = { plugboard: { installLocation: join(machine.home.dir, 'agents/claude-code') } }
  writeFiles(machine.userHome, { '.claude/plugins/known_marketplaces.json': noted })
  await installKit(machine, [], kitFiles('first', 'second'), 'second')
  expect(readJson(machine.userHome, '.claude/plugins/known_marketplaces.json')).toEqual(noted)
  const [old, newHome] = [machine.userHome, join(machine.dir, 'new home')]
  if (how === 'copied') cpSync(old, newHome, { recursive: true })
  else renameSync(old, newHome)
  const left = () => existsSync(old) && [snapshot(old), snapshot(machine.home.dir)]
  const before = left()

  const moved = withHome(machine, newHome)
  expect((await moved.json('agents', 'list')).agents[0].connected).toBe(true)
  await installKit(moved, [], kitFiles('first', 'other'), 'other')
  expect(JSON.stringify(snapshot(newHome))).not.toContain(old)
  expect(
    await toolsOf(await startEntry(moved, readJson(newHome, '.claude.json').mcpServers.plugboard)),
  ).not.toContain('skills_search')
  rmSync(join(newHome, '.claude/plugins'), { recursive: true })
  await moved.json('agents', 'disconnect', '--all')
  expect(snapshot(newHome)).toEqual({})
  expect(left()).toEqual(before)
})

test("a plugin whose writing was cut short is finished, and is not taken for the user's", async () => {
  const machine = sandbox()
  await installKit(machine)
  const dying = `const fs = require('fs'), copy = fs.copyFileSync
    fs.copyFileSync = (from, to, mode) => {
      if (!from.endsWith('sweep.py') || !to.includes('.gemini')) return copy(from, to, mode)
      fs.writeFileSync(to, 'pri')
      process.kill(process.pid, 'SIGKILL')
    }`
  const preload = join(machine.folder('fault', { 'die.cjs': dying }), 'die.cjs')
  const killed = async (...args) => {
    machine.env.NODE_OPTIONS = `--require ${JSON.stringify(preload)}`
    expect((await machine.run(...args, '--json')).status).not.toBe(0)
    delete machine.env.NODE_OPTIONS
  }
  const script = join(machine.userHome, '.gemini/extensions/plugboard-kit/skills/tidy/scripts/sweep.py')

  await killed('agents', 'connect', 'gemini')
  await machine.json('agents', 'connect', 'gemini')
  expect(readFileSync(script, 'utf8')).toBe('print("SCRIPT")\n')

  machine.folder('kit', { 'skills/tidy/scripts/sweep.py': 'print("NEW")\n' })
  await killed('plugins', 'update', 'kit', '--yes')
  await machine.json('plugins', 'rollback', 'kit')
  expect(readFileSync(script, 'utf8')).toBe('print("SCRIPT")\n')

  await machine.json('agents', 'disconnect', 'gemini')
  expect(existsSync(join(machine.home.dir, 'recovered'))).toBe(false)
})

test.each([
  ['update', 'SKILL-second'],
  ['disable', undefined],
])('a killed %s reaches the agent when it is run again', async (verb, expected) => {
  const machine = sandbox()
  await installKit(machine)
  await machine.json('agents', 'connect', 'gemini')
  machine.folder('kit', kitFiles('second'))
  const dying = `const fs = require('fs'), open = fs.openSync
    fs.openSync = (path, ...rest) =>
      String(path).endsWith('agents.lock') ? process.kill(process.pid, 'SIGKILL') : open(path, ...rest)`
  machine.env.NODE_OPTIONS = `--require ${JSON.stringify(join(machine.folder('fault', { 'die.cjs': dying }), 'die.cjs'))}`
  await machine.run('plugins', verb, 'kit')
  delete machine.env.NODE_OPTIONS
  const given = () => /SKILL-\w+/.exec(JSON.stringify(snapshot(join(machine.userHome, '.gemini'))))?.[0]

  await machine.json('plugins', 'list')
  expect(given()).toBe('SKILL-first')
  await machine.json('plugins', verb, 'kit')
  expect(given()).toBe(expected)
})

test('among many plugins at once, a folder in the way and an edited file are treated as for one', async () => {
  const machine = sandbox()
  const names = Array.from({ length: 32 }, (_, index) => `kit-${index}`)
  const folders = (edition) => names.map((name) => machine.folder(name, kitFiles(edition, name)))
  const extensions = join(machine.userHome, '.gemini/extensions')
  writeFiles(extensions, { 'plugboard-kit-7/mine.txt': 'mine' })
  await machine.json('agents', 'connect', 'gemini')
  const { stderr } = await machine.run('plugins', 'install', ...folders('first'))
  expect(stderr.match(/did not get [\w-]+/g)).toEqual(['did not get kit-7'])
  expect(stderr).toContain('Move it away')

  writeFiles(extensions, { 'plugboard-kit-9/commands/kit-9/tidy.toml': 'my edit' })
  folders('second')
  expect((await machine.run('plugins', 'update', '--all')).stderr).toContain('recovered')
  expect(recovered(machine)).toEqual(['my edit'])
  const isUpdated = (name) =>
    JSON.stringify(snapshot(join(extensions, `plugboard-${name}`))).includes('SKILL-second')
  expect(names.filter((name) => !isUpdated(name))).toEqual(['kit-7'])
})

test('a home folder that is reached through a link is the same home', async () => {
  const machine = sandbox()
  const { userHome } = machine
  symlinkSync(userHome, join(machine.dir, 'link'))
  withHome(machine, join(machine.dir, 'link'))
  await installKit(machine, ['--automation'])
  await machine.json('agents', 'connect', 'codex')
  await machine.json('agents', 'skills', 'claude', 'on')
  const written = snapshot(userHome)
  expect(JSON.stringify(written)).not.toContain(join(machine.dir, 'link'))

  rmSync(join(machine.dir, 'link'))
  withHome(machine, userHome)
  await machine.json('agents', 'refresh')
  expect(snapshot(userHome)).toEqual(written)
  expect((await machine.json('agents', 'disconnect', 'codex')).outcome).toBe('restored')
})

test('an agent with two settings folders has a connection for each', async () => {
  const machine = sandbox()
  await installKit(machine)
  await machine.json('agents', 'connect', 'codex')
  machine.env.CODEX_HOME = join(machine.userHome, 'work')
  await machine.json('agents', 'connect', 'codex')
  delete machine.env.CODEX_HOME
  machine.folder('kit', kitFiles('second'))
  await machine.json('plugins', 'update', 'kit', '--yes')
  const updated = Object.entries(snapshot(machine.userHome)).filter(
    ([, text]) => text && text.includes('SKILL-second'),
  )
  expect(updated.map(([path]) => path.split('/')[0]).sort()).toEqual(['.codex', 'work'])
  await machine.json('agents', 'disconnect', '--all')
  expect(snapshot(machine.userHome)).toEqual({})
})

test('a switch for a skill that is gone hides no other', async () => {
  const machine = sandbox()
  await installKit(machine)
  await installKit(machine, [], kitFiles('first', 'other'), 'other')
  const stale = Array.from({ length: 20 }, (_, index) => `skill:gone-${index}`)
  await machine.json('config', 'set', 'plugins.entries.kit.disabled', JSON.stringify(stale))
  await machine.json('config', 'set', 'agents.entries.cursor.withoutPlugins', '["other"]')
  await machine.json('agents', 'skills', 'claude', 'on')
  const { ask } = await connectAgent(machine, { agent: 'claude-code' })
  expect(readdirSync(join(machine.userHome, '.claude/skills'))).toContain('tidy')
  expect(await ask('skills_search', { query: 'tidy' })).toMatch(/^- other:tidy[^\n]*$/)
})

test("an imported server is not served to its agent once it is edited, nor a project's once it is on", async () => {
  const machine = sandbox()
  const projects = { [machine.workspace]: { mcpServers: { db: { ...MEMORY_SERVER, env: { A: '1' } } } } }
  writeFiles(machine.userHome, { '.claude.json': { mcpServers: { own: MEMORY_SERVER }, projects } })
  await machine.json('agents', 'import', 'claude-code', '--yes')
  await machine.json('config', 'set', 'mcp.servers.own.env', '{"B":"2"}')
  await machine.json('config', 'set', 'mcp.servers.db-workspace.enabled', 'true')
  await machine.json('mcp', 'probe')
  await machine.json('agents', 'connect', 'claude-code')
  const served = async (options) =>
    (await (await connectAgent(machine, options)).toolNames()).filter((name) => name.endsWith('read_graph'))
  expect(await served({ agent: 'claude-code' })).toEqual([])
  expect(await served({ agent: 'claude-code', cwd: machine.folder('elsewhere') })).toEqual([
    'db-workspace__read_graph',
  ])
  expect(await served({ agent: 'codex' })).toHaveLength(2)
})

test('an agent whose folder was deleted does not get it back unasked', async () => {
  const machine = sandbox()
  await machine.json('agents', 'connect', 'codex')
  rmSync(join(machine.userHome, '.codex'), { recursive: true })
  await installKit(machine)
  expect(snapshot(machine.userHome)).toEqual({})
  await machine.json('agents', 'connect', 'codex')
  expect(readFileSync(join(machine.userHome, '.codex/config.toml'), 'utf8')).toMatch(
    /mcp_servers[^]*kit@plugboard/,
  )
})

test("a link of the user's in the place of our folder is not written through", async () => {
  const machine = sandbox()
  const [link, target] = [join(machine.userHome, '.gemini/extensions/plugboard-kit'), machine.folder('empty')]
  writeFiles(dirname(link), {})
  symlinkSync(target, link)
  await machine.json('agents', 'connect', 'gemini')
  const { stderr } = await machine.run('plugins', 'install', machine.folder('kit', kitFiles()))
  expect(stderr).toContain('Plugboard did not write it')
  expect(readdirSync(target)).toEqual([])
})
