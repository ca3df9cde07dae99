// An agent's copy that is not as it should be is reported, and mended on request.
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { snapshot } from '../agents/support'
import { writeFiles } from '../support/environment'
import { sandbox } from '../support/sandbox'
import { connect, installKit } from './fixture'

const IN_GEMINI = '.gemini/extensions/plugboard-kit'

function emptyFolder(folder) {
  rmSync(folder, { recursive: true })
  mkdirSync(folder)
}

async function kitInGemini() {
  const machine = sandbox()
  await installKit(machine)
  await connect(machine, 'gemini')
  return { machine, folder: join(machine.userHome, IN_GEMINI) }
}

test.each(['doctor --fix', 'agents refresh'])(
  '%s writes a deleted file again, and keeps an edit',
  async (line) => {
    const { machine, folder } = await kitInGemini()
    writeFileSync(join(folder, 'skills/tidy/SKILL.md'), 'Mine')
    expect((await machine.json('doctor')).healthy).toBe(true)
    const whole = snapshot(folder)

    rmSync(join(folder, 'gemini-extension.json'))
    expect((await machine.json('doctor')).findings).toMatchObject([
      { code: 'agent-outdated', message: 'Gemini CLI is not up to date with kit.' },
    ])
    await machine.json(...line.split(' '))
    expect(snapshot(folder)).toEqual(whole)
    expect((await machine.json('doctor')).healthy).toBe(true)
  },
)

test('doctor finishes a change that never reached the agents', async () => {
  const { machine, folder } = await kitInGemini()
  const config = JSON.parse(readFileSync(machine.home.config, 'utf8'))
  config.plugins.entries.kit.disabled = ['command:help']
  writeFileSync(machine.home.config, JSON.stringify(config))
  expect((await machine.json('doctor', '--fix')).findings).toMatchObject([
    { code: 'agent-outdated', fixed: true },
  ])
  expect(Object.keys(snapshot(folder)).join()).not.toContain('help.toml')
})

test('an agent that could not be given a plugin is not said to have it', async () => {
  const machine = sandbox()
  await connect(machine, 'gemini')
  writeFiles(machine.userHome, { [`${IN_GEMINI}/mine.md`]: 'Mine' })
  await installKit(machine, [], { '.claude-plugin/plugin.json': { name: 'kit' }, 'commands/go.md': 'Go.' })
  expect((await machine.run('plugins', 'inspect', 'kit')).stdout).toMatch(
    /Gemini CLI: 0 of 1 parts in full\n +go: It could not be written .* plugboard agents refresh/,
  )
})

test('several parts are switched in one command, or none if one is unknown', async () => {
  const { machine } = await kitInGemini()
  const disable = (...names) =>
    machine.run('plugins', 'disable', 'kit', ...names.flatMap((name) => ['--component', name]))
  expect((await disable('wipe', 'nothing')).status).toBe(1)
  expect((await disable('tidy', 'critic')).stdout).toContain('tidy, critic of kit are off.')
  expect(JSON.parse(readFileSync(machine.home.config, 'utf8')).plugins.entries.kit.disabled).toEqual([
    'agent:critic',
    'skill:tidy',
  ])
})

test("a Gemini extension's command is shown with its new name in Gemini CLI", async () => {
  const machine = sandbox()
  await connect(machine, 'gemini')
  await installKit(machine, [], {
    'gemini-extension.json': { name: 'kit' },
    'commands/hello.toml': 'prompt = "Hi"',
  })
  expect((await machine.run('plugins', 'inspect', 'kit')).stdout).toContain('hello: Type /kit:hello.')
})

test.each([
  ['an emptied folder', (machine) => emptyFolder(join(machine.userHome, IN_GEMINI))],
  [
    'a lost catalogue',
    (machine) => rmSync(join(machine.home.dir, 'agents/claude-code/.claude-plugin/marketplace.json')),
  ],
])('doctor mends %s', async (_, damage) => {
  const { machine } = await kitInGemini()
  await connect(machine, 'claude')
  const files = () => [
    snapshot(join(machine.userHome, '.gemini')),
    snapshot(join(machine.home.dir, 'agents')),
  ]
  const whole = files()
  damage(machine)
  expect((await machine.json('doctor', '--fix')).findings).toMatchObject([
    { code: 'agent-outdated', fixed: true },
  ])
  expect(files()).toEqual(whole)
})

test('doctor takes back a plugin that an agent should no longer have', async () => {
  const { machine, folder } = await kitInGemini()
  writeFileSync(machine.home.config, JSON.stringify({ plugins: { entries: { kit: { enabled: false } } } }))
  expect((await machine.json('doctor', '--fix')).findings).toMatchObject([
    { code: 'agent-outdated', fixed: true },
  ])
  expect(existsSync(folder)).toBe(false)
})

test('doctor minds neither an edit of a linked plugin nor a project that is gone', async () => {
  const machine = sandbox()
  await connect(machine, 'claude')
  await installKit(machine, ['--link'])
  const project = machine.folder('shop')
  await machine.json('plugins', 'disable', 'kit', '--project', project)
  machine.folder('kit', { 'notes.md': 'New' })
  rmSync(project, { recursive: true })
  expect(await machine.json('doctor')).toMatchObject({ healthy: true, problems: [] })
})
