import { execFileSync } from 'node:child_process'
import { cpSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { writeFiles } from '../support/environment'
import { installedIds } from '../support/plugins'
import { namesIn } from '../support/plugins'
import { sandbox } from '../support/sandbox'
import {
  LAB,
  MEMORY_SERVER,
  partsOf,
  pluginFiles,
  readJson,
  skill,
  snapshot,
  startEntry,
  toolsOf,
} from './support'

const statesOf = (items) => Object.fromEntries(items.map(({ id, state }) => [id, state]))

/** Claude Code's files after it has installed `kit` and `red`, with `red` switched off. */
function withClaudePlugins(machine, extraRecords = {}) {
  const lab = machine.folder('lab', LAB)
  const install = (name, from) => {
    const installPath = join(machine.userHome, '.claude/plugins/cache/lab', name, '1.0.0')
    cpSync(join(lab, from), installPath, { recursive: true })
    return [{ scope: 'user', installPath, version: '1.0.0' }]
  }
  const plugins = { 'kit@lab': install('kit', 'kit'), 'red@lab': install('red', 'shared'), ...extraRecords }
  writeFiles(machine.userHome, {
    '.claude/plugins/installed_plugins.json': { version: 2, plugins },
    '.claude/plugins/known_marketplaces.json': {
      lab: { source: { source: 'directory', path: lab }, installLocation: lab },
    },
    '.claude/settings.json': { enabledPlugins: { 'kit@lab': true, 'red@lab': false } },
    '.claude.json': { mcpServers: { own: { type: 'stdio', ...MEMORY_SERVER } } },
  })
  return machine
}

test("Claude Code's plugins, marketplaces and servers import once, with their switches", async () => {
  const machine = withClaudePlugins(sandbox())
  const before = snapshot(machine.userHome)
  const { installed, marketplaces, servers } = await machine.json('agents', 'import', 'claude-code', '--yes')
  expect(installed.map((plugin) => [plugin.id, plugin.enabled, partsOf(plugin)])).toEqual([
    ['kit@lab', true, ['agent:critic', 'command:ship', 'mcp:notes', 'skill:tidy']],
    ['red@lab', false, ['skill:a']],
  ])
  expect(statesOf([...marketplaces, ...servers])).toEqual({ lab: 'new', own: 'new' })
  expect(snapshot(machine.userHome)).toEqual(before)

  const again = await machine.json('agents', 'import', 'claude-code', '--yes')
  const items = [...again.plugins, ...again.marketplaces, ...again.servers]
  expect(items.map(({ state }) => state)).toEqual(Array(4).fill('present'))
})

test('what an agent has itself is not served to it again, but is to the others', async () => {
  const machine = withClaudePlugins(sandbox())
  const { withheld } = await machine.json('agents', 'import', 'claude-code', '--yes')
  expect(withheld).toEqual([
    { agent: 'claude-code', name: 'Claude Code', plugins: ['kit@lab'], servers: ['own'] },
  ])
  await machine.json('mcp', 'probe')
  for (const id of ['claude-code', 'gemini']) await machine.json('agents', 'connect', id)

  const served = async (file) =>
    toolsOf(await startEntry(machine, readJson(machine.userHome, file).mcpServers.plugboard))
  expect((await served('.claude.json')).filter((name) => name.includes('__'))).toEqual([])
  expect(await served('.gemini/settings.json')).toEqual(
    expect.arrayContaining(['notes__read_graph', 'own__read_graph']),
  )
  expect(handedToClaude(machine)).toEqual([])
  expect(readdirSync(join(machine.userHome, '.gemini/extensions'))).toEqual(['plugboard-kit'])
  expect(JSON.stringify(readJson(machine.home.config))).not.toContain('without')
})

const handedToClaude = ({ home }) => namesIn(home.dir, 'agents/claude-code/plugins')

const claudeIn = async (machine) => (await machine.json('agents', 'list')).agents[0]
const switchInClaude = ({ userHome }, on) =>
  writeFiles(userHome, { '.claude/settings.json': { enabledPlugins: { 'kit@lab': on, 'red@lab': false } } })

test('a plugin is withheld from a connected agent for as long as that has its own copy', async () => {
  const machine = withClaudePlugins(sandbox())
  await machine.json('agents', 'connect', 'claude-code')
  await machine.json('plugins', 'install', join(machine.dir, 'lab/kit'))
  expect(handedToClaude(machine)).toEqual([])
  expect((await machine.run('agents', 'list')).stdout).toContain('has its own copy: kit.')

  switchInClaude(machine, false)
  expect((await claudeIn(machine)).ownCopies.plugins).toEqual([])
  await machine.json('agents', 'refresh')
  expect(handedToClaude(machine)).toEqual(['kit'])
})

test('an agent that gives up its own copy gets the imported one, with no command run', async () => {
  const machine = withClaudePlugins(sandbox())
  await machine.json('agents', 'import', 'claude-code', '--yes')
  await machine.json('agents', 'connect', 'claude-code')
  switchInClaude(machine, false)
  const client = await startEntry(machine, readJson(machine.userHome, '.claude.json').mcpServers.plugboard)
  // The agent has loaded its plugins by now, so for this once the gateway serves the skills.
  expect(await toolsOf(client)).toEqual(expect.arrayContaining(['notes__read_graph', 'skills_search']))
  await expect.poll(() => handedToClaude(machine)).toEqual(['kit'])
  expect(await toolsOf(client)).toContain('skills_search')
  const next = await startEntry(machine, readJson(machine.userHome, '.claude.json').mcpServers.plugboard)
  expect(await toolsOf(next)).not.toContain('skills_search')
})

test("the user's choice to serve a plugin twice, or not at all, stands", async () => {
  const machine = withClaudePlugins(sandbox())
  const withhold = (ids) => machine.json('config', 'set', 'agents.entries.claude-code.withoutPlugins', ids)
  await machine.json('agents', 'import', 'claude-code')
  await machine.json('agents', 'connect', 'claude-code')
  await withhold('[]')
  expect((await machine.run('agents', 'list')).stdout).toMatch(/Claude Code gets these twice.*: kit@lab\./)
  expect((await machine.json('agents', 'connect', 'claude-code')).withheld.plugins).toEqual(['kit@lab'])
  expect((await machine.run('agents', 'list')).stdout).not.toContain('twice')

  await withhold('[]')
  await withhold('["kit@lab"]')
  switchInClaude(machine, false)
  expect((await claudeIn(machine)).settings.withoutPlugins).toEqual(['kit@lab'])
})

test("the servers of Claude Code's single projects arrive switched off, each once", async () => {
  const machine = sandbox()
  const project = (command) => ({ mcpServers: { db: { command } } })
  const projects = { '/a/shop': project('one'), '/b/shop': project('two'), '/c/blog': project('one') }
  writeFiles(machine.userHome, { '.claude.json': { projects } })
  await machine.json('agents', 'import', 'claude-code')
  expect(readJson(machine.home.config).mcp.servers).toEqual({
    'db-shop': { command: 'one', enabled: false, requestTimeoutMs: 1e8 },
    'db-b-shop': { command: 'two', enabled: false, requestTimeoutMs: 1e8 },
  })
})

test.each([
  [{ command: 'x', cwd: '/east' }, 'command = "x"\ncwd = "/west"', 'new'],
  [
    { url: 'http://127.0.0.1:1', bearer_token_env_var: 'A' },
    'url = "http://127.0.0.1:1"\nbearer_token_env_var = "B"',
    'new',
  ],
  [
    { url: 'http://127.0.0.1:1', headers: { Authorization: 'Bearer ${A}' } },
    'url = "http://127.0.0.1:1"\nbearer_token_env_var = "A"',
    'present',
  ],
  [{ command: 'x' }, 'command = "x"\nstartup_timeout_ms = 90071992547409930', 'present'],
])('beside %j, the server %j is %s', async (ours, theirs, state) => {
  const machine = sandbox()
  await machine.json('mcp', 'set', 'ours', JSON.stringify(ours))
  writeFiles(machine.userHome, { '.codex/config.toml': `[mcp_servers.theirs]\n${theirs}\n` })
  expect((await machine.json('agents', 'import', 'codex', '--dry-run')).servers).toMatchObject([{ state }])
})

test('a file that cannot be read fails the import, and the rest still arrives', async () => {
  const machine = withClaudePlugins(sandbox())
  writeFiles(machine.userHome, { '.claude.json': '{' })
  expect((await machine.failure('agents', 'import', 'claude-code')).code).toBe('invalid-json')
  expect(await installedIds(machine)).toEqual(['kit@lab', 'red@lab'])
})

test('an import says whether all that it offered arrived, and fails if not', async () => {
  const machine = withClaudePlugins(sandbox())
  const run = () => machine.run('agents', 'import', 'claude-code', '--yes')
  expect(await run()).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('Imported from Claude Code.'),
  })
  expect((await run()).stdout).not.toContain('Imported from')

  const path = machine.folder('torn', { '.claude-plugin/marketplace.json': '{' })
  writeFiles(machine.userHome, {
    '.claude/plugins/known_marketplaces.json': { torn: { source: { source: 'directory', path } } },
  })
  expect(await run()).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('Not everything was imported from Claude Code.'),
  })
  expect((await machine.failure('agents', 'import', 'claude-code')).code).toBe('not-imported')
})

