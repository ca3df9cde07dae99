import { readFileSync } from 'node:fs'
import { expect, onTestFinished, test } from 'vitest'
import { callTool, openPlayground } from '../../src/main/services/tools/call'
import { contextCosts } from '../../src/main/services/tools/costs'
import { listTools } from '../../src/main/services/tools/list'
import {
  isBundleMcpEnabled,
  setBundleMcpEnabled,
  setToolEnabled,
} from '../../src/main/services/tools/switches'
import { readConfig } from '../../src/main/store/config'
import { writeFiles } from '../support/environment'
import { sandbox } from '../support/sandbox'
import { configure, journalOf, stub } from './servers'

const drop = {
  name: 'drop',
  description: 'Drops a table. '.repeat(20),
  inputSchema: { type: 'object' },
  annotations: { destructiveHint: true },
}

async function listedMachine(rest = {}) {
  const machine = sandbox()
  const servers = { db: stub({ tools: [drop, 'echo'] }), web: stub() }
  configure(machine, servers)
  await Promise.all(['db__echo', 'web__echo'].map((tool) => callTool(machine.home, { tool })))
  configure(machine, { ...servers, unasked: stub() }, rest)
  return machine
}

const toolsOf = async (home, agent = undefined) =>
  Object.fromEntries(
    listTools(home, { agent }).sources.flatMap(({ tools }) => tools.map((tool) => [tool.name, tool])),
  )

test('the list gives hints, sizes and the rule that denies', async () => {
  const { home } = await listedMachine({ tools: { deny: ['db__drop', 'web__*'] } })
  const { sources } = listTools(home)
  expect(sources.map(({ id, listed }) => [id, listed])).toEqual([
    ['db', true],
    ['web', true],
    ['unasked', false],
  ])

  const tools = await toolsOf(home)
  expect(tools).toMatchObject({
    db__drop: {
      destructive: true,
      enabled: false,
      switchable: true,
      denial: { source: 'tools', rule: 'db__drop' },
    },
    db__echo: { enabled: true, originalName: 'echo' },
    web__echo: { enabled: false, switchable: false, denial: { rule: 'web__*' } },
  })
  expect(tools.db__drop.tokens).toBeGreaterThan(tools.db__echo.tokens + 70)
})

test('a tool’s switch edits one layer, and refuses where a wider rule would still deny', async () => {
  const { home } = await listedMachine({ tools: { allow: ['db__echo', 'web__*'], deny: ['web__*'] } })
  await setToolEnabled(home, 'db__drop', true)
  await setToolEnabled(home, 'db__drop', false, 'codex')
  expect((await toolsOf(home)).db__drop.enabled).toBe(true)
  expect((await toolsOf(home, 'codex')).db__drop.denial.source).toBe('agents.entries.codex.tools')

  await setToolEnabled(home, 'db__drop', true, 'codex')
  expect((await toolsOf(home, 'codex')).db__drop.enabled).toBe(true)
  await expect(setToolEnabled(home, 'web__echo', true)).rejects.toThrow('"web__*" is in the deny list')
  await expect(setToolEnabled(home, 'db__dorp', false)).rejects.toMatchObject({ code: 'unknown-tool' })
})

test('the switch for all MCP tools adds and removes one rule, and keeps the rest of the config', async () => {
  const { home } = sandbox()
  writeFiles(home.dir, { 'config.json': '// Mine\n{ "tools": { "deny": ["a__b", "Bundle-MCP"] } }' })
  expect(isBundleMcpEnabled(home)).toBe(false)
  await setBundleMcpEnabled(home, true)
  expect(readConfig(home).tools.deny).toEqual(['a__b'])

  await setBundleMcpEnabled(home, false)
  await setBundleMcpEnabled(home, false)
  expect(readConfig(home).tools.deny).toEqual(['a__b', 'bundle-mcp'])
  expect(readFileSync(home.config, 'utf8')).toContain('// Mine')
})

test('context costs follow each agent’s policy and mode', async () => {
  const entries = { narrow: { tools: { deny: ['db__*'] } }, searching: { tools: { mode: 'search' } } }
  const { home } = await listedMachine({ agents: { entries } })
  const costs = contextCosts(home)
  expect(
    costs.map(({ agent, shares }) => [agent, shares.map(({ name, tools }) => `${name} ${tools}`)]),
  ).toEqual([
    [undefined, ['db 2', 'web 1']],
    ['narrow', ['web 1']],
    ['searching', ['Plugboard 3']],
  ])
  expect(costs[0].tokens).toBe(
    Object.values(await toolsOf(home)).reduce((sum, { tokens }) => sum + tokens, 0),
  )
})

test('the playground obeys policy, starts only the server called, and keeps it until it closes', async () => {
  const machine = sandbox()
  const [called, other] = [journalOf(machine, 'called'), journalOf(machine, 'other')]
  const servers = {
    s: stub({ tools: ['count', 'echo', 'refuse'], journal: called.file }),
    t: stub({ journal: other.file }),
  }
  configure(machine, servers, { tools: { deny: ['s__echo'] } })
  const playground = openPlayground(machine.home)
  onTestFinished(playground.close)

  await playground.call({ tool: 's__count' })
  expect(await playground.call({ tool: 's__count' })).toMatchObject({
    isError: false,
    content: [{ text: '2' }],
  })
  await expect(playground.call({ tool: 's__echo' })).rejects.toMatchObject({ code: 'denied' })
  await expect(playground.call({ tool: 's__refuse' })).rejects.toThrow('Out of stock')
  await playground.close()
  expect([called.living(), other.lines()]).toEqual([[], []])
})

test('a secret that a server echoes reaches neither the window nor the terminal', async () => {
  const machine = sandbox()
  configure(machine, { s: { ...stub({ tools: ['env', 'echo'] }), env: { KEY: 'planted"secret' } } })
  const textFrom = async (tool, args) => (await callTool(machine.home, { tool, args })).content[0].text
  expect(await textFrom('s__env', { name: 'KEY' })).toBe('***')
  expect(await textFrom('s__echo', { text: 'https://example.com/?page=2' })).toBe(
    'https://example.com/?page=2',
  )
})
