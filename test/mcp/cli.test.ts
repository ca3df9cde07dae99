import { execFileSync } from 'node:child_process'
import { chmodSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { flushJournals } from '../../src/main/activity/journal'
import { Log } from '../../src/main/activity/log'
import { stub } from '../gateway/servers'
import { CLI } from '../support/environment'
import { sandbox } from '../support/sandbox'
import { issuer, protectedServer, remoteServer } from './support/remote'
import { allText, envOf, stubEntry } from './support/servers'

function setUp(env?) {
  const machine = sandbox(env)
  return {
    ...machine,
    set: (name, entry) => machine.json('mcp', 'set', name, JSON.stringify(entry)),
    config: () => readFileSync(machine.home.config, 'utf8'),
  }
}

describe('mcp set', () => {
  test('rewrites the http alias, and keeps comments and placeholders as written', async () => {
    const { set, config, folder } = setUp({ DEMO_KEY: 'real-value' })
    folder('home/.plugboard', { 'config.json': '// mine\n{}' })
    await set('one', { type: 'http', url: 'https://one.test/mcp', headers: { 'X-Key': '${DEMO_KEY}' } })
    await set('two.dotted', { command: 'node' })
    expect(JSON.parse(config().replace('// mine\n', '')).mcp.servers).toEqual({
      one: { url: 'https://one.test/mcp', headers: { 'X-Key': '${DEMO_KEY}' }, transport: 'streamable-http' },
      'two.dotted': { command: 'node' },
    })
    expect(config()).toContain('// mine')
  })

  test.each([
    ['{"command": "a", "url": "https://a.test"}', 'both a command and a url'],
    ['{"url": "file:///etc/hosts"}', 'http://'],
    ['{"command": ', 'line 1, column 13'],
    ['[]', 'JSON object'],
    ['{"mcpServers": {"a": {"command": "a"}}}', 'JSON object'],
  ])('refuses %s', async (json, cause) => {
    expect((await sandbox().failure('mcp', 'set', 'bad', json)).message).toContain(cause)
  })

  test('writes nothing under a name that cannot be read back', async () => {
    const { set, failure, config } = setUp()
    await set(' padded ', { command: 'node' })
    await failure('mcp', 'set', '__proto__', '{"command": "node"}')
    expect(Object.keys(JSON.parse(config()).mcp.servers)).toEqual(['padded'])
  })

  test('with only a switch keeps the definition; unset removes it', async () => {
    const { set, json, failure } = setUp()
    await set('mine', { command: 'node' })
    expect((await set('mine', { enabled: false })).server).toMatchObject({ enabled: false, command: 'node' })
    expect((await failure('mcp', 'unset', 'nine')).hint).toBe('Did you mean "mine"?')
    await json('mcp', 'unset', 'mine')
    expect((await json('mcp', 'list')).servers).toEqual([])
  })
})

describe("a plugin's server", () => {
  async function withPlugin(servers) {
    const machine = setUp()
    await machine.json(
      'plugins',
      'install',
      '--yes',
      machine.folder('kit', { '.mcp.json': { mcpServers: servers } }),
    )
    return machine
  }

  test.each([
    ['notes', 'kit/notes'],
    ['kit/notes', 'notes'],
    ['NOTES', 'Notes'],
  ])('that was switched off as %s is switched on as %s', async (off, on) => {
    const { set, config } = await withPlugin({ notes: stubEntry() })
    expect((await set(off, { enabled: false })).server.enabled).toBe(false)
    expect((await set(on, { enabled: true })).server.enabled).toBe(true)
    expect(config()).not.toContain('notes')
  })

  test('is not reported as switched on while its plugin is off', async () => {
    const { json, failure } = await withPlugin({ notes: stubEntry() })
    await json('plugins', 'disable', 'kit')
    expect((await failure('mcp', 'set', 'notes', '{"enabled": true}')).code).toBe('switched-off')
  })

  test('that cannot be used is named by mcp list, until the user replaces it', async () => {
    const { set, run } = await withPlugin({ lost: { command: 'node', args: ['./absent.js'] } })
    expect((await run('mcp', 'list')).stdout).toMatch(/kit\/lost is left out.*absent.js/)
    await set('lost', stubEntry())
    expect((await run('mcp', 'list')).stdout).not.toContain('left out')
  })
})

describe('mcp probe', () => {
  test('of many servers prints no warning, and logs why each failed', async () => {
    const { run, json, folder } = setUp()
    const { url } = await remoteServer((_, reply) => reply(400))
    const servers = Object.fromEntries([...'abcdefghijkl'].map((name) => [name, { url, transport: 'sse' }]))
    folder('home/.plugboard', { 'config.json': { mcp: { servers } } })
    expect(await run('mcp', 'probe')).toMatchObject({
      status: 1,
      stderr: '',
      stdout: expect.stringContaining('Check its `url` and `transport`'),
    })
    expect((await json('mcp', 'logs', 'a')).lines).toMatchObject([
      { text: expect.stringContaining('HTTP 400') },
    ])
  })

  test('reports each server, fails if one does, and says when it switched transport', async () => {
    const { set, run, json } = setUp()
    await set('good', stubEntry())
    await set('remote', { url: (await remoteServer()).url })
    await set('absent', { command: 'no-such-program' })
    const { status, stdout } = await run('mcp', 'probe')
    expect(status).toBe(1)
    expect(stdout).toMatch(/good {2}Works {2}2 tools.*\n {2}good__echo\n {2}good__facts/)
    expect(stdout).toContain('turned out to speak streamable-http')
    expect(stdout).toContain('absent  Needs setup  The program no-such-program was not found.')
    expect((await json('mcp', 'list')).servers).toMatchObject([
      { toolCount: 2 },
      { status: 'works', transport: 'streamable-http' },
      { status: 'needs-setup' },
    ])
  })

  test('starts no server that policy denies', async () => {
    const { set, json, failure } = setUp()
    await set('good', stubEntry())
    await json('config', 'set', 'tools.deny', '["good__*"]')
    expect((await json('mcp', 'probe')).servers).toEqual([])
    expect((await failure('mcp', 'probe', 'good')).message).toContain('policy')
  })
})

test("mcp call prints the result, exits 1 for the tool's error, and obeys policy", async () => {
  const { set, run, json, failure } = setUp()
  await set('demo', stubEntry())
  const content = [{ type: 'text', text: 'hello \u001b[31m' }]
  expect(await run('mcp', 'call', 'demo__echo', JSON.stringify({ content }))).toMatchObject({
    status: 0,
    stdout: 'hello \ufffd[31m\n',
  })
  expect(
    await failure('mcp', 'call', 'demo__echo', JSON.stringify({ content, isError: true })),
  ).toMatchObject({ code: 'tool-error' })
  await json('config', 'set', 'tools.deny', '["demo__echo"]')
  expect((await failure('mcp', 'call', 'demo__echo')).message).toContain('deny list')
})

test('mcp login opens the browser, and logout ends the sign-in', async () => {
  const { set, run, json, env, folder } = setUp()
  env.BROWSER = join(
    folder('bin', { browser: '#!/bin/sh\nexec node -e "fetch(process.argv[1])" "$1"' }),
    'browser',
  )
  chmodSync(env.BROWSER, 0o755)
  const authority = await issuer()
  await set('docs', { url: (await protectedServer(authority)).url })
  const { stdout, stderr } = await run('mcp', 'login', 'docs')
  expect(stderr).toContain(`${authority.origin}/authorize?`)
  expect(stdout).toMatch(/^Signed in\. Secrets are kept in .*secrets\.json[^]*docs__echo/)
  expect((await json('mcp', 'logout', 'docs')).server.remedy).toEqual({ action: 'sign-in' })
})

describe('plugins configure', () => {
  async function install(machine, name = 'kit') {
    const userConfig = {
      token: { type: 'string', title: 'Token', description: 'A token', sensitive: true, required: true },
      retries: { type: 'number', title: 'Retries', description: 'How often', default: 2, max: 5 },
    }
    const env = { TOKEN: '${user_config.token}', RETRIES: '${user_config.retries}', KEY: '${OUTSIDE_KEY}' }
    const manifest = { name, userConfig, mcpServers: { [name]: stubEntry('env', { env }) } }
    await machine.json(
      'plugins',
      'install',
      machine.folder(name, { '.claude-plugin/plugin.json': manifest }),
      '--yes',
    )
  }

  test('gives a server its values, and keeps secrets out of the config and the output', async () => {
    const machine = setUp({ OUTSIDE_KEY: 'from-process' })
    const { json, home, env } = machine
    await install(machine)
    expect((await json('plugins', 'configure', 'kit')).options).toMatchObject([
      { key: 'token', required: true, usedIn: ['kit: TOKEN variable'] },
      { key: 'retries', source: 'default', value: 2 },
      { key: 'OUTSIDE_KEY', source: 'environment', sensitive: true },
    ])
    const args = [
      CLI,
      'plugins',
      'configure',
      'kit',
      'retries=4',
      'OUTSIDE_KEY=stored=PLANTED',
      '--stdin',
      'token',
    ]
    const shown = execFileSync(process.execPath, args, { env, input: 'PLANTED-token\r\n', encoding: 'utf8' })
    expect(shown).toContain('secrets.json')
    expect(await envOf(machine, 'kit')).toMatchObject({
      TOKEN: 'PLANTED-token',
      RETRIES: '4',
      KEY: 'stored=PLANTED',
    })
    expect(shown + allText(home.dir, 'secrets.json')).not.toContain('PLANTED')

    await json('plugins', 'configure', 'kit', 'OUTSIDE_KEY=')
    expect((await envOf(machine, 'kit')).KEY).toBe('from-process')
  })

  test("gives no plugin another's secret", async () => {
    const machine = setUp()
    for (const name of ['kit', 'other']) await install(machine, name)
    await machine.json('plugins', 'configure', 'kit', 'token=one', 'OUTSIDE_KEY=two')
    expect((await machine.json('mcp', 'list')).servers).toMatchObject([
      { status: 'works' },
      { remedy: { keys: ['token', 'OUTSIDE_KEY'] } },
    ])
  })

  test('stores nothing when one value is wrong', async () => {
    const machine = setUp()
    await install(machine)
    expect((await machine.failure('plugins', 'configure', 'kit', 'token=PLANTED', 'retries=9')).message).toBe(
      'retries must be at most 5.',
    )
    expect((await machine.failure('plugins', 'configure', 'kit', 'tokn=PLANTED')).hint).toBe(
      'Did you mean "token"?',
    )
    expect(allText(machine.home.dir)).not.toContain('PLANTED')
  })
})

test('a damaged secrets file holds up only the servers that need it, and is not overwritten', async () => {
  const { set, json, failure, folder, home } = setUp()
  await set('plain', { command: 'node' })
  await set('keyed', { command: 'node', env: { KEY: '${KEY}' } })
  folder('home/.plugboard', { 'secrets.json': '{"format": 1, "da' })
  expect((await json('mcp', 'list')).servers).toMatchObject([{ status: 'works' }, { status: 'needs-setup' }])
  expect(await failure('plugins', 'configure', 'keyed', 'KEY=new')).toMatchObject({ code: 'damaged-secrets' })
  expect(readFileSync(join(home.dir, 'secrets.json'), 'utf8')).toBe('{"format": 1, "da')
})

test("mcp logs finds a language server's log too", async () => {
  const { json, home } = setUp()
  await json(
    'config',
    'set',
    'settings.lspServers.foo',
    '{"command": "foo-ls", "extensionToLanguage": {".foo": "foo"}}',
  )
  new Log(home, 'foo').write('indexing', 'stderr')
  flushJournals()
  expect((await json('mcp', 'logs', 'foo')).lines).toMatchObject([{ source: 'stderr', text: 'indexing' }])
})

test('a call tells of the repairs to its own tool, and of no others', async () => {
  const machine = sandbox()
  const tools = ['echo', { name: 'odd', inputSchema: { anyOf: [{ type: 'object' }] } }]
  await machine.json('mcp', 'set', 's', JSON.stringify(stub({ tools })))
  expect(await machine.run('mcp', 'call', 's__echo')).toMatchObject({ status: 0, stderr: '' })
  expect((await machine.run('mcp', 'call', 's__odd')).stderr).toContain('plugboard: s__odd: ')
})
