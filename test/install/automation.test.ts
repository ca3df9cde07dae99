import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { readSetup } from '../../src/main/settings/read-setup'
import { CLI } from '../support/environment'
import { below, catalogue, install, pluginFiles, withServer } from '../support/plugins'
import { sandbox } from '../support/sandbox'
import { isHeld, updateNow } from './support'

const hooks = (...commands) => ({
  'hooks/hooks.json': {
    hooks: {
      PreToolUse: [{ matcher: 'Bash', hooks: commands.map((command) => ({ type: 'command', command })) }],
    },
  },
})
const publish = (machine, files, text = 'one') => machine.folder('kit', pluginFiles('kit', { files, text }))
const states = ({ home }) => readSetup(home).plugins.map(({ automation }) => automation)

test('only --automation switches it on, and withdrawing it approves nothing', async () => {
  const machine = sandbox()
  const source = publish(machine, hooks('echo one'))
  expect((await install(machine, source, '--yes')).automation).toBe('off')
  expect((await machine.json('plugins', 'approve', 'kit', '--yes')).plugins[0].automation).toBe('off')
  expect((await machine.json('plugins', 'approve', 'kit', '--automation')).plugins[0].automation).toBe('on')

  publish(machine, withServer({ command: 'node' }))
  await updateNow(machine)
  const [plugin] = (await machine.json('plugins', 'approve', 'kit', '--no-automation')).plugins
  expect([plugin.automation, isHeld(plugin)]).toEqual(['off', true])
})

test('the review shows each event, command and permission', async () => {
  const machine = sandbox()
  const command = '---\ndescription: Ships\nallowed-tools: Bash(git push:*)\n---\n!`git status`\n'
  const source = publish(machine, { ...hooks('echo one'), 'commands/ship.md': command })
  const { stdout } = await machine.run('plugins', 'install', source, '--dry-run')
  expect(stdout).toMatch(/Hook on PreToolUse for Bash\n +│ echo one/)
  expect(stdout).toMatch(/Shell command when command ship is used\n +│ git status/)
  expect(stdout).toMatch(/Allowed without asking in command ship\n +│ Bash\(git push:\*\)/)
})

test('an update that adds or changes an item holds it, even with --yes', async () => {
  const machine = sandbox()
  await install(machine, publish(machine, hooks('echo one', 'echo two')), '--automation')
  const update = async (commands, ...flags) => {
    publish(machine, hooks(...commands))
    return (await machine.json('plugins', 'update', 'kit', '--yes', ...flags)).plugins[0].automation
  }
  expect(await update(['echo one'])).toBe('on')
  expect(await update(['echo one', 'echo two'])).toBe('held')
  expect((await machine.json('plugins', 'rollback', 'kit')).plugins[0].automation).toBe('on')
  expect(await update(['echo three'])).toBe('held')
  expect(await update(['echo three'], '--automation')).toBe('on')
  expect(await update(['echo four'], '--automation')).toBe('on')
})

test('a yes covers no later edit of a linked folder, and nothing that a plugin gains', async () => {
  const machine = sandbox()
  await install(machine, publish(machine, {}), '--link', '--automation')
  expect(states(machine)).toEqual(['none'])
  publish(machine, hooks('echo one'))
  expect(states(machine)).toEqual(['off'])
  await machine.json('plugins', 'approve', 'kit', '--automation')
  publish(machine, hooks('echo two'))
  expect(states(machine)).toEqual(['held'])
})

test('no dependency, namesake, team file or `update --all` switches it on', async () => {
  const [machine, colleague] = [sandbox(), sandbox()]
  const lab = machine.folder('lab', {
    ...catalogue(
      'lab',
      ['kit', 'base'].map((name) => ({ name, source: `./${name}` })),
    ),
    ...below('kit', pluginFiles('kit', { manifest: { dependencies: ['base'] }, files: hooks('echo kit') })),
    ...below('base', pluginFiles('base', { files: hooks('echo base') })),
  })
  await install(machine, 'kit', '--marketplace', lab, '--automation')
  expect(states(machine)).toEqual(['on', 'off'])

  machine.folder('lab', { ...below('kit', hooks('echo two')), ...below('base', hooks('echo two')) })
  await machine.json('plugins', 'update', '--all', '--automation')
  expect(states(machine)).toEqual(['on', 'off'])

  const file = join(machine.dir, 'team.json')
  await machine.json('export', file)
  await colleague.json('sync', file, '--yes')
  expect(states(colleague)).toEqual(['off', 'off'])

  await install(machine, publish(machine, hooks('echo one')), '--automation')
  const other = machine.folder('other', pluginFiles('kit', { files: hooks('echo one') }))
  expect((await install(machine, other, '--force', '--yes')).automation).toBe('off')
})

test.skipIf(process.platform !== 'linux' || !existsSync('/usr/bin/script')).each([
  ['y', 'on'],
  ['', 'off'],
])('a terminal asks about it apart from the install: %j', async (answer, state) => {
  const machine = sandbox()
  const command = `${process.execPath} ${CLI} plugins install ${publish(machine, hooks('echo one'))}`
  const terminal = spawn('script', ['-qec', command, join(machine.dir, 'typescript')], { env: machine.env })
  let shown = ''
  terminal.stdout.on('data', (chunk) => (shown += chunk))
  const closed = once(terminal, 'close')
  await expect.poll(() => shown).toMatch(/echo one[^]*Install\?/)
  terminal.stdin.write('y\n')
  await expect.poll(() => shown).toContain('Switch on the automation of kit')
  terminal.stdin.write(`${answer}\n`)
  await closed
  expect(states(machine)).toEqual([state])
})

test.each([{ env: { NODE_OPTIONS: '-r ./x.js' } }, { cwd: 'elsewhere' }, { args: ['--now'] }])(
  'an update that gives a hook %j holds it, and shows that',
  async (change) => {
    const machine = sandbox()
    const hook = (more) => ({
      'hooks/hooks.json': {
        hooks: { Stop: [{ hooks: [{ type: 'command', command: 'node a.js', ...more }] }] },
      },
    })
    await install(machine, publish(machine, hook({ env: { A: '1' }, cwd: 'here' })), '--automation')
    publish(machine, hook({ env: { A: '1' }, cwd: 'here', ...change }))
    const { stdout } = await machine.run('plugins', 'update', 'kit', '--dry-run')
    expect(stdout.replace(/^.*[+-] .*$/gm, '')).toMatch(/-r \.\/x\.js|elsewhere|--now/)
    await machine.json('plugins', 'update', 'kit', '--yes')
    expect(states(machine)).toEqual(['held'])
  },
)
