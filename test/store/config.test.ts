import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { settingsOf } from '../../src/main/agents/settings'
import { setComponentEnabled } from '../../src/main/services/plugins/switches'
import { readSetup } from '../../src/main/settings/read-setup'
import { readConfig } from '../../src/main/store/config'
import { editConfig } from '../../src/main/store/edit-config'
import { installBundle } from '../support/agent'
import { writeFiles } from '../support/environment'
import { sandbox } from '../support/sandbox'

function withConfig(text) {
  const machine = sandbox()
  writeFiles(machine.home.dir, { 'config.json': text })
  return { ...machine, configText: () => readFileSync(machine.home.config, 'utf8') }
}

test('set and unset keep comments, line ends and placeholders', async () => {
  const before =
    '{\r\n  // mine\r\n  "mcp": { "servers": { "one": { "command": "x", "env": { "K": "${DEMO}" } } } }\r\n}\r\n'
  const machine = withConfig(before)
  await machine.json('config', 'set', 'tools.deny', '["bundle-mcp"]')
  expect(await machine.json('config', 'get', 'tools.deny')).toEqual({
    key: 'tools.deny',
    value: ['bundle-mcp'],
  })
  await machine.json('config', 'unset', 'tools')
  expect(machine.configText()).toBe(before)
})

test('a config saved with a byte order mark reads like a clean one', async () => {
  const machine = withConfig('\ufeff{ "tools": { "profile": "minimal", }, }')
  expect((await machine.run('config', 'get', 'tools.profile')).stdout).toBe('"minimal"\n')
})

test('a config that does not parse is named with its place, and never overwritten', async () => {
  const machine = withConfig('{\n  "tools": {\n}')
  const error = await machine.failure('config', 'set', 'tools.profile', 'full')
  expect(error.message).toMatch(/config\.json is not valid JSON: .* at line 3, column 2/)
  expect(machine.configText()).toBe('{\n  "tools": {\n}')
})

test.each([
  ['tools.profile', 'everything', /tools\.profile: .*coding/],
  ['tools.deny', 'bundle-mcp', /tools\.deny: it must be a list/],
  ['tools.dney', '["x"]', /Did you mean "deny"\?/],
  ['tool.deny', '["x"]', /no section "tool"/],
  ['tools.deny', '["x"', /not valid JSON/],
])('setting %s to %s is refused and changes nothing', async (key, value, message) => {
  const machine = withConfig('{}')
  expect((await machine.failure('config', 'set', key, value)).message).toMatch(message)
  expect(machine.configText()).toBe('{}')
})

test('a key that holds a dot is reached by brackets, and by dots once it exists', async () => {
  const machine = withConfig('{}')
  await machine.json('config', 'set', 'mcp.servers["docs.example"]', '{"command":"x"}')
  await machine.json('config', 'set', 'mcp.servers.docs.example.enabled', 'false')
  expect(JSON.parse(machine.configText()).mcp.servers).toEqual({
    'docs.example': { command: 'x', enabled: false },
  })
})

test('a secret stays hidden however precisely it is asked for', async () => {
  const machine = withConfig({ mcp: { servers: { db: { command: 'x', env: { ANY: 'hunter22' } } } } })
  expect((await machine.json('config', 'get', 'mcp.servers.db.env.ANY')).value).toBe('***')
})

test('edits made at once are all kept', async () => {
  const machine = withConfig('{}')
  const names = [...'abcdefgh']
  await Promise.all(names.map((name) => machine.json('config', 'set', `settings.${name}`, 'true')))
  expect(Object.keys(JSON.parse(machine.configText()).settings).sort()).toEqual(names)
})

test('what is shown redacted cannot be set back over the secrets', async () => {
  const machine = withConfig({ mcp: { servers: { db: { command: 'x', env: { ANY: 'hunter22' } } } } })
  const shown = JSON.stringify((await machine.json('config', 'get', 'mcp.servers.db')).value)
  expect((await machine.failure('config', 'set', 'mcp.servers.db', shown)).message).toContain('hidden value')
  expect((await machine.failure('mcp', 'set', 'db', shown)).message).toContain('hidden value')
  expect(machine.configText()).toContain('hunter22')
})

test('a profile is read in any letter case', async () => {
  const machine = withConfig({ tools: { profile: ' Minimal' } })
  expect((await machine.json('config', 'get', 'tools.profile')).value).toBe('minimal')
})

