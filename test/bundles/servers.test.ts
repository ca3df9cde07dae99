import { describe, expect, test } from 'vitest'
import { readLspEntry } from '../../src/main/bundles/servers/lsp-entry'
import { readMcpEntry } from '../../src/main/bundles/servers/mcp-entry'
import { contents, messages, read } from './fixtures'

const url = 'https://example.com/mcp'
const readServer = (entry, files = {}) => read({ '.mcp.json': { a: entry }, ...files })

describe('an MCP entry', () => {
  test.each([
    [{ url }, { transport: 'sse', transportGuessed: true }],
    [{ url, type: 'http' }, { transport: 'streamable-http' }],
    [{ url, type: 'http', transport: 'sse' }, { transport: 'sse' }],
    [{ httpUrl: url }, { transport: 'streamable-http', url }],
    [{ url: '${BASE:-https://example.com}/mcp' }, { url: '${BASE:-https://example.com}/mcp' }],
    [
      { url, bearer_token_env_var: 'TOKEN', http_headers: { A: '1' }, env_http_headers: { B: 'TEAM' } },
      { headers: { A: '1', B: '${TEAM:-}', Authorization: 'Bearer ${TOKEN}' } },
    ],
    [
      { url, auth: { CLIENT_ID: 'id', CLIENT_SECRET: '${SECRET}', scopes: ['a', 'b'] } },
      { oauth: { clientId: 'id', clientSecret: '${SECRET}', scope: 'a b' } },
    ],
    [
      { url, oauth: { client_id: 'id', callback_port: 3118 }, oauth_resource: url },
      { oauth: { clientId: 'id', callbackPort: 3118, resource: url } },
    ],
    [
      { command: 'x', args: ['--port', 80], env: { DEBUG: true }, cwd: null },
      { args: ['--port', '80'], env: { DEBUG: 'true' } },
    ],
    [
      { command: 'x', startup_timeout_sec: 1.5, tool_timeout_sec: 1e9 },
      { connectionTimeoutMs: 1500, requestTimeoutMs: 2 ** 31 - 1 },
    ],
    [
      { command: 'x', timeout: 9000, env_vars: ['A', { name: 'B' }] },
      { requestTimeoutMs: 9000, forwardEnv: ['A', 'B'] },
    ],
    [
      { command: 'x', enabled: false, enabled_tools: ['a'], disabled_tools: ['b'] },
      { disabled: true, onlyTools: ['a'], withoutTools: ['b'] },
    ],
  ])('%j reads as %j', (entry, expected) => {
    expect(readMcpEntry('a', entry)).toMatchObject(expected)
  })

  test.each([
    [{ command: 'x', url }, 'broken', 'both a command and a url'],
    [{}, 'broken', 'neither'],
    ['node', 'broken', 'must be an object'],
    [{ command: 'x', args: 'a b' }, 'broken', 'args'],
    [{ command: 'x', type: 'sse' }, 'broken', 'no url'],
    [{ url: 'file:///etc/hosts' }, 'broken', 'http://'],
    [{ url: 'wss://example.com', type: 'ws' }, 'not-run', '"ws" transport'],
  ])('%j is %s, and spoils no other', (bad, status, cause) => {
    const bundle = read({ '.mcp.json': { mcpServers: { bad, good: { url } } } })
    expect(contents(bundle)).toEqual(['mcp:good', `mcp:bad ${status}`])
    expect(bundle.inert[0].reason).toContain(cause)
  })

  test.each([
    { mcpServers: { _comment: 'Hello', '//': 'Hello', a: { url } } },
    { description: 'Hello', version: '1', a: { url } },
  ])('is not made of the notes in %j', (file) => {
    expect(contents(read({ '.mcp.json': file }))).toEqual(['mcp:a'])
  })

  test.each([{ command: 'x', env: {} }, { mcpServers: [{ url }] }])(
    'needs a name, which %j lacks',
    (file) => {
      const bundle = read({ 'plugin.json': {}, '.mcp.json': file })
      expect(contents(bundle)).toEqual([])
      expect(messages(bundle, 'invalid-servers')).toContain('under its name')
    },
  )

  test('does not run a headers helper, and says so', () => {
    expect(messages(readServer({ url, headersHelper: './token.sh' }), 'headers-helper')).toContain('"a"')
  })
})

