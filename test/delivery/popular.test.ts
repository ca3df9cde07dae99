// Popular plugins, whole, in the real agents. Their hooks have tests of their own.
import { execFileSync } from 'node:child_process'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { snapshot } from '../agents/support'
import { CORPUS } from '../support/corpus'
import { testInAgents } from '../support/each-agent'
import { writeFiles } from '../support/environment'
import { commit } from '../support/plugins'
import { AGENTS, idOf, runAgent } from '../support/real-agents'
import { sandbox } from '../support/sandbox'
import { connect, sentIn, skillName, subagentName } from './fixture'

async function withPopular(agent, plain, automated = []) {
  const machine = sandbox()
  const folder = machine.folder('popular')
  execFileSync('tar', ['-xzf', join(CORPUS, 'popular.tgz'), '-C', folder])
  await machine.json('plugins', 'install', ...plain.map((name) => join(folder, name)))
  for (const name of automated) await machine.json('plugins', 'install', join(folder, name), '--automation')
  const { changes } = await connect(machine, agent)
  const rootOf = (name) => changes.find(({ path }) => new RegExp(`[/-]${name}(/local)?$`).test(path)).path
  const routeOf = async (id, part) =>
    (await machine.json('plugins', 'inspect', id)).plugins[0].components.find(({ name }) => name === part)
      .agents[idOf(agent)]
  return { machine, rootOf, routeOf }
}

describe.runIf(CORPUS)('popular plugins', () => {
  testInAgents(
    'calls both reviewers, resolves references, follows rules and reads scripts',
    async (agent) => {
      const plain = ['superpowers', 'pr-review-toolkit', 'feature-dev', 'skill-creator']
      const { machine, rootOf, routeOf } = await withPopular(agent, plain, ['cursor-team-kit'])
      const { first, subagent } = await runAgent(machine, agent, {
        trustsHooks: true,
        steps: ['pr-review-toolkit', 'feature-dev'].map((plugin) => ({
          subagent: subagentName(agent, 'code-reviewer', plugin),
        })),
      })
      const prompts = subagent.map(({ context }) => context).join('\n')
      expect(prompts).toContain('Issue Confidence Scoring')
      expect(prompts).toContain('Core Review Responsibilities')
      expect(first.context).toContain('No inline imports')
      expect(first.context).toContain('typescript-exhaustive-switch')

      const texts = Object.entries(snapshot(join(rootOf('superpowers'), 'skills'))).filter(([path]) =>
        path.endsWith('.md'),
      )
      // Copilot's full names hold only for namesakes, as the line that gives them says.
      const references = texts.flatMap(
        ([, text]) =>
          text.replace(/^If a skill's name is ambiguous.*/m, '').match(/(?<![/\w])superpowers[:_][a-z-]+/g) ??
          [],
      )
      expect(references.length > 20).toBe(agent !== 'copilot')
      expect(references.filter((name) => !sentIn(first).includes(name))).toEqual([])

      const script = join(rootOf('skill-creator'), 'skills/skill-creator/scripts/quick_validate.py')
      const load = { skill: skillName(agent, 'skill-creator', 'skill-creator') }
      // Headless Gemini loads no skill that would need a yes.
      const flags = agent === 'gemini' ? ['--allowed-tools', 'activate_skill'] : []
      const { results } = await runAgent(machine, agent, {
        asks: true,
        flags,
        steps: [load, { read: script }],
      })
      const canRead = results[1].includes(readFileSync(script, 'utf8').match(/def \w+/)[0])
      const { caveat = '' } = await routeOf('skill-creator', 'skill-creator')
      expect(caveat.includes('asks you before it reads')).toBe(!canRead)
      expect(canRead).toBe(agent !== 'copilot')
    },
  )

  testInAgents('shows commit-commands the diff, or its badge says that it cannot', async (agent) => {
    const { machine, routeOf } = await withPopular(agent, ['code-review'], ['commit-commands'])
    commit(machine.workspace, { 'a.txt': 'before\n' })
    writeFiles(machine.workspace, { 'a.txt': 'the changed line\n' })
    const steps = agent === 'copilot' ? [{ skill: 'commit' }] : []
    const { last } = await runAgent(machine, agent, { command: 'commit-commands:commit', steps })
    const seesDiff = agent !== 'codex' && agent !== 'copilot'
    expect(sentIn(last)).toContain(seesDiff ? '+the changed line' : 'run it yourself')
    expect((await routeOf('commit-commands', 'commit')).partly ?? false).toBe(!seesDiff)
  })

  test('a dozen of them are listed whole in every agent', async () => {
    const machine = sandbox()
    const folder = machine.folder('popular')
    execFileSync('tar', ['-xzf', join(CORPUS, 'popular.tgz'), '-C', folder])
    for (const name of readdirSync(folder))
      await machine.json('plugins', 'install', join(folder, name), '--as', name)
    await machine.json('plugins', 'install', 'project-notes@starter')
    for (const agent of AGENTS) await connect(machine, agent)
    const { agents } = await machine.json('context')
    expect((await machine.json('plugins', 'list')).plugins).toHaveLength(12)
    expect(agents.map(({ shares }) => shares.filter(({ onDemand }) => onDemand))).toEqual(
      AGENTS.map(() => []),
    )
  })
})
