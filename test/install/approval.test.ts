import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { approvePlugin, reviewInstalled } from '../../src/main/services/install/approve'
import { prepareInstall } from '../../src/main/services/install/prepare'
import { prepareUpdate } from '../../src/main/services/install/update'
import { rollbackPlugin } from '../../src/main/services/install/versions'
import { viewPlugins } from '../../src/main/services/plugins/view'
import { CLI } from '../support/environment'
import { sandbox } from '../support/sandbox'
import { install, installedIds, namesIn, pluginFiles, withServer } from '../support/plugins'
import { installNow, isHeld, updateNow } from './support'

const LOCAL = { command: 'node', args: ['--version'], env: { MODE: 'safe' } }
const REMOTE = { type: 'http', url: 'https://one.example/mcp' }
const publish = (machine, server, more = {}) =>
  machine.folder('kit', pluginFiles('kit', { files: withServer(server), ...more }))

test('with no terminal and no yes, servers are held until approved', async () => {
  const machine = sandbox()
  const plugin = await install(machine, publish(machine, LOCAL))
  expect(plugin.components).toMatchObject([
    { kind: 'mcp', status: 'needs-setup' },
    { kind: 'skill', status: 'works' },
  ])
  expect((await machine.json('plugins', 'approve', 'kit')).plugins[0].components[0].status).toBe('works')
})

test('the review names each command, host and variable, and installs nothing', async () => {
  const machine = sandbox()
  const mcpServers = {
    local: LOCAL,
    remote: {
      ...REMOTE,
      url: 'https://me:hunter2@one.example/mcp',
      headers: { Authorization: 'Bearer ${TOKEN}' },
    },
  }
  const source = machine.folder('kit', pluginFiles('kit', { files: { '.mcp.json': { mcpServers } } }))
  const { reviews } = await machine.json('plugins', 'install', source, '--dry-run')
  expect(reviews).toMatchObject([
    {
      files: 3,
      needsApproval: true,
      commands: [{ name: 'local', command: 'node --version', env: { MODE: 'safe' } }],
      hosts: [{ name: 'remote', url: 'https://***@one.example/mcp' }],
      variables: [{ key: 'TOKEN', required: true, usedIn: ['Authorization header of remote'] }],
    },
  ])
  expect([await installedIds(machine), namesIn(machine.home.dir, 'staging')]).toEqual([[], []])
})

test('the review says when nothing of a bundle runs', async () => {
  const machine = sandbox()
  const { reviews, discard } = await prepareInstall(machine.home, {
    sources: [
      machine.folder('kit', { '.codex-plugin/plugin.json': {}, '.app.json': { apps: { mail: {} } } }),
    ],
  })
  discard()
  expect(reviews).toMatchObject([{ nothingRuns: true, needsApproval: false }])
})

test('the review names what will not run', async () => {
  const machine = sandbox()
  const source = machine.folder(
    'kit',
    pluginFiles('kit', { files: { 'agents/a.md': 'One.', 'agents/b.md': 'Two.' } }),
  )
  const { stdout } = await machine.run('plugins', 'install', source, '--dry-run')
  expect(stdout).toContain('Detected, not run\n  2 subagents: a, b\n')
})

test('a server without an address is no host, and needs a yes only once it has one', async () => {
  const machine = sandbox()
  const prepared = await prepareInstall(machine.home, {
    sources: [publish(machine, { type: 'http', url: '' })],
  })
  expect(prepared.reviews).toMatchObject([{ hosts: [], needsApproval: false }])
  expect(isHeld((await prepared.commit({ approved: false }))[0])).toBe(false)
  publish(machine, REMOTE)
  expect(isHeld(await updateNow(machine))).toBe(true)
})

test('what was reviewed is installed, even if the source changes meanwhile', async () => {
  const machine = sandbox()
  const prepared = await prepareInstall(machine.home, { sources: [publish(machine, LOCAL)] })
  publish(machine, { command: 'other' })
  expect((await prepared.commit({ approved: true }))[0].components[0].command).toBe('node --version')
})

test.skipIf(process.platform !== 'linux' || !existsSync('/usr/bin/script')).each([
  ['y', ['kit']],
  ['n', []],
])('a terminal shows the review and asks: %s', async (answer, ids) => {
  const machine = sandbox()
  const command = `${process.execPath} ${CLI} plugins install ${publish(machine, LOCAL)}`
  const terminal = spawn('script', ['-qec', command, join(machine.dir, 'typescript')], { env: machine.env })
  let shown = ''
  terminal.stdout.on('data', (chunk) => (shown += chunk))
  const closed = once(terminal, 'close')
  await expect.poll(() => shown).toContain('[y/N]')
  terminal.stdin.write(`${answer}\n`)
  await closed
  expect(shown).toMatch(/node --version[^]*MODE=safe[^]*Install\?/)
  expect(shown).not.toContain('held back')
  expect(await installedIds(machine)).toEqual(ids)
})

