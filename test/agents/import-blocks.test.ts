import { cpSync, existsSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { toolsAfter } from '../../src/main/services/agents/import-rules'
import { setToolEnabled } from '../../src/main/services/tools/switches'
import { stub } from '../gateway/servers'
import { writeFiles } from '../support/environment'
import { connectGateway } from '../support/gateway'
import { catalogue, configOf, install, pluginFiles, withServer } from '../support/plugins'
import { sandbox } from '../support/sandbox'

const server = (...tools) => stub({ tools })
const statesOf = (items) => Object.fromEntries(items.map(({ id, state }) => [id, state]))

async function served(machine, options?) {
  const { client } = await connectGateway(machine, options)
  const { tools } = await client.listTools().finally(() => client.close())
  return tools.map(({ name }) => name).filter((name) => name.includes('__'))
}

test.each([
  ['mcp__db__drop', ['drop']],
  ['mcp__db__*', ['*']],
  ['mcp__*', ['*']],
  ['mcp__*__drop', ['*__drop', 'drop']],
  ['mcp__db2__drop', []],
])('%s asks %j of the tools of db', (glob, tools) => {
  expect(toolsAfter('mcp__db__', glob)).toEqual(tools)
})

test("Claude Code's deny rules follow their tools, and its other rules are named", async () => {
  const machine = sandbox()
  // It holds the name `db`, so the imported server gets another prefix.
  await machine.json('mcp', 'set', 'db', JSON.stringify(server('drop')))
  const installPath = machine.folder('kit', pluginFiles('kit', { files: withServer(server('send', 'read')) }))
  const permissions = {
    deny: ['mcp__db__drop', 'mcp__my_mail', 'mcp__plugin_kit_main__send', 'Bash(rm:*)'],
    ask: ['mcp__db__write'],
    allow: ['mcp__plugin_kit_main__read', 'mcp__*'],
  }
  writeFiles(machine.userHome, {
    '.claude.json': { mcpServers: { db: server('drop', 'write'), 'my.mail': server('post') } },
    '.claude/settings.json': { permissions },
    '.claude/plugins/installed_plugins.json': { plugins: { 'kit@lab': [{ scope: 'user', installPath }] } },
  })
  const { stdout } = await machine.run('agents', 'import', 'claude-code', '--yes')
  expect(await served(machine)).toEqual(['db-claude-code__write', 'db__drop', 'main__read'])
  expect(stdout.match(/The \w+ rule "[^"]+"/g)).toEqual([
    'The allow rule "mcp__plugin_kit_main__read"',
    'The ask rule "mcp__db__write"',
  ])
  expect(configOf(machine).mcp.servers['db-claude-code'].requestTimeoutMs).toBeGreaterThan(3_600_000)
})

test('a server that Claude Code has off in a project stays off there, and only there', async () => {
  const machine = sandbox()
  const [shop, gone] = [machine.folder('shop'), join(machine.dir, 'gone')]
  const installPath = machine.folder('kit', pluginFiles('kit', { files: withServer(server('send')) }))
  const projects = {
    [shop]: { disabledMcpServers: ['my.db', 'plugin:kit:main', 'claude.ai Slack'] },
    [gone]: { disabledMcpServers: ['mail'] },
    [machine.userHome]: { disabledMcpServers: ['mail'] },
  }
  writeFiles(machine.userHome, {
    '.claude.json': { mcpServers: { 'my.db': server('drop'), mail: server('post') }, projects },
    '.claude/plugins/installed_plugins.json': { plugins: { 'kit@lab': [{ scope: 'user', installPath }] } },
  })
  const { stdout } = await machine.run('agents', 'import', 'claude-code', '--yes')
  expect(await served(machine, { cwd: shop })).toEqual(['mail__post'])
  expect(await served(machine)).toEqual(['mail__post', 'main__send', 'my-db__drop'])
  expect(stdout).toContain(`stays off in the whole project of ${shop}`)
  expect(stdout).toContain(`"mail" comes on in ${machine.userHome}`)
  expect(stdout).not.toContain(gone)
  expect((await machine.json('agents', 'import', 'claude-code')).policy).toEqual([])

  await machine.json('plugins', 'disable', 'kit', '--project', shop)
  const { projects: left } = await machine.json('projects', 'reset', shop)
  expect(left).toMatchObject([{ root: shop, denied: ['my-db__*', 'main__*'] }])
  expect(left[0].plugins).toEqual({})

  await machine.json('config', 'unset', 'projects')
  const { policy } = await machine.json('agents', 'import', 'claude-code', '--only', `my-db__* in ${shop}`)
  expect(policy).toHaveLength(1)
  expect(await served(machine, { cwd: shop })).toEqual(['mail__post', 'main__send'])
})