describe('the files of a local server', () => {
  test.each([
    { command: 'node', args: ['${CLAUDE_PLUGIN_ROOT}/gone.js'] },
    { command: 'node', args: ['--no-warnings', './gone.js'] },
    { command: 'python3', args: ['gone.py'], cwd: './srv' },
    { command: '${PLUGIN_ROOT}/bin/gone' },
    { command: './gone' },
    { command: 'node', cwd: 'gone' },
    { command: 'node', args: ['../outside.js'] },
    { command: 'node', args: ['srv/main.js', '--config=${PLUGIN_ROOT}/../outside.js'] },
    { command: 'node', cwd: '..' },
  ])('are missing or outside for %j', (entry) => {
    const bundle = readServer(entry, { 'srv/main.js': '', '../outside.js': '' })
    expect(contents(bundle)).toEqual(['mcp:a broken'])
    expect(messages(bundle, 'broken-mcp')).toMatch(/gone.*not in the plugin|\.\..*outside the folder/)
  })

  test.each([
    { command: 'node', args: ['./srv/main.js', '--db', '${PLUGIN_ROOT}/new.db'] },
    { command: 'node', args: ['main.js'], cwd: '${CURSOR_PLUGIN_ROOT}/srv' },
    { command: 'node', args: ['tool.js'], cwd: '${CLAUDE_PROJECT_DIR}' },
    { command: 'node', args: ['${PLUGIN_DATA}/built.js'] },
    { command: 'npx', args: ['chart.js'] },
    { command: 'python', args: ['-m', 'server', 'input.py'] },
    { command: './vendor/bin/sail' },
    { command: '/usr/bin/env' },
  ])('are not held against %j', (entry) => {
    expect(contents(readServer(entry, { 'srv/main.js': '' }))).toEqual(['mcp:a'])
  })

  test.each([
    [{ command: 'node', args: ['srv/main.js'] }, { 'package-lock.json': {} }, '.'],
    [
      { command: 'node', args: ['srv/main.js'] },
      { 'package-lock.json': {}, 'srv/package-lock.json': {} },
      'srv',
    ],
    [{ command: '${PLUGIN_ROOT}/node_modules/.bin/srv' }, { 'package-lock.json': {} }, '.'],
    [
      { command: 'node', args: ['srv/main.js'] },
      { 'package-lock.json': {}, 'node_modules/a/index.js': '' },
      undefined,
    ],
    [{ command: 'npx', args: ['-y', 'srv'], cwd: '.' }, { 'package-lock.json': {} }, undefined],
  ])('%j beside %j want packages installed in %s', (entry, files, folder) => {
    const [server] = readServer(entry, { 'srv/main.js': '', ...files }).mcpServers
    expect([server.name, server['npmInstallIn']]).toEqual(['a', folder])
  })
})

describe('a language server entry', () => {
  test("reads Copilot's dialect, and extensions however they are typed", () => {
    const entry = {
      command: 'ls',
      fileExtensions: { '.CS': 'csharp', fs: 'fsharp' },
      restartOnCrash: false,
      startupTimeout: 5,
    }
    expect(readLspEntry('a', entry)).toEqual({
      name: 'a',
      command: 'ls',
      args: [],
      env: {},
      extensionToLanguage: { '.cs': 'csharp', '.fs': 'fsharp' },
      maxRestarts: 0,
      startupTimeoutMs: 5,
    })
  })

  test('runs only over stdio, and only with a command and extensions', () => {
    const good = { command: 'ls', extensionToLanguage: { '.a': 'a' } }
    const lspServers = { good, socket: { ...good, transport: 'socket' }, bare: { command: 'ls' } }
    expect(contents(read({ '.lsp.json': { lspServers } }))).toEqual([
      'lsp:good',
      'lsp:socket not-run',
      'lsp:bare broken',
    ])
  })
})
