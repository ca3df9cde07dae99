import { spawnSync } from 'node:child_process'
import { cpSync, readFileSync, renameSync, rmSync, symlinkSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { launcherFile, writeLauncher } from '../../src/main/agents/launcher'
import { CLI, PROJECT } from '../support/environment'
import { sandbox } from '../support/sandbox'
import { MEMORY_SERVER, startEntry, toolsOf } from './support'

const launch = (home, env = {}) => spawnSync(launcherFile(home), ['--version'], { env, encoding: 'utf8' })

test('a snippet starts the gateway of an oddly named state folder, with no environment', async () => {
  const machine = sandbox()
  machine.env['PLUGBOARD_HOME'] = join(machine.dir, `it's $(odd) "state" \`é\``)
  await machine.json('mcp', 'set', 'notes', JSON.stringify(MEMORY_SERVER))
  await machine.json('mcp', 'probe')
  const { json } = await machine.json('agents', 'snippet', 'zed')
  const client = await startEntry(machine, JSON.parse(json).mcpServers.plugboard)
  expect(await toolsOf(client)).toContain('notes__read_graph')
})

test('the launcher follows Plugboard to its new place as soon as that runs', async () => {
  const machine = sandbox()
  const [before, after] = [machine.folder('before'), join(machine.dir, 'after')]
  for (const path of ['out/cli', 'package.json'])
    cpSync(join(PROJECT, path), join(before, path), { recursive: true })
  symlinkSync(join(PROJECT, 'node_modules'), join(before, 'node_modules'))
  const runFrom = (folder, ...args) =>
    spawnSync(process.execPath, [join(folder, 'out/cli/plugboard.cjs'), ...args], { env: machine.env })

  runFrom(before, 'agents', 'connect', 'cursor')
  const entry = readFileSync(join(machine.userHome, '.cursor/mcp.json'), 'utf8')
  expect(launch(machine.home).status).toBe(0)
  renameSync(before, after)
  expect(launch(machine.home, { PATH: dirname(launcherFile(machine.home)) })).toMatchObject({
    status: 127,
    stderr: expect.stringContaining('has moved'),
  })

  runFrom(after, 'plugins', 'list')
  expect(launch(machine.home).status).toBe(0)
  expect(readFileSync(join(machine.userHome, '.cursor/mcp.json'), 'utf8')).toBe(entry)
})

test('where the newest installation is gone, an earlier one starts', () => {
  const { home } = sandbox()
  writeLauncher(home, { command: process.execPath, script: CLI, env: {} })
  writeLauncher(home, {
    command: '/gone/Plugboard',
    script: '/gone/cli.cjs',
    env: { ELECTRON_RUN_AS_NODE: '1' },
  })
  expect(launch(home).status).toBe(0)
})

test('where its Node has been upgraded away, the one on the PATH starts it', () => {
  const { home, env } = sandbox()
  writeLauncher(home, { command: '/gone/node', script: CLI, env: {} })
  expect(launch(home, { PATH: env.PATH }).status).toBe(0)
})

test('an entry that outlived its state folder is pointed out, and works again once connected', async () => {
  const machine = sandbox()
  await machine.json('agents', 'connect', 'claude-desktop')
  rmSync(machine.home.dir, { recursive: true })
  const { agents } = await machine.json('agents', 'list')
  expect(agents[1].diagnostics).toMatchObject([{ code: 'connect-again' }])
  await machine.json('agents', 'connect', 'claude-desktop')
  expect(launch(machine.home).status).toBe(0)
})