test('a block on a server that is here already is offered, once', async () => {
  const machine = sandbox()
  await machine.json('mcp', 'set', 'mine', JSON.stringify(server('rows.drop', 'read')))
  await machine.json('mcp', 'probe')
  writeFiles(machine.userHome, {
    '.claude.json': { mcpServers: { db: server('rows.drop', 'read') } },
    '.claude/settings.json': { permissions: { deny: ['mcp__db__rows_drop'] } },
  })
  const imported = async () => statesOf((await machine.json('agents', 'import', 'claude-code')).policy)
  expect([await imported(), await imported()]).toEqual([{ 'mine__rows-drop': 'new' }, {}])
  expect(await served(machine)).toEqual(['mine__read'])
})

test("Gemini's extensions import, and what it blocks stays blocked", async () => {
  const machine = sandbox()
  const project = machine.folder('project')
  const settings = [{ envVar: 'SIZE' }]
  writeFiles(join(machine.userHome, '.gemini'), {
    'settings.json': {
      mcpServers: { Excluded: server('a'), Off: server('b'), db: server('drop', 'read') },
      mcp: { excluded: ['excluded', 'inner'] },
    },
    'mcp-server-enablement.json': { off: { enabled: false } },
    'policies/mine.toml': '[[rule]]\nmcpName = "db"\ntoolName = "drop"\ndecision = "deny"\npriority = 1\n',
    'extensions/draw/gemini-extension.json': {
      name: 'draw',
      settings,
      mcpServers: { inner: server('c'), ink: server('d') },
    },
    'extensions/draw/.gemini-extension-install.json': { type: 'git', source: 'https://git.test/draw' },
    'extensions/draw/.env': 'SIZE=big\nTOKEN=secret\n',
    'extensions/here/gemini-extension.json': { name: 'here' },
    'extensions/extension-enablement.json': {
      here: { overrides: [`!${machine.userHome}/*`, `${project}/*`] },
    },
  })
  const { installed } = await machine.json('agents', 'import', 'gemini', '--yes')
  expect(await served(machine)).toEqual(['db__read', 'ink__d'])
  expect(installed).toMatchObject([
    { id: 'draw', enabled: true, origin: 'https://git.test/draw' },
    { id: 'here', enabled: false },
  ])
  expect(existsSync(join(installed[0].root, '.env'))).toBe(false)
  const { plugins, projects } = configOf(machine)
  expect(plugins.entries.draw.options).toEqual({ SIZE: 'big' })
  expect(Object.values(projects)).toEqual([{ plugins: { here: true } }])
})

test('servers arrive switched off where the file that may block them does not parse', async () => {
  const machine = sandbox()
  writeFiles(join(machine.userHome, '.gemini'), {
    'settings.json': { mcpServers: { db: server('a') } },
    'mcp-server-enablement.json': '{',
  })
  const { status, stdout } = await machine.run('agents', 'import', 'gemini', '--yes')
  expect([status, configOf(machine).mcp.servers.db.enabled]).toEqual([1, false])
  expect(stdout).toContain('mcp-server-enablement.json')
})

test("Copilot's plugins, marketplaces and servers import with their switches", async () => {
  const machine = sandbox()
  const shop = machine.folder('shop', catalogue('shop', [{ name: 'kit', source: './kit' }]))
  cpSync(machine.folder('kit', pluginFiles('kit')), join(shop, 'kit'), { recursive: true })
  const solo = {
    name: 'solo',
    marketplace: '',
    enabled: false,
    cache_path: machine.folder('solo', pluginFiles('solo')),
  }
  writeFiles(join(machine.userHome, '.copilot'), {
    'config.json': `// Managed automatically.\n${JSON.stringify({ installedPlugins: [solo] })}`,
    'settings.json': {
      extraKnownMarketplaces: { shop: { source: { source: 'directory', path: shop } } },
      enabledPlugins: { 'kit@shop': true },
      disabledMcpServers: ['off'],
    },
    'mcp-config.json': {
      mcpServers: {
        off: { type: 'local', ...server('a') },
        db: { type: 'local', ...server('drop', 'read'), tools: ['read'] },
      },
    },
  })
  const { installed, marketplaces } = await machine.json('agents', 'import', 'copilot', '--yes')
  expect(installed).toMatchObject([
    { id: 'solo', enabled: false },
    { id: 'kit@shop', enabled: true },
  ])
  expect(statesOf(marketplaces)).toEqual({ shop: 'new' })
  expect(await served(machine)).toEqual(['db__read'])
})

test("OpenCode's servers import with their blocks, and its own code is named", async () => {
  const machine = sandbox()
  const local = ({ command, args }) => ({ type: 'local', command: [command, ...args] })
  writeFiles(join(machine.userHome, '.config/opencode'), {
    'opencode.jsonc': {
      mcp: { db: local(server('drop', 'read')), mail: local(server('post')) },
      tools: { 'mail*': false },
      permission: { db_drop: 'deny', bash: 'deny' },
      plugin: ['opencode-notify'],
    },
  })
  const { plugins } = await machine.json('agents', 'import', 'opencode', '--yes')
  expect(statesOf(plugins)).toEqual({ 'opencode-notify': 'skipped' })
  expect(await served(machine)).toEqual(['db__read'])
})

