import { cpSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { runOffline } from '../../bench/support/peers'
import { parseDocument } from '../../src/main/agents/config/document'
import { withEdits } from '../../src/main/agents/config/edit'
import { connect, kitFiles, timesListed } from '../delivery/fixture'
import { journalOf, stub } from '../gateway/servers'
import { testInAgents } from '../support/each-agent'
import { writeFiles } from '../support/environment'
import { connectGateway } from '../support/gateway'
import { below, catalogue } from '../support/plugins'
import { agentProgram, idOf, runAgent } from '../support/real-agents'
import { sandbox } from '../support/sandbox'
import { readJson } from './support'

const { command, args } = stub({ tools: ['ping'] })
const { 'skills/tidy/SKILL.md': tidy } = kitFiles()

/** A server and, but for OpenCode, a plugin, put there as a user would. */
function installNatively(machine, agent) {
  const { command, args } = stub({ tools: ['ping'], journal: journalOf(machine).file })
  const run = (...words) => runOffline(machine, agentProgram(agent), ...words)
  const files = { '.claude-plugin/plugin.json': { name: 'kit' }, 'skills/tidy/SKILL.md': tidy }
  const shop = machine.folder('shop', {
    ...catalogue('shop', [{ name: 'kit', source: './kit' }], { owner: { name: 'a' } }),
    ...below('kit', files),
  })
  if (agent === 'opencode')
    return writeFiles(machine.userHome, {
      '.config/opencode/opencode.json': { mcp: { db: { type: 'local', command: [command, ...args] } } },
    })
  if (agent === 'gemini') {
    return writeFiles(join(machine.userHome, '.gemini'), {
      'settings.json': { mcpServers: { db: { command, args } } },
      'extensions/kit/gemini-extension.json': { name: 'kit', version: '1.0.0' },
      'extensions/kit/skills/tidy/SKILL.md': tidy,
    })
  }
  run('plugin', 'marketplace', 'add', shop)
  run('plugin', agent === 'codex' ? 'add' : 'install', 'kit@shop')
  run('mcp', 'add', ...(agent === 'claude' ? ['--scope', 'user'] : []), 'db', '--', command, ...args)
}

testInAgents("has each thing once: its own copy, then Plugboard's, then its own again", async (agent) => {
  const machine = sandbox()
  const id = idOf(agent)
  installNatively(machine, agent)
  const copies = async (steps = []) => {
    // The gateway lists from its cache, so a start without a call is the agent's own.
    const starts = journalOf(machine).pids().length
    const { first, results } = await runAgent(machine, agent, { steps: [{ shell: 'sleep 1' }, ...steps] })
    const { client } = await connectGateway(machine, { agent: id })
    const { tools } = await client.listTools().finally(() => client.close())
    return {
      skills: timesListed(agent, first),
      starts: Math.min(journalOf(machine).pids().length - starts, 1),
      served: tools.some(({ name }) => name === 'db__ping'),
      results: results.slice(1),
    }
  }
  const skills = agent === 'opencode' ? 0 : 1
  await machine.json('agents', 'import', id, '--yes')
  await machine.json('mcp', 'probe')
  await connect(machine, agent)
  expect(await copies()).toEqual({ skills, starts: 1, served: false, results: [] })

  const { items } = await machine.json('agents', 'move-in', id, '--yes')
  expect(items.map(({ stays }) => stays)).toEqual(Array(skills + 1).fill(undefined))
  expect(await copies()).toEqual({ skills, starts: 0, served: true, results: [] })
  if (skills) await machine.json('plugins', 'disable', 'kit')
  expect(await copies([{ gateway: 'db__ping' }])).toMatchObject({
    skills: 0,
    starts: 1,
    results: [expect.stringContaining('ping')],
  })

  await machine.json('agents', 'disconnect', id)
  expect(await copies()).toEqual({ skills, starts: 1, served: false, results: [] })
})

function claudeWithKit() {
  const machine = sandbox()
  const installPath = join(machine.userHome, '.claude/plugins/cache/shop/kit/1')
  cpSync(machine.folder('kit', kitFiles()), installPath, { recursive: true })
  writeFiles(machine.userHome, {
    '.claude.json': {
      mcpServers: { db: { command, args }, keyed: { command, args, env: { KEY: '${UNSET_KEY}' } } },
    },
    '.claude/settings.json': { enabledPlugins: { 'kit@shop': true } },
    '.claude/plugins/installed_plugins.json': { plugins: { 'kit@shop': [{ scope: 'user', installPath }] } },
  })
  const theirs = () => ({
    kit: readJson(machine.userHome, '.claude/settings.json').enabledPlugins['kit@shop'],
    servers: Object.keys(readJson(machine.userHome, '.claude.json').mcpServers).sort(),
  })
  return { machine, theirs }
}

test('what would stop working stays, and what is uninstalled comes back', async () => {
  const { machine, theirs } = claudeWithKit()
  const moveIn = (...flags) => machine.json('agents', 'move-in', 'claude-code', '--yes', ...flags)
  const { plugins, installed } = await machine.json('agents', 'import', 'claude-code', '--yes')
  expect([plugins[0].ranAutomation, installed[0].automation]).toEqual([true, 'off'])
  await expect(moveIn()).rejects.toThrow('not connected')
  await connect(machine, 'claude')

  const before = readFileSync(join(machine.userHome, '.claude.json'), 'utf8')
  expect(await moveIn('--dry-run', '--automation')).toMatchObject({
    items: [
      { id: 'kit@shop', waitsForAutomation: true },
      { id: 'db' },
      { id: 'keyed', stays: expect.stringContaining('UNSET_KEY') },
    ],
    changes: [{ path: join(machine.userHome, '.claude.json'), keys: ['mcpServers.db'] }],
  })
  expect(readFileSync(join(machine.userHome, '.claude.json'), 'utf8')).toBe(before)

  expect(await machine.failure('agents', 'move-in', 'claude-code', '--yes')).toEqual({
    code: 'not-moved',
    message: 'Claude Code keeps some of its own copies.',
  })
  expect(theirs()).toEqual({ kit: true, servers: ['keyed', 'plugboard'] })
  await moveIn('--automation', '--only', 'kit@shop')
  expect(theirs()).toEqual({ kit: false, servers: ['keyed', 'plugboard'] })
  await moveIn('--force')
  expect(theirs().servers).toEqual(['plugboard'])

  await machine.json('plugins', 'uninstall', 'kit')
  await machine.json('mcp', 'unset', 'db')
  expect(theirs()).toEqual({ kit: true, servers: ['db', 'plugboard'] })
})

test("the agent's copy of a withheld plugin stays on, in whatever case the config spells its id", async () => {
  const { machine, theirs } = claudeWithKit()
  await machine.json('agents', 'import', 'claude-code', '--yes')
  await connect(machine, 'claude')
  await machine.json('config', 'set', 'agents.entries.claude-code.withoutPlugins', '["Kit@Shop"]')
  const { status, stdout } = await machine.run(
    'agents',
    'move-in',
    'claude-code',
    '--yes',
    '--force',
    '--json',
  )
  const { items } = JSON.parse(stdout)
  expect(status).toBe(1)
  expect([items[0].stays, theirs().kit]).toEqual(['You have withheld it from Claude Code.', true])
})

test('a plugin that the agent has itself is not shown as lacking there', async () => {
  const { machine } = claudeWithKit()
  await machine.json('agents', 'import', 'claude-code', '--yes')
  await connect(machine, 'claude')
  const { stdout } = await machine.run('plugins', 'inspect', 'kit')
  expect(stdout).toMatch(/Claude Code: its own copy$/m)
})

test('an import switches automation on only when told to', async () => {
  const { machine } = claudeWithKit()
  const { installed } = await machine.json('agents', 'import', 'claude-code', '--automation')
  expect(installed[0].automation).toBe('on')
})

test.each([
  '[s.a] # mine\ncommand = "x"\n\n[s.a.env]\nK = "v"\n',
  '[s.a.env]\r\nK = "v"\r\n[s.a]\r\nenabled = true # for now\r\n',
  '[s]\na.command = "x"\n',
  's = { a = { command = "x" } }\n',
  '[s.a]',
])('one key of %j is switched off and put back', (text) => {
  const document = parseDocument({ file: 'config.toml', syntax: 'toml' }, text)
  const path = ['s', 'a', 'enabled']
  const off = withEdits(document, [[path, false]])
  expect(off.value).toMatchObject({ s: { a: { enabled: false } } })
  expect(withEdits(off, [[path, document.value.s.a.enabled]]).text.trimEnd()).toBe(text.trimEnd())
})