test('a config of comments alone is an empty one, and keeps them', async () => {
  const machine = withConfig('// nothing yet')
  await machine.json('config', 'set', 'tools.mode', 'search')
  expect(machine.configText()).toMatch(/^\/\/ nothing yet\n\{[^]*"search"/)
})

test('an entry whose id was typed with capitals is read, edited and removed as one in lower case', async () => {
  const machine = sandbox()
  const skill = '---\ndescription: Helps.\n---\n'
  await installBundle(machine, 'kit', { 'skills/one/SKILL.md': skill, 'skills/two/SKILL.md': skill })
  const entries = {
    plugins: { entries: { Kit: { disabled: ['skill:one'] } } },
    agents: { entries: { Codex: { tools: { deny: ['skills_read'] } } } },
  }
  writeFiles(machine.home.dir, { 'config.json': entries })
  const written = () => JSON.parse(readFileSync(machine.home.config, 'utf8'))

  await setComponentEnabled(machine.home, 'kit', { kind: 'skill', name: 'two' }, false)
  await machine.json('config', 'set', 'agents.entries.CODEX.tools.mode', 'all')
  expect(written()).toEqual({
    plugins: { entries: { Kit: { disabled: ['skill:one', 'skill:two'] } } },
    agents: { entries: { Codex: { tools: { deny: ['skills_read'], mode: 'all' } } } },
  })
  expect(settingsOf(readConfig(machine.home), 'codex').deny).toEqual(['skills_read'])
  expect((await machine.run('doctor')).status).toBe(0)
  await machine.json('plugins', 'uninstall', 'kit')
  expect(written().plugins?.entries?.Kit).toBeUndefined()
})

test('an id in two spellings is refused, since one entry would hide the rules of the other', async () => {
  const machine = withConfig({ agents: { entries: { codex: {}, Codex: { tools: { deny: ['*'] } } } } })
  expect((await machine.failure('config', 'get')).message).toContain(
    'agents.entries.Codex: codex is there twice',
  )
})

test("an edit finds a project's entries however their ids are spelt", async () => {
  const project = (enabled, deny) => ({
    plugins: { Kit: enabled },
    agents: { entries: { Codex: { tools: { deny } } } },
  })
  const machine = withConfig({ projects: { '~/app': project(true, []) } })
  await editConfig(machine.home, () => [
    [['projects', '~/app', 'plugins', 'kit'], false],
    [['projects', '~/app', 'agents', 'entries', 'codex', 'tools', 'deny'], ['*']],
  ])
  expect(JSON.parse(machine.configText())).toEqual({ projects: { '~/app': project(false, ['*']) } })
})

test.each([
  [{ deny: ['a'] }, 'deny: it belongs under "tools"'],
  [
    { agents: { entries: { codex: { deny: ['a'] } } } },
    'agents.entries.codex.deny: it belongs under "tools"',
  ],
  [{ agents: { codex: { tools: { deny: ['a'] } } } }, 'agents.codex: it belongs under "entries"'],
])('the rules in %j do not pass for none', async (config, message) => {
  const machine = sandbox()
  writeFiles(machine.home.dir, { 'config.json': config })
  expect((await machine.failure('mcp', 'list')).message).toContain(message)
})

test('rules for a mistyped agent are refused, unless that client was declared', async () => {
  const { json, failure } = sandbox()
  const deny = (agent) => ['config', 'set', `agents.entries.${agent}.tools.deny`, '["s__drop"]']
  expect((await failure(...deny('claude'))).hint).toContain('Did you mean "claude-code"?')
  expect((await json('config', 'get', 'agents')).value).toBeNull()
  expect((await json(...deny('my-script'))).value).toEqual(['s__drop'])
  await json('config', 'set', 'agents.entries.claude-ci', '{}')
  expect((await json(...deny('claude-ci'))).value).toEqual(['s__drop'])
})

test.each([
  ['{\n"tools": { "deny": ["a"] },\n"tools": { "mode": "search" }\n}', '"tools" twice, at lines 2 and 3'],
  ['{ "tools": { "deny": ["a"],\n"deny": ["b"] } }', '"deny" twice, at lines 1 and 2'],
  ['{ "agents": { "entries": { "codex": { "withoutPlugins": ["a"] }, "codex": {} } } }', '"codex" twice'],
])('rules that a repeated key would hide are refused: %s', async (text, message) => {
  const machine = sandbox()
  writeFiles(machine.home.dir, { 'config.json': text })
  expect((await machine.failure('plugins', 'list')).message).toContain(message)
})

test("a project's rules that a repeated key would hide are refused, and other repeats are read", () => {
  const machine = sandbox()
  writeFiles(machine.home.dir, { 'config.json': '{ "tools": {}, "tools": { "deny": ["a"] } } // "deny"' })
  expect(readConfig(machine.home).tools).toEqual({ deny: ['a'] })
  writeFiles(machine.workspace, { '.plugboard/settings.json': '{ "tools": { "deny": ["a"] }, "tools": {} }' })
  expect(() => readSetup(machine.home, machine.workspace)).toThrow('"tools" twice')
})
