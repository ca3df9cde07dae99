import { existsSync, mkdirSync, readFileSync, renameSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { MEMORY_SERVER, snapshot } from '../agents/support'
import { connectAgent } from '../support/agent'
import { testInAgents } from '../support/each-agent'
import { writeFiles } from '../support/environment'
import { commit, git } from '../support/plugins'
import { runAgent } from '../support/real-agents'
import { sandbox } from '../support/sandbox'
import { connect, installKit, kitFiles, sentIn } from './fixture'

function withProject(files = {}) {
  const machine = sandbox()
  const project = machine.workspace
  commit(project, { 'src/main.txt': 'text', ...files })
  git(project, 'worktree', 'add', '-q', '../tree')
  return { machine, project, tree: join(machine.dir, 'tree'), elsewhere: machine.folder('elsewhere') }
}

const onlySkill = (name) => ({
  '.claude-plugin/plugin.json': { name },
  [`skills/${name}-skill/SKILL.md`]: '---\ndescription: A skill\n---\nText\n',
})

testInAgents('follows what is on and off in a project, its subfolders and its worktrees', async (agent) => {
  const { machine, project, tree, elsewhere } = withProject()
  // These two heed a project's files only where the user has told them to trust it.
  writeFiles(machine.userHome, {
    '.copilot/config.json': { trustedFolders: [project, tree] },
    '.codex/config.toml': `[projects."${project}"]\ntrust_level = "trusted"\n`,
  })
  await connect(machine, agent)
  await installKit(machine, ['--project'])
  await installKit(machine, [], onlySkill('global'), 'global')
  await machine.json('plugins', 'disable', 'global', '--project', join(project, 'src'))

  const seenIn = async (cwd) => {
    const sent = sentIn((await runAgent(machine, agent, { cwd })).first)
    return ['tidy', 'LISTED-critic', 'global-skill', 'skills_search'].filter((mark) => sent.includes(mark))
  }
  expect(await seenIn(join(project, 'src'))).toEqual(['tidy', 'LISTED-critic'])
  expect(await seenIn(tree)).toEqual(['tidy', 'LISTED-critic'])
  expect(await seenIn(elsewhere)).toEqual(['global-skill'])
  expect([git(project, 'status', '--porcelain'), git(tree, 'status', '--porcelain')]).toEqual(['', ''])
  expect((await machine.json('projects', 'list')).projects.map(({ root }) => root)).toEqual([
    elsewhere,
    project,
  ])
})

test('leaving takes everything back out of a project', async () => {
  const { machine, project, tree } = withProject()
  const everything = () => [snapshot(project), snapshot(tree)]
  const before = everything()
  await installKit(machine, ['--project'])
  for (const id of ['claude-code', 'codex', 'copilot']) await machine.json('agents', 'connect', id)
  const written = everything()
  expect(written).not.toEqual(before)
  git(project, 'clean', '-xfd')
  await machine.json('agents', 'refresh')
  expect(everything()).toEqual(written)
  await machine.json('agents', 'disconnect', '--all')
  expect(everything()).toEqual(before)
})

test("a project's servers and skills go through the gateway there alone, also to an agent that knows no projects", async () => {
  const { machine, tree, elsewhere } = withProject()
  await machine.json('agents', 'connect', 'cursor')
  await installKit(machine, ['--project'], {
    ...kitFiles(),
    '.mcp.json': { mcpServers: { notes: MEMORY_SERVER } },
  })
  const toolsIn = async (cwd) => (await connectAgent(machine, { agent: 'cursor', cwd })).toolNames()
  expect(await toolsIn(tree)).toEqual(expect.arrayContaining(['notes__read_graph', 'skills_search']))
  expect(await toolsIn(elsewhere)).toEqual([])
  expect(existsSync(join(machine.userHome, '.cursor/plugins'))).toBe(false)
})

test("a repository's settings switch a plugin off at once, and on once they are trusted", async () => {
  const entries = { global: { enabled: false }, kit: { enabled: true } }
  const { machine, project, tree } = withProject({ '.plugboard/settings.json': { plugins: { entries } } })
  await installKit(machine)
  await installKit(machine, [], onlySkill('global'), 'global')
  await machine.json('plugins', 'disable', 'kit')
  await machine.json('agents', 'connect', 'claude-code')
  const onIn = async (folder) =>
    (await machine.json('plugins', 'list', '--project', folder)).plugins.flatMap(({ id, enabled }) =>
      enabled ? id : [],
    )
  const forClaude = () =>
    JSON.parse(readFileSync(join(project, '.claude/settings.local.json'), 'utf8')).enabledPlugins

  expect(await onIn(project)).toEqual([])
  expect(forClaude()).toEqual({ 'global@plugboard': false })
  await machine.json('trust', '--yes')
  expect(await onIn(project)).toEqual(['kit'])
  expect(forClaude()).toEqual({ 'global@plugboard': false, 'kit@plugboard': true })
  const { ask } = await connectAgent(machine, { cwd: join(tree, 'src') })
  expect(await ask('skills_search', { query: '' })).toMatch(/^(- kit:.*\n?)+$/)
  expect((await machine.failure('plugins', 'enable', 'global', '--project')).message).toContain(
    'switches global off',
  )
})

test('a file that the repository shares is named in the preview, and edited only on the word of the user', async () => {
  const files = {
    '.codex/config.toml': 'model = "x"\n',
    '.plugboard/settings.json': { plugins: { entries: { kit: { enabled: false } } } },
  }
  const { machine, project, tree } = withProject(files)
  await machine.json('agents', 'connect', 'codex')
  await installKit(machine)
  expect(git(project, 'status', '--porcelain')).toBe('')
  const { sharedFiles } = await machine.json('plugins', 'disable', 'kit', '--project', '--dry-run')
  expect(sharedFiles).toEqual([project, tree].map((folder) => join(folder, '.codex/config.toml')))
  await machine.json('plugins', 'disable', 'kit', '--project')
  expect(git(project, 'status', '--porcelain')).toBe('M .codex/config.toml')
  await machine.json('projects', 'reset')
  expect(git(project, 'status', '--porcelain')).toBe('')
})

test('a link in a clone leads no write out of it', async () => {
  const { machine, project, elsewhere } = withProject()
  symlinkSync(elsewhere, join(project, '.codex'))
  mkdirSync(join(project, '.claude'))
  symlinkSync(join(elsewhere, 'new.json'), join(project, '.claude/settings.local.json'))
  for (const id of ['claude-code', 'codex']) await machine.json('agents', 'connect', id)
  const { stderr } = await machine.run('plugins', 'install', machine.folder('kit', kitFiles()), '--project')
  expect(stderr).toContain('leads outside its project')
  expect(snapshot(elsewhere)).toEqual({})
})

test('an empty .git folder above a project does not take its place', async () => {
  const machine = sandbox()
  mkdirSync(join(machine.dir, '.git'))
  await installKit(machine, ['--project'])
  expect((await machine.json('projects', 'list')).projects).toMatchObject([{ root: machine.workspace }])
})

test('a project that is missing is refused, and one that has moved takes its choices along', async () => {
  const machine = sandbox()
  const [old, moved] = [machine.folder('old'), join(machine.dir, 'moved')]
  await machine.json('agents', 'connect', 'claude-code')
  await installKit(machine, ['--project', old])
  renameSync(old, moved)

  const config = readFileSync(machine.home.config, 'utf8')
  for (const command of [
    ['enable', 'kit'],
    ['install', machine.folder('new', onlySkill('new'))],
  ]) {
    expect((await machine.failure('plugins', ...command, '--project', old)).message).toBe(
      `There is no project at ${old}.`,
    )
  }
  expect((await machine.failure('plugins', 'enable', 'kit', '--project', machine.userHome)).code).toBe(
    'not-a-project',
  )
  expect(readFileSync(machine.home.config, 'utf8')).toBe(config)
  expect((await machine.json('projects', 'list')).projects).toMatchObject([{ root: old, exists: false }])

  await machine.json('projects', 'move', old, moved)
  expect((await machine.json('plugins', 'list', '--project', moved)).plugins[0].enabled).toBe(true)
  expect(existsSync(old)).toBe(false)
  await machine.json('agents', 'disconnect', '--all')
  expect(snapshot(moved)).toEqual({})
})
