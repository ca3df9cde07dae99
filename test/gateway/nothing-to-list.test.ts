import { expect } from 'vitest'
import { testInAgents } from '../support/each-agent'
import { runAgent } from '../support/real-agents'
import { sandbox } from '../support/sandbox'

testInAgents(
  'reports no error for a gateway with nothing to list',
  async (agent) => {
    const machine = sandbox()
    await machine.json('agents', 'connect', agent, '--yes')
    const { output } = await runAgent(machine, agent, { prompt: 'Hello.' })
    expect(output).not.toMatch(/MCP (issues|error)|Error (during|discovering)|No prompts, tools/i)
  },
  ['gemini'],
)
