// One command gives the model the same text by every route that fills in arguments.
import { expect, test } from 'vitest'
import { connectAgent, markdown } from '../support/agent'
import { testInAgents } from '../support/each-agent'
import { runAgent } from '../support/real-agents'
import { sandbox } from '../support/sandbox'
import { connect, installKit } from './fixture'

const CASES = [
  ['one', "<$1|$2|$4> costs $150, awk '{print $7}'", 'a b c', "<a|b|> costs $150, awk '{print $7}'"],
  ['zero', '<$0|$1> \\$1', 'a b c', '<a|b> $1'],
  ['none', "<$0.50> awk '{print $1}'", '', "<$0.50> awk '{print $1}'"],
]

const files = Object.fromEntries([
  ['.claude-plugin/plugin.json', { name: 'kit' }],
  ...CASES.map(([name, text]) => [
    `commands/${name}.md`,
    markdown({ description: name }, `BEGIN ${text} END`),
  ]),
])

const filledIn = (text) => /BEGIN (.*) END/.exec(text)?.[1]

test('the gateway counts arguments as their author did', async () => {
  const machine = sandbox()
  await installKit(machine, [], files)
  const { prompt, ask } = await connectAgent(machine)
  for (const [name, , typed, expected] of CASES) {
    expect.soft(filledIn(await prompt(`kit:${name}`, { arguments: typed }))).toBe(expected)
    expect.soft(filledIn(await ask('skills_read', { name, arguments: typed }))).toBe(expected)
  }
})

testInAgents(
  'counts arguments as their author did',
  async (agent) => {
    const machine = sandbox()
    await installKit(machine, [], files)
    await connect(machine, agent)
    for (const [name, , typed, expected] of CASES) {
      const { first } = await runAgent(machine, agent, { command: `kit:${name} ${typed}`.trim() })
      expect.soft(filledIn(first.context)).toBe(expected)
    }
  },
  ['claude', 'opencode'],
)
