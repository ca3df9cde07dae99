// Those who connected with 0.1.0 lose nothing and get nothing twice.
import { cpSync, existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { readJson, snapshot } from '../agents/support'
import { connectAgent } from '../support/agent'
import { testInAgents } from '../support/each-agent'
import { writeFiles } from '../support/environment'
import { idOf, runAgent } from '../support/real-agents'
import { layReleasedState } from '../support/released'
import { sandbox } from '../support/sandbox'
import { sentIn } from './fixture'

function upgraded() {
  const machine = sandbox()
  layReleasedState(machine)
  return machine
}

const SKILLS = ['held-tidy', 'linked-tidy', 'ship', 'tidy']

test('nothing is written to a new place until the user has seen it', async () => {
  const machine = upgraded()
  const places = () =>
    Object.keys(snapshot(machine.userHome))
      .filter((path) => !path.includes('skills/'))
      .sort()
  const before = places()
  const { agents } = await machine.json('agents', 'list')
  expect(agents[0]).toMatchObject({ connected: true, diagnostics: [{ code: 'connect-again' }] })

  await machine.json('plugins', 'enable', 'off')
  expect(places()).toEqual(before)
  expect(readdirSync(join(machine.userHome, '.claude/skills'))).toEqual([...SKILLS, 'off-tidy'].sort())
  expect(existsSync(join(machine.home.dir, 'recovered'))).toBe(false)

  const { changes } = await machine.json('agents', 'connect', 'claude-code', '--dry-run')
  expect(changes).toContainEqual({
    action: 'remove-folder',
    path: join(machine.userHome, '.claude/skills/tidy'),
  })
  expect(changes.map(({ path }) => path)).toContain(join(machine.userHome, '.claude/settings.json'))
})

test('what the user changed in a linked skill outlasts the upgrade', async () => {
  const machine = upgraded()
  const tidy = writeFiles(join(machine.userHome, '.claude/skills/tidy'), {
    'notes.md': 'my notes',
    'SKILL.md': 'my edit',
  })
  await machine.json('agents', 'refresh')
  expect(['notes.md', 'SKILL.md'].map((name) => readFileSync(join(tidy, name), 'utf8'))).toEqual([
    'my notes',
    'my edit',
  ])
  const { setAside } = await machine.json('agents', 'connect', 'claude-code')
  expect(snapshot(setAside[0].to)).toEqual({ 'SKILL.md': 'my edit', 'notes.md': 'my notes' })
})

test('Codex gets the tools themselves from its first start, and the config loses what 0.1.0 withheld', async () => {
  const machine = upgraded()
  const overlap = { plugins: ['held'], servers: [] }
  const config = readJson(machine.home.config)
  config.agents.entries.codex.withoutPlugins = ['held', 'linked']
  writeFiles(machine.home.dir, {
    'config.json': config,
    'agents/overlaps.json': { format: 1, data: { codex: { overlap, withheld: overlap } } },
  })
  expect(await (await connectAgent(machine, { agent: 'codex' })).toolNames()).not.toContain('tools_call')
  const { settings } = (await machine.json('agents', 'list')).agents.find(({ id }) => id === 'codex')
  expect(settings).toEqual({ maxToolNameLength: 48, withoutPlugins: ['linked'] })
})

test.each(['where it was', 'in a copy'])(
  'disconnecting gives back the files from before 0.1.0, %s',
  async (where) => {
    const machine = upgraded()
    const original = readJson(machine.home.dir, 'agents/claude-code/before-connect/.claude.json')
    const userHome = where === 'in a copy' ? join(machine.dir, 'copy') : machine.userHome
    const before = snapshot(machine.userHome)
    if (where === 'in a copy')
      cpSync(machine.userHome, (machine.env.HOME = userHome), { recursive: true, verbatimSymlinks: true })

    const { agents } = await machine.json('agents', 'disconnect', '--all')
    expect(agents.map(({ outcome }) => outcome)).toEqual(['restored', 'restored'])
    expect(readJson(userHome, '.claude.json')).toEqual(original)
    expect(
      Object.keys(snapshot(userHome)).filter((path) => /^\.(claude|agents)\/skills\/./.test(path)),
    ).toEqual([])
    if (where === 'in a copy') expect(snapshot(machine.userHome)).toEqual(before)
  },
)

testInAgents(
  'has each skill once before it is connected again, and after',
  async (agent) => {
    const machine = upgraded()
    const listed = async () => {
      const sent = sentIn((await runAgent(machine, agent)).first)
      expect(sent).not.toContain('skills_search')
      return [...sent.matchAll(/\\n- ([\w:-]*(?:tidy|ship)): /g)].map(([, name]) => name).sort()
    }
    expect(await listed()).toEqual(SKILLS)
    await machine.json('agents', 'connect', idOf(agent))
    expect(await listed()).toEqual(['held:tidy', 'kit:ship', 'kit:tidy', 'linked:tidy'])
  },
  ['claude', 'codex'],
)