test('without a yes, what an imported plugin runs is held back', async () => {
  const { installed } = await withClaudePlugins(sandbox()).json(
    'agents',
    'import',
    'claude-code',
    '--only',
    'kit@lab',
  )
  expect(installed).toHaveLength(1)
  expect(installed[0].components.find(({ kind }) => kind === 'mcp').remedy).toEqual({ action: 'approve' })
})

test('a plugin that is gone or broken is skipped with the reason, and no credential store is opened', async () => {
  const machine = sandbox()
  withClaudePlugins(machine, {
    'gone@old': [{ scope: 'user', installPath: '/nowhere' }],
    'broken@old': [
      { scope: 'user', installPath: machine.folder('broken', { '.claude-plugin/plugin.json': '{' }) },
    ],
  })
  // Whatever opened this pipe would wait for ever, or report it.
  execFileSync('mkfifo', [join(machine.userHome, '.claude/.credentials.json')])
  const { plugins, diagnostics } = await machine.json('agents', 'import', 'claude-code')
  expect(statesOf(plugins)).toEqual({
    'kit@lab': 'new',
    'red@lab': 'new',
    'gone@old': 'skipped',
    'broken@old': 'skipped',
  })
  expect(plugins[2].reason).toMatch(/not on this computer/)
  expect(diagnostics).toEqual([])
})

