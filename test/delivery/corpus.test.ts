import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { connectAgent } from '../support/agent'
import { CORPUS, expectedCounts, unpackCorpus } from '../support/corpus'
import { testInAgents } from '../support/each-agent'
import { idOf, runAgent } from '../support/real-agents'
import { sandbox } from '../support/sandbox'
import { connect, sentIn } from './fixture'
import TASKS from './tasks.json'

const MOST_BYTES = 24_000

/** With no `--yes`, their servers are held and never start. */
async function installFrom(machine, marketplace, count = Infinity) {
  const folder = join(unpackCorpus(machine.folder('corpus'), marketplace), marketplace)
  const names = Object.keys(expectedCounts()[marketplace].plugins).slice(0, count)
  const sources = readdirSync(folder).some((name) => /^\.(\w+-plugin|agents)$/.test(name))
    ? [...names, '--marketplace', folder]
    : names.map((path) => join(folder, path))
  return (await machine.json('plugins', 'install', ...sources)).plugins
}

describe.runIf(CORPUS)('real marketplaces', () => {
  testInAgents('91 plugins stay within the budget and within reach, as the estimate says', async (agent) => {
    const machine = sandbox()
    const bare = (await runAgent(machine, agent)).first.bytes
    await connect(machine, agent)
    const added = async (steps = []) => {
      const run = await runAgent(machine, agent, { steps })
      const [cost] = (await machine.json('context')).agents
      const bytes = run.first.bytes - bare
      expect(Math.abs((cost.tokens * 4) / bytes - 1)).toBeLessThan(0.15)
      return {
        ...run,
        bytes,
        onDemand: cost.shares.filter(({ onDemand }) => onDemand).map(({ plugin }) => plugin),
      }
    }

    await installFrom(machine, 'wshobson', 12)
    await added()
    const plugins = await installFrom(machine, 'wshobson')
    const { bytes, onDemand, first, results } = await added([
      { gateway: 'skills_search', input: { query: 'stripe payments' } },
    ])
    expect(bytes).toBeLessThan(MOST_BYTES)
    expect(results[0]).toContain('payment-processing:stripe-integration')
    expect(onDemand.filter((id) => !sentIn(first).includes(id.split('@')[0]))).toEqual([])

    const { ask } = await connectAgent(machine, { agent: idOf(agent) })
    const parts = (await machine.json('plugins', 'inspect', ...plugins.map(({ id }) => id))).plugins.flatMap(
      (plugin) =>
        plugin.components
          .filter(({ kind }) => ['skill', 'command', 'agent'].includes(kind))
          .map((part) => ({ ...part, plugin })),
    )
    for (const { name, kind, plugin, agents } of parts) {
      const { route } = agents[idOf(agent)]
      if (route === 'native') continue
      const found = await ask('skills_search', { query: `${plugin.name} ${name}`, limit: 30 })
      expect(found, `${kind} ${name}`).toContain(`- ${plugin.name}:${name.toLowerCase()}`)
    }

    if (agent === 'copilot') return
    const typed = await runAgent(machine, agent, { command: 'python-development:python-scaffold the-parser' })
    expect(onDemand).toContain('python-development@claude-code-workflows')
    expect(typed.first.context).toContain('Python Project Scaffolding')
  })

  testInAgents('starts with every plugin of the corpus listed in full', async (agent) => {
    const machine = sandbox()
    for (const [marketplace, { plugins = {} }] of Object.entries(expectedCounts())) {
      if (Object.keys(plugins).length > 0) await installFrom(machine, marketplace)
    }
    await machine.json('context', 'budget', '10000000')
    expect((await connect(machine, agent)).diagnostics).toEqual([])
    const { first, output } = await runAgent(machine, agent)
    expect(output).not.toMatch(/(error|failed) (loading|to (load|parse))|invalid/i)
    expect(sentIn(first)).toContain('tdd-orchestrator')
  })

  test('search puts the right skill among its first three, for plainly worded tasks', async () => {
    const machine = sandbox()
    await installFrom(machine, 'wshobson')
    await machine.json('agents', 'connect', 'claude-code')
    await machine.json('context', 'budget', '500')
    const { ask } = await connectAgent(machine, { agent: 'claude-code' })
    const missed = []
    for (const [task, skill] of Object.entries(TASKS.tasks)) {
      const found = await ask('skills_search', { query: task, limit: 3 })
      if (!found.includes(`:${skill} `)) missed.push(task)
    }
    expect(Object.keys(TASKS.tasks)).toHaveLength(30)
    expect(missed.length, missed.join('; ')).toBeLessThanOrEqual(3)
  })
})
