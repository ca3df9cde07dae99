import { execFileSync } from 'node:child_process'
import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js'
import { _electron } from '@playwright/test'
import { findElectron, sandboxFlags } from '../scripts/electron-runtime.js'
import { everything } from '../test/gateway/servers'
import { PROJECT } from '../test/support/environment'
import { commit, git, pluginFiles, withServer } from '../test/support/plugins'
import { runAgent } from '../test/support/real-agents'
import { expect, test } from './support/fixtures'
import { confirm, review, toggle } from './support/steps'

const { DISPLAY, XAUTHORITY } = process.env
const npm = (...args) =>
  execFileSync('npm', ['--loglevel=error', ...args], { cwd: PROJECT, encoding: 'utf8' })

function linkInto(folder, name, target) {
  mkdirSync(dirname(join(folder, name)), { recursive: true })
  symlinkSync(target, join(folder, name))
}

const GUARD = 'case "$(cat)" in *forbidden*) echo Not that file >&2; exit 2;; esac'

/** Installs a plugin for Claude Code with the given command line, and has the real Codex use it. */
async function expectHandOver(machine, plugboard) {
  const hooks = { PreToolUse: [{ matcher: 'Write', hooks: [{ type: 'command', command: GUARD }] }] }
  const files = { 'hooks/hooks.json': { hooks }, '.mcp.json': { mcpServers: { sums: everything } } }
  const folder = machine.folder('guard', pluginFiles('guard', { text: 'Sweep the floor.', files }))
  plugboard('plugins', 'install', folder, '--yes', '--automation')
  plugboard('agents', 'connect', 'codex', '--yes')

  const { results } = await runAgent(machine, 'codex', {
    trustsHooks: true,
    steps: [
      { skill: 'guard:tidy' },
      { gateway: 'sums__get-sum', input: { a: 1200, b: 34 } },
      { write: 'forbidden.txt', content: 'x' },
    ],
  })
  expect(results).toEqual(
    ['Sweep the floor.', '1234', 'Not that file'].map((text) => expect.stringContaining(text)),
  )
  expect(existsSync(join(machine.workspace, 'forbidden.txt'))).toBe(false)
  expect(readFileSync(join(machine.home.dir, 'bin/plugboard-hook'), 'utf8')).not.toContain(
    join(PROJECT, 'out'),
  )
}

test.skip(process.platform !== 'linux', 'Only the Linux packages are tested.')

test('the packaged app installs by clicking and serves an agent, with no Node on the PATH', async ({
  machine,
}) => {
  test.slow()
  npm('run', 'package', '--', '--dir', `-c.directories.output=${machine.folder('dist')}`)
  const packaged = join(machine.dir, 'dist/linux-unpacked')
  const bin = machine.folder('bin')
  for (const tool of ['dirname', 'readlink', 'sleep']) linkInto(bin, tool, `/usr/bin/${tool}`)
  linkInto(bin, 'plugboard', join(packaged, 'resources/bin/plugboard'))
  const env = { ...machine.env, PATH: bin, DISPLAY, XAUTHORITY }

  const executablePath = join(packaged, 'plugboard-app')
  const app = await _electron.launch({ executablePath, args: sandboxFlags, env, cwd: machine.workspace })
  try {
    const page = await app.firstWindow()
    await review(page, machine.folder('kit', pluginFiles('kit', { files: withServer(everything) })))
    await confirm(page)
    await expect(toggle(page, 'main__echo')).toBeChecked()
  } finally {
    await app.close()
  }

  machine.folder('home/.cursor')
  execFileSync('plugboard', ['agents', 'connect', 'cursor', '--yes'], { env })
  const entry = JSON.parse(readFileSync(join(machine.userHome, '.cursor/mcp.json'), 'utf8')).mcpServers
    .plugboard
  const agent = new Client({ name: 'agent', version: '1.0.0' })
  await agent.connect(new StdioClientTransport({ ...entry, env: { HOME: machine.userHome, PATH: bin } }))
  try {
    const { content } = await agent.callTool({ name: 'main__echo', arguments: { message: 'packed' } })
    expect(content).toEqual([{ type: 'text', text: 'Echo: packed' }])
  } finally {
    await agent.close()
  }

  for (const tool of ['cat', 'sh', 'bash', 'ip', 'unshare']) linkInto(bin, tool, `/bin/${tool}`)
  await expectHandOver({ ...machine, env }, (...args) => execFileSync('plugboard', args, { env }))
})

test('the npm tarball needs only its declared dependencies, and opens the window', async ({ machine }) => {
  const tarball = npm('pack', '--pack-destination', machine.dir).trim().split('\n').at(-1)
  execFileSync('tar', ['-xzf', tarball], { cwd: machine.dir })
  const installed = join(machine.dir, 'package')
  const { bin, dependencies } = JSON.parse(readFileSync(join(installed, 'package.json'), 'utf8'))
  for (const name of Object.keys(dependencies)) {
    linkInto(join(installed, 'node_modules'), name, join(PROJECT, 'node_modules', name))
  }
  const env = { ...machine.env, DISPLAY, XAUTHORITY, ELECTRON_OVERRIDE_DIST_PATH: dirname(findElectron()) }
  const plugboard = (...args) =>
    execFileSync(process.execPath, [join(installed, bin.plugboard), ...args], {
      env,
      cwd: machine.workspace,
      encoding: 'utf8',
    })

  plugboard('plugins', 'install', 'project-notes@starter', '--yes')
  expect(plugboard('mcp', 'call', 'project-notes__add_note', '{"title":"Packed","text":"Yes."}')).toContain(
    'Packed',
  )

  await expectHandOver(machine, plugboard)

  const windows = () =>
    execFileSync('xwininfo', ['-root', '-tree'], { encoding: 'utf8' }).split('"Plugboard":').length
  const before = windows()
  const { pid } = JSON.parse(plugboard('app', '--json'))
  try {
    await expect.poll(windows).toBeGreaterThan(before)
  } finally {
    process.kill(-pid, 'SIGKILL')
  }
})

test('a global install from a git URL builds itself, and hands a plugin to an agent', async ({ machine }) => {
  test.setTimeout(600_000)
  const repository = machine.folder('repository')
  for (const path of git(PROJECT, 'ls-files', '-z', '--cached', '--others', '--exclude-standard').split(
    '\0',
  )) {
    if (path && existsSync(join(PROJECT, path))) cpSync(join(PROJECT, path), join(repository, path))
  }
  commit(repository)
  // From npm's cache, which `npm test` has filled.
  npm('install', '--global', '--offline', '--prefix', machine.folder('global'), `git+file://${repository}`)
  rmSync(repository, { recursive: true })

  const options = { env: machine.env, cwd: machine.workspace }
  await expectHandOver(machine, (...args) =>
    execFileSync(join(machine.dir, 'global/bin/plugboard'), args, options),
  )
})