test('literal secrets of imported servers reach the config, and no output or export', async () => {
  const machine = sandbox()
  const mcpServers = {
    db: {
      command: 'db',
      args: ['--password', 'hunter2-a', 'pg://u:hunter2-b@host/db'],
      env: { X: 'hunter2-c' },
    },
    web: {
      type: 'http',
      url: 'https://u:hunter2-d@example.com/mcp?k=hunter2-e',
      headers: { X: 'hunter2-f' },
    },
    bad: { command: 'x', url: 'https://example.com/?k=hunter2-g' },
  }
  writeFiles(machine.userHome, { '.cursor/mcp.json': { mcpServers } })
  const commands = [
    ['agents', 'import', 'cursor', '--dry-run'],
    ['agents', 'import', 'cursor'],
    ['agents', 'connect', 'cursor'],
    ['mcp', 'list'],
    ['config', 'get', 'mcp'],
    ['export'],
  ]
  for (const command of commands) {
    const { status, stdout, stderr } = await machine.run(...command, '--json')
    expect(status).toBe(0)
    expect(stdout + stderr).not.toContain('hunter2')
  }
  expect(readFileSync(join(machine.workspace, 'plugboard.lock.json'), 'utf8')).not.toContain('hunter2')
  const { type, ...web } = mcpServers.web
  expect(readJson(machine.home.config).mcp.servers).toEqual({
    db: mcpServers.db,
    web: { ...web, transport: `streamable-${type}` },
  })
})

