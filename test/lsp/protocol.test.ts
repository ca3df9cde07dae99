import { renameSync, rmSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { expect, test } from 'vitest'
import { controlServer } from '../../src/main/services/gateway/control'
import { chooseLanguageServer } from '../../src/main/services/lsp'
import { connectAgent, installBundle } from '../support/agent'
import { writeFiles } from '../support/environment'
import { isAlive } from '../support/processes'
import { sandbox } from '../support/sandbox'

const stub = (label, more = {}) => ({
  '.lsp.json': {
    foo: {
      command: 'node',
      args: [join(import.meta.dirname, 'stub-server.mjs'), label],
      extensionToLanguage: { '.foo': 'foo' },
      ...more,
    },
  },
})
const START = { path: 'a.foo', line: 1, column: 1 }

async function withStub(more = {}, label = 'kit') {
  const machine = sandbox()
  await installBundle(machine, 'kit', stub(label, more))
  const write = (files) => writeFiles(machine.workspace, files)
  write({ 'a.foo': 'good' })
  const agent = await connectAgent(machine)
  const hover = async (place = {}) => JSON.parse(await agent.ask('lsp_hover', { ...START, ...place }))
  return { ...agent, machine, write, hover }
}

const componentsOf = async (machine, id) =>
  (await machine.json('plugins', 'inspect', id)).plugins[0].components

test('a server gets the workspace, its options and settings, and answers to its own requests', async () => {
  const settings = { foo: { style: 'terse' } }
  const { machine, hover } = await withStub({ initializationOptions: { fast: true }, settings })
  expect(await hover()).toMatchObject({
    rootUri: pathToFileURL(machine.workspace).href,
    initializationOptions: { fast: true },
    settings,
    configuration: ['terse', null],
  })
})

test('a file is routed by its whole name, or by the longest of its extensions', async () => {
  const extensionToLanguage = {
    Dockerfile: 'docker',
    'CMakeLists.txt': 'cmake',
    '.d.foo': 'types',
    '.foo': 'foo',
  }
  const { hover, refusal, write } = await withStub({ extensionToLanguage })
  const languages = {
    Dockerfile: 'docker',
    'sub/CMakeLists.txt': 'cmake',
    'b.d.foo': 'types',
    'd.e.foo': 'foo',
  }
  for (const [path, languageId] of Object.entries(languages)) {
    write({ [path]: 'good' })
    expect(await hover({ path })).toMatchObject({ languageId })
  }
  for (const path of ['NotADockerfile', 'foo']) {
    write({ [path]: 'good' })
    expect(await refusal('lsp_hover', { ...START, path })).toContain('No language server')
  }
})

test('pushed diagnostics describe the text on disk, never the one before', async () => {
  const { ask, write } = await withStub()
  expect(await ask('lsp_diagnostics', { path: 'a.foo' })).toBe('No problems in a.foo.')
  write({ 'a.foo': ' bad' })
  expect(await ask('lsp_diagnostics', { path: 'a.foo' })).toBe('a.foo:1:2: error:  bad')
  write({ 'a.foo': 'fine' })
  expect(await ask('lsp_diagnostics', { path: 'a.foo' })).toBe('No problems in a.foo.')
})

test('an edit in a folder that is not watched still reaches the answer', async () => {
  const { ask, refusal, hover, write } = await withStub()
  const path = 'target/b.foo'
  write({ [path]: 'one' })
  expect((await hover({ path })).text).toBe('one')
  write({ [path]: 'hang' })
  await ask('lsp_diagnostics', { path })

  write({ [path]: 'two' })
  expect((await hover({ path })).text).toBe('two')
  write({ [path]: 'two\nbad' })
  expect((await hover({ path, line: 2 })).text).toBe('two\nbad')
  write({ [path]: 'bad' })
  expect(await ask('lsp_diagnostics', { path })).toBe('target/b.foo:1:1: error: bad')
  rmSync(join(write({}), path))
  expect(await refusal('lsp_hover', { ...START, path })).toContain('no such file')
})

test('a file made just before a call is known to its answer, however often', async () => {
  const { hover, write } = await withStub()
  await hover()
  for (let made = 1; made <= 10; made++) {
    write({ [`${made}.foo`]: '' })
    expect((await hover()).watched.filter(({ type }) => type === 1)).toHaveLength(made)
  }
})

test('a question waits for indexing that begins a moment after a change', async () => {
  const { hover, write } = await withStub({}, 'indexer')
  await hover()
  write({ 'b.foo': '' })
  expect((await hover()).watched).toHaveLength(1)
})

test('silence means a clean file from a server that is known to report only news', async () => {
  const { ask, write } = await withStub({}, 'lua-language-server')
  write({ 'a.foo': 'silent' })
  expect(await ask('lsp_diagnostics', { path: 'a.foo' })).toBe('No problems in a.foo.')
  write({ 'a.foo': 'bad' })
  expect(await ask('lsp_diagnostics', { path: 'a.foo' })).toBe('a.foo:1:1: error: bad')
})

test('many questions at once each get the answer for their own file', async () => {
  const { ask, write } = await withStub()
  const paths = Array.from({ length: 50 }, (_, index) => `${index}.foo`)
  write(Object.fromEntries(paths.map((path) => [path, `bad ${path}`])))
  const answers = await Promise.all(paths.map((path) => ask('lsp_diagnostics', { path })))
  expect(answers).toEqual(paths.map((path) => `${path}:1:1: error: bad ${path}`))
})

test('a server hears of the files it watches, in new folders too', async () => {
  const { machine, hover, write } = await withStub()
  write({ 'old.foo': '' })
  await hover()
  write({ 'new/deep/b.foo': '', 'c.txt': '', 'node_modules/d.foo': '' })
  rmSync(join(machine.workspace, 'old.foo'))

  const uri = (path) => pathToFileURL(join(machine.workspace, path)).href
  expect((await hover()).watched.sort((a, b) => a.type - b.type)).toEqual([
    { uri: uri('new/deep/b.foo'), type: 1 },
    { uri: uri('old.foo'), type: 3 },
  ])
})

test('a server hears of each file in a folder that is moved', async () => {
  const { machine, hover, write } = await withStub()
  write({ 'from/deep/b.foo': '' })
  await hover()
  write({ 'from/c.foo': '' })
  const { length } = (await hover()).watched
  renameSync(join(machine.workspace, 'from'), join(machine.workspace, 'to'))

  const heard = (await hover()).watched.slice(length)
  expect(heard.map(({ uri, type }) => `${type} ${uri.split('/workspace/')[1]}`).sort()).toEqual([
    '1 to/c.foo',
    '1 to/deep/b.foo',
    '3 from/c.foo',
    '3 from/deep/b.foo',
  ])
})

test('lines and columns count characters from one, whatever the line ends and byte order mark', async () => {
  const { ask, refusal, hover, write } = await withStub()
  write({ 'B.FOO': '\ufeffone\r\n😀 bad' })
  expect(await hover({ path: 'B.FOO', line: 2, column: 3 })).toMatchObject({
    position: { line: 1, character: 3 },
    text: 'one\r\n😀 bad',
  })
  expect(await ask('lsp_diagnostics', { path: 'B.FOO' })).toContain('B.FOO:2:3:')
  expect(await refusal('lsp_hover', { ...START, line: 9 })).toContain('the file ends at line 1')
  expect(await refusal('lsp_hover', { ...START, column: 9 })).toContain('ends at column 4')
  expect(await refusal('lsp_hover', { ...START, line: 0 })).toContain('line')
})

test('a path must be a file of the workspace that some server handles', async () => {
  const { machine, refusal, hover, write } = await withStub()
  const outside = join(machine.folder('outside', { 'b.foo': '' }), 'b.foo')
  symlinkSync(outside, join(write({ 'c.txt': '' }), 'link.foo'))
  const refusalOf = (path) => refusal('lsp_hover', { ...START, path })

  for (const path of [outside, '../outside/b.foo', 'link.foo']) {
    expect(await refusalOf(path)).toContain('outside the workspace')
  }
  expect(await refusalOf('none.foo')).toContain('no such file')
  expect(await refusalOf('c.txt')).toContain('The enabled ones handle .foo')
  expect((await hover({ path: join(machine.workspace, 'a.foo') })).text).toBe('good')
})

test('a request that gets no answer ends at its deadline, and silence is not taken for a clean file', async () => {
  const { refusal, hover, write } = await withStub({ requestTimeout: 1500 })
  write({ 'hang.foo': 'hang', 'silent.foo': 'silent' })
  const [hung, silent, refused] = await Promise.all([
    refusal('lsp_hover', { ...START, path: 'hang.foo' }),
    refusal('lsp_diagnostics', { path: 'silent.foo' }),
    refusal('lsp_definition', START),
  ])
  expect(hung).toContain('did not answer textDocument/hover within 1.5 s')
  expect(silent).toContain('reported nothing')
  expect(refused).toContain('refused textDocument/definition')
  expect((await hover()).text).toBe('good')
})

test('a file on which a server missed its report is opened again for the next question', async () => {
  const { ask, refusal, write } = await withStub({ requestTimeout: 2000 })
  write({ 'a.foo': 'shy' })
  expect(await refusal('lsp_diagnostics', START)).toContain('reported nothing')
  expect(await ask('lsp_diagnostics', START)).toBe('No problems in a.foo.')
})

test('a crash is explained, and the next call gets a new server', async () => {
  const { refusal, hover, write } = await withStub()
  const { pid } = await hover()
  write({ 'a.foo': 'crash' })
  expect(await refusal('lsp_hover', START)).toContain('exited with code 3: fatal error: out of cheese')
  write({ 'a.foo': 'again' })
  expect(await hover()).toMatchObject({ text: 'again', pid: expect.not.toBeOneOf([pid]) })
})

test('a server lives through other changes, and ends on a restart, when switched off and with its agent', async () => {
  const { machine, client, hover, toolNames } = await withStub()
  const first = await hover()
  await machine.json('config', 'set', 'tools.deny', '["other"]')
  expect((await hover()).pid).toBe(first.pid)

  await machine.json('gateway', 'restart')
  await expect.poll(() => isAlive(first.pid)).toBe(false)
  const second = await hover()
  await machine.json('plugins', 'disable', 'kit')
  await expect.poll(() => isAlive(second.pid)).toBe(false)
  expect(await toolNames()).toEqual([])

  await machine.json('plugins', 'enable', 'kit')
  const third = await hover()
  await client.close()
  await expect.poll(() => isAlive(third.pid)).toBe(false)
})

test('a running server shows in the status, from where it can be restarted and stopped', async () => {
  const { machine, hover } = await withStub()
  const status = async () => (await machine.json('gateway', 'status')).gateways[0]
  const first = await hover()
  await expect.poll(status).toMatchObject({ servers: [{ id: 'kit/foo', phase: 'running', pid: first.pid }] })
  const { id } = await status()

  await controlServer(machine.home, id, 'kit/foo', 'restart')
  const second = await hover()
  expect(second.pid).not.toBe(first.pid)
  await controlServer(machine.home, id, 'kit/foo', 'stop')
  await expect.poll(() => isAlive(second.pid)).toBe(false)
})

test('of two servers for one extension the first answers, until the user picks', async () => {
  const { machine, hover } = await withStub()
  await installBundle(machine, 'rival', stub('rival'))
  expect((await hover()).label).toBe('kit')
  expect(await componentsOf(machine, 'rival')).toMatchObject([
    { status: 'needs-setup', remedy: { action: 'choose-lsp' } },
  ])

  await chooseLanguageServer(machine.home, 'FOO', 'rival/foo')
  expect((await hover()).label).toBe('rival')
  await expect(chooseLanguageServer(machine.home, '.foo', 'none')).rejects.toMatchObject({
    code: 'unknown-server',
  })
})

test('a missing program is named, in the badge and to the agent', async () => {
  const { machine, refusal } = await withStub({ command: 'foo-language-server' })
  const reason = expect.stringContaining('foo-language-server')
  expect(await componentsOf(machine, 'kit')).toMatchObject([{ status: 'needs-setup', reason }])
  expect(await refusal('lsp_hover', START)).toEqual(reason)
})

test('a server that never finishes starting loses its Works badge', async () => {
  const { machine, refusal } = await withStub({ args: ['-e', 'process.stdin.resume()'], startupTimeout: 300 })
  expect(await refusal('lsp_hover', START)).toContain('did not answer initialize')
  expect(await componentsOf(machine, 'kit')).toMatchObject([{ status: 'needs-setup' }])
})

test('no tools are offered for a server that is not approved, or not on stdio', async () => {
  const machine = sandbox()
  await installBundle(machine, 'held', stub('held'), [])
  const { components } = await installBundle(machine, 'socket', stub('socket', { transport: 'socket' }))
  expect(components).toMatchObject([{ kind: 'lsp', status: 'not-run' }])
  expect(await (await connectAgent(machine)).toolNames()).toEqual([])
})
