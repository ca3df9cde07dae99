import { describe, test } from 'vitest'
import { AGENTS, canRun, type AgentName } from './real-agents'

const TIMEOUT_MS = 240_000

/** One test in each real agent. Its title starts with the agent, so `-t 'codex'` picks one. */
export function testInAgents(title, body: (agent: AgentName) => Promise<void>, agents = AGENTS) {
  for (const agent of agents) {
    describe(agent, () => test.runIf(canRun(agent))(title, () => body(agent), TIMEOUT_MS))
  }
}