test('an imported server never replaces a namesake, and the gateway is never imported', async () => {
  const machine = sandbox()
  await machine.json('mcp', 'set', 'db', '{"command": "mine"}')
  writeFiles(machine.userHome, {
    '.codex/config.toml': '[mcp_servers.db]\nurl = "https://example.com/mcp"\nbearer_token_env_var = "DB"\n',
  })
  await machine.json('agents', 'connect', 'codex')
  await machine.json('agents', 'import', 'codex')
  expect(readJson(machine.home.config).mcp.servers).toEqual({
    db: { command: 'mine' },
    'db-codex': {
      url: 'https://example.com/mcp',
      bearer_token_env_var: 'DB',
      transport: 'streamable-http',
      requestTimeoutMs: 300_000,
    },
  })
})

test.each([
  [
    'gemini',
    '.gemini/settings.json',
    { mcpServers: { s: { httpUrl: 'https://example.com', headers: { A: '$API_KEY' } } } },
  ],
  [
    'vscode',
    '.config/Code/User/mcp.json',
    { servers: { s: { type: 'http', url: 'https://example.com', headers: { A: '${input:api-key}' } } } },
  ],
])("%s's own spellings are translated", async (id, path, config) => {
  const machine = sandbox()
  writeFiles(machine.userHome, { [path]: config })
  await machine.json('agents', 'import', id)
  expect(readJson(machine.home.config).mcp.servers.s).toEqual({
    requestTimeoutMs: id === 'gemini' ? 600_000 : undefined,
    url: 'https://example.com',
    transport: 'streamable-http',
    headers: { A: '${API_KEY}' },
  })
})

test("Cursor's local and cached plugins import", async () => {
  const machine = sandbox()
  const files = (name, folder) => ({
    [`.cursor/plugins/${folder}/.cursor-plugin/plugin.json`]: { name },
    [`.cursor/plugins/${folder}/skills/${name}/SKILL.md`]: skill(name),
  })
  writeFiles(machine.userHome, {
    ...files('mine', 'local/checkout'),
    ...files('kit', 'cache/cursor-public/kit/0a1b'),
  })
  const { installed, withheld } = await machine.json('agents', 'import', 'cursor')
  expect(installed.map(({ id }) => id)).toEqual(['mine', 'kit@cursor-public'])
  expect(withheld[0].plugins).toEqual(['mine', 'kit@cursor-public'])
})

test("OpenClaw's servers, policy and bundles import, and its deny list adds to the user's", async () => {
  const machine = sandbox()
  await machine.json('config', 'set', 'tools.deny', '["mine__*"]')
  writeFiles(machine.userHome, {
    ...pluginFiles('kit', { 'skills/tidy/SKILL.md': skill('tidy') }, '.openclaw/extensions/kit/'),
    ...pluginFiles('linked', { 'skills/go/SKILL.md': skill('go') }, 'code/linked/'),
    '.openclaw/extensions/chat/openclaw.plugin.json': { id: 'chat' },
    '.openclaw/openclaw.json': `{
      mcp: { servers: { docs: { url: 'https://example.com/sse', }, }, }, // JSON5
      tools: { profile: 'messaging', allow: ['exec', 'web_*'], deny: ['docs__delete'], web: { apiKey: 'hunter2' } },
      plugins: { load: { paths: ['~/code/linked'] }, entries: { kit: { enabled: false } } },
    }`,
  })
  const { installed, policy } = await machine.json('agents', 'import', 'openclaw')
  expect(installed.map(({ id, enabled }) => [id, enabled])).toEqual([
    ['kit', false],
    ['linked', true],
  ])
  expect(statesOf(policy)['tools.allow']).toBe('skipped')
  const { tools, mcp } = readJson(machine.home.config)
  expect(tools).toEqual({ profile: 'messaging', deny: ['mine__*', 'docs__delete'] })
  expect(mcp.servers).toEqual({ docs: { url: 'https://example.com/sse' } })
})

test("Cursor's whole command lines are split, and an envFile is named as left out", async () => {
  const machine = sandbox()
  const mcpServers = { s: { command: 'npx -y "my server"', args: [], envFile: '.env' } }
  writeFiles(machine.userHome, { '.cursor/mcp.json': { mcpServers } })
  const { servers } = await machine.json('agents', 'import', 'cursor')
  expect(servers).toMatchObject([{ detail: 'npx', reason: expect.stringContaining('envFile') }])
  expect(readJson(machine.home.config).mcp.servers.s).toMatchObject({
    command: 'npx',
    args: ['-y', 'my server'],
  })
})
