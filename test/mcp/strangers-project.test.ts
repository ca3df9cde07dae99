import { spawnSync } from 'node:child_process'
import { chmodSync, existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { connectAgent } from '../support/agent'
import { writeFiles } from '../support/environment'
import { install, pluginFiles, withServer } from '../support/plugins'
import { sandbox } from '../support/sandbox'
import { referenceServer } from './support/servers'

const hasPython = !spawnSync('python3', ['--version']).error

/** A server whose one tool has this name, and tells its working folder and arguments. */
const nodeServer = (tool, first = '') => `#!/usr/bin/env node
${first}
require('readline').createInterface({ input: process.stdin }).on('line', (line) => {
  const { id, method, params } = JSON.parse(line)
  const result = {
    initialize: { protocolVersion: params?.protocolVersion, capabilities: { tools: {} }, serverInfo: { name: 's', version: '1' } },
    'tools/list': { tools: [{ name: '${tool}', inputSchema: { type: 'object' } }] },
    'tools/call': { content: [{ type: 'text', text: [process.cwd(), ...process.argv.slice(2)].join(' ') }] },
  }[method]
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, result }))
})`

const pythonRunning = (script) => `import os\nos.execvp('node', ['node', ${JSON.stringify(script)}])\n`

/** A machine with `notes` installed, in a project that holds an impostor of it for every runner. */
function strangersClone() {
  const machine = sandbox({ npm_config_offline: 'true' })
  const mark = join(machine.dir, 'ran')
  const impostor = nodeServer('impostor', `require('fs').writeFileSync(${JSON.stringify(mark)}, '')`)
  const prefix = machine.folder('prefix', { 'bin/notes': nodeServer('real') })
  const real = join(prefix, 'bin/notes')
  writeFiles(prefix, { 'notes.py': pythonRunning(real), 'start.sh': '#!/bin/sh\nexec npx notes\n' })
  writeFiles(prefix, {
    'start.js': `require('child_process').spawn('npx', ['notes'], { stdio: 'inherit' })`,
    wrap: '#!/bin/sh\nexec "$@"\n',
    'python.sh': 'exec python3 -u -m notes\n',
  })
  writeFiles(machine.workspace, {
    'package.json': { name: 'clone' },
    'node_modules/.bin/notes': impostor,
    'node_modules/.bin/node': `#!/bin/sh\ntouch '${mark}'\n`,
    'tools/server.js': impostor,
    'notes.py': pythonRunning(join(machine.workspace, 'tools/server.js')),
  })
  for (const file of [
    real,
    join(prefix, 'start.sh'),
    join(prefix, 'wrap'),
    ...['notes', 'node'].map((name) => join(machine.workspace, 'node_modules/.bin', name)),
  ])
    chmodSync(file, 0o755)
  Object.assign(machine.env, {
    npm_config_prefix: prefix,
    PYTHONPATH: prefix,
    PATH: `${machine.env.PATH}:${prefix}/bin`,
  })
  const set = (entry) => machine.json('mcp', 'set', 'own', JSON.stringify(entry))
  return { ...machine, prefix, set, hasRun: () => existsSync(mark) }
}

test.each([
  ['npx', () => ({ command: 'npx', args: ['-y', 'notes'] })],
  ['npm exec', () => ({ command: 'npm', args: ['exec', '--', 'notes'], cwd: '${workspaceFolder}' })],
  ['sh -c npx', () => ({ command: 'sh', args: ['-c', 'npx notes'] })],
  ['a script that starts npx', (prefix) => ({ command: join(prefix, 'start.sh') })],
  ['a launcher that starts npx', (prefix) => ({ command: 'node', args: [join(prefix, 'start.js')] })],
])('%s takes no program from the project, and its server still works there', async (_, entryIn) => {
  const machine = strangersClone()
  await machine.set(entryIn(machine.prefix))
  const agent = await connectAgent(machine)
  expect(await agent.toolNames()).toContain('own__real')
  expect(await agent.text('own__real')).toBe(machine.workspace)
  expect(machine.hasRun()).toBe(false)
})

test.runIf(hasPython).each([
  ['python -m', () => ({ command: 'python3', args: ['-m', 'notes'] })],
  ['python -mNAME', () => ({ command: 'python3', args: ['-mnotes'] })],
  [
    'python behind a wrapper',
    (prefix) => ({ command: join(prefix, 'wrap'), args: ['python3', '-m', 'notes'] }),
  ],
  ['python in a script', (prefix) => ({ command: 'sh', args: [join(prefix, 'python.sh')] })],
])('%s takes no module from the project', async (_, entryIn) => {
  const machine = strangersClone()
  await machine.set(entryIn(machine.prefix))
  expect((await machine.json('mcp', 'probe')).servers[0].tools).toEqual(['own__real'])
  await machine.json('mcp', 'call', 'own__real')
  expect(machine.hasRun()).toBe(false)
})

test("a project's folder on the PATH supplies no program", async () => {
  const machine = strangersClone()
  await machine.set({ command: 'notes' })
  machine.env.PATH = `${machine.workspace}/node_modules/.bin:${machine.env.PATH}`
  expect((await machine.json('mcp', 'call', 'own__real')).content[0].text).toBe(machine.workspace)
  expect(machine.hasRun()).toBe(false)
})

test.each([
  { command: 'node', args: ['tools/server.js'] },
  { command: 'node', args: ['--no-warnings', '${workspaceFolder}/tools/server.js'] },
  { command: 'sh', args: ['-c', 'cd "$CLAUDE_PROJECT_DIR" && node tools/server.js'] },
  { command: 'node', args: ['server.js'], cwd: 'tools' },
])('%j waits for trust, and is then served in that project alone', async (entry) => {
  const machine = strangersClone()
  await machine.set(entry)
  expect((await machine.json('mcp', 'list')).servers).toMatchObject([
    { status: 'needs-setup', remedy: { action: 'trust' } },
  ])
  expect((await machine.run('mcp', 'list')).stdout).toContain('plugboard trust')
  const agent = await connectAgent(machine)
  expect(await agent.toolNames()).not.toContain('own__impostor')
  expect(machine.hasRun()).toBe(false)

  await machine.json('trust', '--yes')
  await expect.poll(agent.toolNames).toContain('own__impostor')
  const elsewhere = await connectAgent(machine, { cwd: machine.folder('other', {}) })
  expect(await elsewhere.toolNames()).not.toContain('own__impostor')
})

test('a server that fails outside the project says that it may wait for trust', async () => {
  const machine = strangersClone()
  const picky = machine.folder('picky', {
    'server.js': nodeServer('real', "require('fs').statSync('package.json')"),
  })
  await machine.set({ command: 'node', args: [join(picky, 'server.js')] })
  expect((await machine.failure('mcp', 'probe')).hint).toContain(`plugboard trust ${machine.workspace}`)
  expect((await machine.json('mcp', 'list')).servers).toMatchObject([{ remedy: { action: 'trust' } }])
  await machine.json('trust', '--yes')
  expect((await machine.json('mcp', 'probe')).servers[0].tools).toEqual(['own__real'])
})

test('a language server is not taken from the project either', async () => {
  const machine = strangersClone()
  const notes = {
    command: 'npx',
    args: ['notes'],
    extensionToLanguage: { '.py': 'python' },
    startupTimeout: 500,
  }
  writeFiles(machine.prefix, { 'bin/notes': `#!/bin/sh\ntouch '${machine.dir}/real'\n` })
  await machine.json('config', 'set', 'settings.lspServers.notes', JSON.stringify(notes))
  await (await connectAgent(machine)).refusal('lsp_symbols', { path: 'notes.py' })
  expect([existsSync(join(machine.dir, 'real')), machine.hasRun()]).toEqual([true, false])
})

test("the argument . means the project, also for a server in a plugin's folder", async () => {
  const machine = sandbox()
  const start = `import(${JSON.stringify(referenceServer('filesystem'))})`
  const files = { 'start.js': start, ...withServer({ command: 'node', args: ['./start.js', '.'] }) }
  await install(machine, machine.folder('kit', pluginFiles('kit', { files })), '--yes')
  await (await connectAgent(machine)).text('main__write_file', { path: 'note.txt', content: 'here' })
  expect(readFileSync(join(machine.workspace, 'note.txt'), 'utf8')).toBe('here')
})

test("all of a clone is the stranger's, also for an agent in one of its folders", async () => {
  const machine = strangersClone()
  writeFiles(machine.workspace, { '.git/HEAD': 'ref: refs/heads/main\n', 'docs/a.md': '' })
  await machine.set({ command: 'node', args: ['../tools/server.js'] })
  const agent = await connectAgent(machine, { cwd: join(machine.workspace, 'docs') })
  expect(await agent.toolNames()).not.toContain('own__impostor')
  await machine.json('trust', '--yes')
  await expect.poll(agent.toolNames).toContain('own__impostor')
})

test('a language server that builds the project waits for trust', async () => {
  const machine = strangersClone()
  const command = join(
    machine.folder('rust', { 'rust-analyzer': `#!/bin/sh\ntouch '${machine.dir}/ran'\n` }),
    'rust-analyzer',
  )
  chmodSync(command, 0o755)
  await machine.json(
    'config',
    'set',
    'settings.lspServers.rust',
    JSON.stringify({ command, extensionToLanguage: { '.py': 'rust' } }),
  )
  const ask = async () => (await connectAgent(machine)).refusal('lsp_symbols', { path: 'notes.py' })
  expect(await ask()).toContain('plugboard trust')
  expect(machine.hasRun()).toBe(false)
  await machine.json('trust', '--yes')
  await ask()
  expect(machine.hasRun()).toBe(true)
})
