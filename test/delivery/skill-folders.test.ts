import { existsSync, lstatSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { writeFiles } from '../support/environment'
import { sandbox } from '../support/sandbox'
import { pluginFiles, readJson, skill, snapshot, startEntry } from '../agents/support'

const KIT = {
  'skills/tidy/SKILL.md': skill('tidy', 'Run ${CLAUDE_PLUGIN_ROOT}/run.sh and read notes.md.'),
  'skills/tidy/notes.md': 'Notes.',
  'commands/ship.md': '---\ndescription: Ships it.\n---\nShip it.\n',
}

async function machineWithKit(userFiles = {}) {
  const machine = sandbox()
  writeFiles(machine.userHome, userFiles)
  const { plugins } = await machine.json('plugins', 'install', machine.folder('kit', pluginFiles('kit', KIT)))
  const claude = join(machine.userHome, '.claude/skills')
  return { ...machine, root: plugins[0].root, claude, shared: join(machine.userHome, '.agents/skills') }
}

async function servedSkills(machine, file) {
  const client = await startEntry(machine, readJson(machine.userHome, file).mcpServers.plugboard)
  const found = await client.callTool({ name: 'skills_search', arguments: { query: 'tidy' } }).catch(() => '')
  return JSON.stringify(found)
}

test('a skills folder holds rendered skills and commands, which follow each toggle', async () => {
  const { json, claude, root } = await machineWithKit()
  await json('agents', 'skills', 'claude', 'on')
  expect(readdirSync(claude)).toEqual(['ship', 'tidy'])
  expect(lstatSync(join(claude, 'tidy')).isDirectory()).toBe(true)
  expect(readFileSync(join(claude, 'tidy/SKILL.md'), 'utf8')).toContain(`Run ${root}/run.sh`)
  expect(readFileSync(join(claude, 'tidy/notes.md'), 'utf8')).toBe('Notes.')

  await json('config', 'set', 'plugins.entries.kit.disabled', '["command:ship"]')
  expect(readdirSync(claude)).toEqual(['tidy'])
  await json('plugins', 'disable', 'kit')
  expect(existsSync(claude)).toBe(false)
  await json('plugins', 'enable', 'kit')
  expect(readdirSync(claude)).toEqual(['tidy'])
  await json('plugins', 'uninstall', 'kit')
  expect(existsSync(claude)).toBe(false)
})

test('a skill follows an update of its plugin', async () => {
  const { json, claude, folder } = await machineWithKit()
  await json('agents', 'skills', 'claude', 'on')
  await json('plugins', 'install', folder('kit', { 'skills/tidy/SKILL.md': skill('tidy', 'Newer.') }))
  expect(readFileSync(join(claude, 'tidy/SKILL.md'), 'utf8')).toContain('Newer.')
})

test("the user's own skills, links and commands are never replaced, hidden or removed", async () => {
  const { json, claude, userHome, dir } = await machineWithKit({
    '.claude/skills/Tidy/SKILL.md': 'mine',
    '.claude/commands/ship.md': 'mine',
  })
  symlinkSync(join(dir, 'nowhere'), join(claude, 'kit-ship'))
  const before = snapshot(userHome)
  await json('agents', 'skills', 'claude', 'on')
  expect(readdirSync(claude)).toEqual(['Tidy', 'kit-ship', 'kit-ship-2', 'kit-tidy'])
  await json('agents', 'skills', 'claude', 'off')
  expect(snapshot(userHome)).toEqual(before)
})

test('a folder that the user puts in the place of ours is theirs', async () => {
  const { json, claude } = await machineWithKit()
  await json('agents', 'skills', 'claude', 'on')
  rmSync(join(claude, 'tidy'), { recursive: true })
  writeFiles(claude, { 'tidy/SKILL.md': 'mine' })
  await json('plugins', 'enable', 'kit')
  await json('agents', 'skills', 'claude', 'off')
  expect(snapshot(claude)).toEqual({ tidy: false, 'tidy/SKILL.md': 'mine' })
})

test('namesakes of two plugins are both there, and a name stays when the first goes', async () => {
  const { json, claude, folder } = await machineWithKit()
  await json('agents', 'skills', 'claude', 'on')
  await json(
    'plugins',
    'install',
    folder('other', pluginFiles('other', { 'skills/tidy/SKILL.md': skill('tidy') })),
  )
  expect(readdirSync(claude)).toEqual(['other-tidy', 'ship', 'tidy'])
  await json('plugins', 'disable', 'kit')
  expect(readdirSync(claude)).toEqual(['other-tidy'])
})

test('OpenClaw gets a folder that no other agent reads, for as long as it is connected', async () => {
  const { json, userHome, shared } = await machineWithKit()
  const { skillFolder } = await json('agents', 'connect', 'openclaw')
  expect(skillFolder).toMatchObject({ readers: ['OpenClaw'], count: 2 })
  expect(readdirSync(join(userHome, '.openclaw/skills'))).toEqual(['ship', 'tidy'])
  expect(existsSync(shared)).toBe(false)
  await json('agents', 'disconnect', 'openclaw')
  expect(snapshot(userHome)).toEqual({})
})

test('OpenClaw leaves its own folder while the shared one is on', async () => {
  const { json, userHome } = await machineWithKit()
  await json('agents', 'connect', 'openclaw')
  await json('agents', 'skills', 'agents', 'on')
  expect(existsSync(join(userHome, '.openclaw/skills'))).toBe(false)
  await json('agents', 'skills', 'agents', 'off')
  expect(readdirSync(join(userHome, '.openclaw/skills'))).toEqual(['ship', 'tidy'])
})

test('the gateway serves an agent just the skills that it finds in no folder', async () => {
  const machine = await machineWithKit()
  await machine.json('agents', 'connect', 'gemini', '--no-skills')
  await machine.json('agents', 'skills', 'agents', 'on')
  expect(await servedSkills(machine, '.gemini/settings.json')).not.toContain('kit:tidy')

  await machine.json('config', 'set', 'agents.entries.codex.withoutPlugins', '["kit"]')
  expect(existsSync(machine.shared)).toBe(false)
  expect(await servedSkills(machine, '.gemini/settings.json')).toContain('kit:tidy')
})

test('where one folder is a link to the other, no plugin repeats what its readers find there', async () => {
  const { json, claude, shared, home } = await machineWithKit({ '.claude/settings.json': '{}' })
  mkdirSync(shared, { recursive: true })
  symlinkSync(shared, claude)
  expect((await json('agents', 'skills', 'agents', 'on')).readers).toContain('Claude Code')
  await json('agents', 'connect', 'claude-code')
  const generated = join(home.dir, 'agents/claude-code/plugins/kit/skills/tidy/SKILL.md')
  expect([readdirSync(shared), existsSync(generated)]).toEqual([['ship', 'tidy'], false])
  await json('agents', 'skills', 'agents', 'off')
  expect([readdirSync(shared), existsSync(generated)]).toEqual([[], true])
})

test('a folder that cannot be written is reported, and holds nothing else back', async () => {
  const { json } = await machineWithKit({ '.claude/skills': 'a file' })
  expect(await json('agents', 'skills', 'claude', 'on')).toMatchObject({
    count: 0,
    diagnostics: [{ severity: 'error' }],
  })
  await json('agents', 'connect', 'claude-code')
  const { components } = (await json('plugins', 'inspect', 'kit')).plugins[0]
  expect(components.map(({ agents }) => agents['claude-code'].route)).toEqual(['native', 'native'])
  expect((await json('agents', 'disconnect', 'claude-code')).outcome).toBe('restored')
})

test("a skill does not take the name of one of the agent's own commands", async () => {
  const { json, claude, folder } = await machineWithKit()
  await json('plugins', 'install', folder('loop', pluginFiles('loop', { 'commands/help.md': skill('help') })))
  await json('agents', 'skills', 'claude', 'on')
  expect(readdirSync(claude)).toEqual(['loop-help', 'ship', 'tidy'])
})