test.each(['claude-code', 'codex', 'copilot', 'cursor', 'gemini', 'opencode'])(
  'nothing that Plugboard gave %s is offered back',
  async (agent) => {
    const machine = sandbox()
    await install(machine, machine.folder('kit', pluginFiles('kit')))
    await machine.json('agents', 'connect', agent)
    expect(await machine.json('agents', 'import', agent, '--dry-run')).toMatchObject({
      plugins: [],
      marketplaces: [],
      servers: [],
      diagnostics: [],
    })
  },
)

test('a deny rule holds for a tool that Plugboard spells otherwise, before the server was ever listed', async () => {
  const machine = sandbox()
  const long = `${'very_'.repeat(14)}wipe`
  const tools = ['rows.drop', 'admin/users.add', '2fa_reset', long, 'a.b', 'a_b', 'rows.read']
  const deny = ['rows_drop', 'admin_*', '2fa*', '*_wipe', 'a_b'].map((tool) => `mcp__db__${tool}`)
  writeFiles(machine.userHome, {
    '.claude.json': { mcpServers: { db: server(...tools) } },
    '.claude/settings.json': { permissions: { deny } },
  })
  await machine.json('agents', 'import', 'claude-code', '--yes')
  expect((await machine.failure('mcp', 'call', 'db__rows-drop')).code).toBe('denied')
  expect(await served(machine)).toEqual(['db__a-b', 'db__rows-read'])

  await setToolEnabled(machine.home, 'db__rows-drop', true)
  expect(await served(machine)).toContain('db__rows-drop')
})

test("Gemini's list of allowed servers keeps all others off", async () => {
  const machine = sandbox()
  writeFiles(join(machine.userHome, '.gemini'), {
    'settings.json': { mcpServers: { Db: server('a'), mail: server('b') }, mcp: { allowed: ['db', 'ink'] } },
    'extensions/draw/gemini-extension.json': {
      name: 'draw',
      mcpServers: { inner: server('c'), ink: server('d') },
    },
  })
  await machine.json('agents', 'import', 'gemini', '--yes')
  expect(await served(machine)).toEqual(['Db__a', 'ink__d'])
})

// Claude Code's own `mcp list` shows the same servers for these lists.
test.each([
  [{ deniedMcpServers: [{ serverCommand: ['true', 'x'] }, { serverUrl: 'http://127.0.0.1:9/*' }] }, 'b d'],
  [{ deniedMcpServers: [{ serverUrl: 'http://LOCALHOST:9' }, { serverName: 'b' }] }, 'a c'],
  [{ allowedMcpServers: [{ serverName: 'a' }, { serverName: 'c' }] }, 'a c'],
  [
    { allowedMcpServers: [{ serverName: 'a' }, { serverName: 'c' }, { serverCommand: ['true', 'y'] }] },
    'b c',
  ],
  [{ allowedMcpServers: [] }, ''],
])("Claude Code's %j leaves on: %s", async (settings, names) => {
  const machine = sandbox()
  const mcpServers = {
    a: { command: 'true', args: ['x'] },
    b: { command: 'true', args: ['y'] },
    c: { type: 'http', url: 'http://127.0.0.1:9/mcp' },
    d: { type: 'http', url: 'http://localhost:9/mcp' },
  }
  writeFiles(machine.userHome, { '.claude.json': { mcpServers }, '.claude/settings.json': settings })
  await machine.json('agents', 'import', 'claude-code', '--yes')
  const { servers } = configOf(machine).mcp
  expect(
    Object.keys(mcpServers)
      .filter((name) => servers[name].enabled !== false)
      .join(' '),
  ).toBe(names)
})

test("Claude Code's denied servers stay off in a plugin too", async () => {
  const machine = sandbox()
  const mcpServers = { named: server('a'), run: server('b'), free: server('c') }
  const installPath = machine.folder('kit', pluginFiles('kit', { files: { '.mcp.json': { mcpServers } } }))
  const serverCommand = [mcpServers.run.command, ...mcpServers.run.args]
  writeFiles(machine.userHome, {
    '.claude/settings.json': { deniedMcpServers: [{ serverName: 'plugin:kit:named' }, { serverCommand }] },
    '.claude/plugins/installed_plugins.json': { plugins: { 'kit@lab': [{ scope: 'user', installPath }] } },
  })
  await machine.json('agents', 'import', 'claude-code', '--yes')
  expect(await served(machine)).toEqual(['free__c'])
})
