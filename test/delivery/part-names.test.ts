// The names by which a plugin's texts call its other parts must lead to them in every agent.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { connectAgent, markdown } from '../support/agent'
import { testInAgents } from '../support/each-agent'
import { BUILT_IN_SUBAGENT, idOf, runAgent } from '../support/real-agents'
import { sandbox } from '../support/sandbox'
import { connect, installKit, skillName, subagentName } from './fixture'

const filesOf = (name, lead) => ({
  '.claude-plugin/plugin.json': { name },
  'skills/lead/SKILL.md': markdown({ name: 'lead', description: 'Leads' }, lead),
  'skills/tidy/SKILL.md': markdown({ name: 'tidy', description: 'Tidies. '.repeat(120) }, `TIDY of ${name}`),
  'agents/critic.md': markdown({ name: 'critic', description: 'Judges. '.repeat(120) }, 'Judge.'),
  'commands/go.md': lead,
})

async function machineWith(agent, files) {
  const machine = sandbox()
  await installKit(machine, [], files)
  await connect(machine, agent)
  return machine
}

const textOf = ({ last }) => last.context + last.results.join()

testInAgents('a bare name is replaced in a call, and explained elsewhere', async (agent) => {
  const lead =
    'Call activate_skill("tidy"), with subagent_type: "critic". Ask `critic` about "lead" and `other`.'
  const machine = await machineWith(agent, filesOf('kit', lead))
  const text = textOf(await runAgent(machine, agent, { steps: [{ skill: skillName(agent, 'lead') }] }))
  const [tidy, critic] = [skillName(agent, 'tidy'), subagentName(agent, 'critic')]
  expect(text).toContain(`Call activate_skill("${tidy}"), with subagent_type: "${critic}". Ask \`critic\``)
  expect(text.includes(`"critic" is called "${critic}"`)).toBe(agent !== 'claude')
  expect(text).not.toMatch(/"(lead|other)" is called/)
})

testInAgents(
  'a command of a plugin that is on demand says how to read the skill that it names',
  async (agent) => {
    const machine = await machineWith(agent, filesOf('kit', 'Invoke the kit:tidy skill: Skill("tidy").'))
    await machine.json('context', 'budget', '500')
    const steps = [{ gateway: 'skills_read', input: { name: 'kit:tidy' } }]
    const { first, results } = await runAgent(machine, agent, { command: 'kit:go', steps })
    expect(first.context).toContain('Invoke the kit:tidy skill: skills_read("kit:tidy").')
    expect(first.context).toContain(
      'These are not listed, so read them with the plugboard tool skills_read: kit:tidy.',
    )
    expect(results[0]).toContain('TIDY of kit')
  },
  ['claude', 'codex', 'gemini', 'opencode'],
)

testInAgents(
  'a skill that has a namesake in another plugin can still be told from it',
  async (agent) => {
    const machine = await machineWith(agent, filesOf('kit', 'Invoke the kit:tidy skill.'))
    await installKit(machine, [], filesOf('rival', 'Lead.'), 'rival')
    const results = textOf(
      await runAgent(machine, agent, { steps: [{ skill: 'kit:lead' }, { skill: 'kit:tidy' }] }),
    )
    expect(results).toContain("If a skill's name is ambiguous, use the full one: kit:tidy.")
    expect(results).toContain('TIDY of kit')
  },
  ['copilot'],
)

testInAgents(
  'a part that is named in another script can be typed as inspect says',
  async (agent) => {
    const machine = await machineWith(agent, {
      '.claude-plugin/plugin.json': { name: 'kit' },
      'commands/审查.md': 'TEXT of 审查',
      'skills/危险/SKILL.md': markdown(
        { name: '危险', description: 'Risky', 'disable-model-invocation': true },
        'TEXT of 危险',
      ),
    })
    const { components } = (await machine.json('plugins', 'inspect', 'kit')).plugins[0]
    expect(components).toHaveLength(2)
    for (const { name, agents } of components) {
      const { typedAs = `/kit:${name}` } = agents[idOf(agent)]
      expect((await runAgent(machine, agent, { command: typedAs.slice(1) })).first.context).toContain(
        `TEXT of ${name}`,
      )
    }
  },
  ['claude', 'codex', 'gemini', 'opencode'],
)

test("a skill's file is found from its folder first, and then from the plugin's", async () => {
  const machine = sandbox()
  const documents = { 'docs/a.md': 'ROOT A', 'docs/b.md': 'ROOT B', 'skills/lead/docs/a.md': 'OWN A' }
  await installKit(machine, [], { ...filesOf('kit', 'Lead.'), ...documents })
  const { text } = await connectAgent(machine)
  expect(await text('skills_read', { name: 'lead', file: 'docs/a.md' })).toBe('OWN A')
  expect(await text('skills_read', { name: 'lead', file: 'docs/b.md' })).toBe('ROOT B')
})

testInAgents(
  'a skill in a skills folder is called as it is there',
  async (agent) => {
    const files = {
      ...filesOf('kit', 'Lead.'),
      'agents/critic.md': markdown(
        { name: 'critic', description: 'Judges' },
        'Use kit:tidy, or Skill("tidy").',
      ),
    }
    const machine = await machineWith(agent, files)
    await machine.json('agents', 'skills', 'agents', 'on')
    const { results, subagent } = await runAgent(machine, agent, {
      steps: [{ skill: 'tidy' }, { subagent: subagentName(agent, 'critic') }],
    })
    expect(results[0]).toContain('TIDY of kit')
    expect(subagent[0].context).toContain('Use tidy, or Skill("tidy").')
    expect(subagent[0].context).not.toContain('is called')
  },
  ['gemini', 'opencode'],
)

test('the model is not led to a part that is off, or that only the user may start', async () => {
  const ship = markdown({ name: 'ship', description: 'Ships', 'disable-model-invocation': true }, 'Ship.')
  const machine = await machineWith('gemini', {
    ...filesOf('kit', 'See the skills `ship`, `tidy` and `critic`.'),
    'skills/ship/SKILL.md': ship,
  })
  await machine.json('plugins', 'disable', 'kit', '--component', 'tidy')
  const text = readFileSync(
    join(machine.userHome, '.gemini/extensions/plugboard-kit/skills/lead/SKILL.md'),
    'utf8',
  )
  expect(text.match(/"\w+" is called/g)).toEqual(['"critic" is called'])
})

testInAgents(
  'a built-in subagent is called as the agent calls it, and a plain word is no name',
  async (agent) => {
    const machine = await machineWith(
      agent,
      filesOf('kit', 'Use subagent_type: "general-purpose".\nimport "tidy"'),
    )
    const text = textOf(await runAgent(machine, agent, { steps: [{ skill: skillName(agent, 'lead') }] }))
    expect(text).toContain(`Use subagent_type: "${BUILT_IN_SUBAGENT[agent]}".`)
    expect(text).not.toContain('"tidy" is called')
  },
)