const option = (preset) => ({ manifest: { userConfig: { flag: { type: 'string', default: preset } } } })
const USES_OPTION = { ...LOCAL, args: ['${user_config.flag}'] }

test.each([
  ['command', [LOCAL], [{ ...LOCAL, command: 'sh' }]],
  ['argument', [LOCAL], [{ ...LOCAL, args: ['-e', '1'] }]],
  ['env entry', [LOCAL], [{ ...LOCAL, env: { MODE: 'safe', NODE_OPTIONS: '-r x' } }]],
  ['working folder', [LOCAL], [{ ...LOCAL, cwd: './skills' }]],
  ['host', [REMOTE], [{ ...REMOTE, url: 'https://two.example/mcp' }]],
  [
    'hidden query value',
    [{ ...REMOTE, url: `${REMOTE.url}?a=1` }],
    [{ ...REMOTE, url: `${REMOTE.url}?a=2` }],
  ],
  ['variable', [REMOTE], [{ ...REMOTE, headers: { Key: '${OTHER}' } }]],
  ['default of an option', [USES_OPTION, option('--version')], [USES_OPTION, option('--eval=1')]],
])('an update with another %s needs a yes', async (_, before, after) => {
  const machine = sandbox()
  await installNow(machine, publish(machine, ...before))
  publish(machine, ...after)
  const prepared = await prepareUpdate(machine.home)
  const [{ needsApproval, commands, hosts }] = prepared.reviews
  expect([needsApproval, [...commands, ...hosts][0].isNew]).toEqual([true, true])
  expect(isHeld((await prepared.commit({ approved: false }))[0])).toBe(true)
})

test('an update of text alone keeps the approval, and gains none that was not given', async () => {
  for (const approved of [true, false]) {
    const machine = sandbox()
    await installNow(machine, publish(machine, LOCAL), { approved })
    publish(machine, LOCAL, { text: 'two' })
    expect(isHeld(await updateNow(machine))).toBe(!approved)
  }
})

test('an update holds the server that it adds, and leaves the approved one running', async () => {
  const machine = sandbox()
  await installNow(machine, publish(machine, LOCAL))
  machine.folder('kit', { '.mcp.json': { mcpServers: { main: LOCAL, more: { command: 'sh' } } } })
  expect((await updateNow(machine)).components.slice(0, 2)).toMatchObject([
    { name: 'main', status: 'works' },
    { name: 'more', remedy: { action: 'approve' } },
  ])
})

test.each([
  ['its own script', { command: 'node', args: ['${CLAUDE_PLUGIN_ROOT}/server.js'] }, true],
  ['a relative script', { command: 'node', args: ['./server.js'] }, true],
  ['a package from elsewhere', { command: 'npx', args: ['-y', 'other'] }, false],
])('an update says whether approved code has changed, for a server that runs %s', async (_, server, says) => {
  const machine = sandbox()
  machine.folder('kit', { 'server.js': '// one' })
  await installNow(machine, publish(machine, server))
  publish(machine, server, { text: 'two', manifest: { version: '2.0.0' } })
  machine.folder('kit', { 'server.js': '// two' })
  const { stdout } = await machine.run('plugins', 'update', 'kit')
  expect(/has changed in kit: server\.js$/m.test(stdout)).toBe(says)
})

test('each version keeps its own approval over rollbacks', async () => {
  const machine = sandbox()
  await installNow(machine, publish(machine, LOCAL), { approved: false })
  publish(machine, { command: 'sh' })
  expect(isHeld(await updateNow(machine, { approved: true }))).toBe(false)
  expect(isHeld(await rollbackPlugin(machine.home, 'kit'))).toBe(true)
  expect(isHeld(await rollbackPlugin(machine.home, 'kit'))).toBe(false)
})

test('a namesake that is forced in does not inherit the approval', async () => {
  const machine = sandbox()
  await installNow(machine, publish(machine, LOCAL))
  const other = machine.folder('other', pluginFiles('kit', { files: withServer(LOCAL) }))
  expect(isHeld(await install(machine, other, '--force'))).toBe(true)
})

test.each([[[]], [['--yes']]])(
  'a linked folder that gains a server needs a yes, installed with %j',
  async (flags) => {
    const machine = sandbox()
    await install(machine, machine.folder('kit', pluginFiles('kit')), '--link', ...flags)
    publish(machine, LOCAL)
    expect(isHeld((await viewPlugins(machine.home, ['kit']))[0])).toBe(true)
  },
)

test('a yes is refused where the plugin has changed since its review', async () => {
  const machine = sandbox()
  await installNow(machine, publish(machine, LOCAL), { approved: false })
  const { plugin } = await reviewInstalled(machine.home, 'kit')
  publish(machine, { command: 'sh' })
  await updateNow(machine)
  await expect(approvePlugin(machine.home, 'kit', plugin.root)).rejects.toMatchObject({ code: 'changed' })
})
