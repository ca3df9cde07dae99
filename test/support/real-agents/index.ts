// Runs a real coding agent for one turn against a scripted stand-in model, and reports what the model
// received. The agent has a throwaway HOME, no login, and loopback as its only network. Linux only.
// Nothing here needs a test runner, so window tests and benchmarks use it too.
import { execFile, spawnSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { AGENT_NAMES, agentProgram } from '../../../scripts/test-programs.js'
import { withLoopbackOnly } from '../loopback-only'

export { agentProgram, installAgent } from '../../../scripts/test-programs.js'

export type AgentName = 'claude' | 'codex' | 'gemini' | 'copilot' | 'opencode'

export const AGENTS: AgentName[] = AGENT_NAMES

/** What `plugboard agents connect` calls it. */
export const idOf = (agent: AgentName) => (agent === 'claude' ? 'claude-code' : agent)

export const BUILT_IN_SUBAGENT = {
  claude: 'general-purpose',
  codex: 'default',
  gemini: 'generalist',
  copilot: 'general-purpose',
  opencode: 'general',
}

/** One reply of the model. Paths may be relative to the project. After the last step it says "done". */
export type Step =
  | { shell: string }
  | { read: string }
  | { write: string; content: string }
  | { edit: string; from: string; to: string }
  /** By the name that the agent shows its model. */
  | { skill: string }
  | { subagent: string; prompt?: string; steps?: Step[] }
  /** A tool of the gateway, whether it is listed or reached through `tools_call`. */
  | { gateway: string; input?: object }
  /** Any tool, by the agent's own name for it. */
  | { tool: string; input: unknown }
  /** Ends the turn. Later steps are played if a hook makes the agent go on. */
  | { say: string }

export interface Turn {
  prompt?: string
  /** A command as the user types it, without the agent's `/` or `$`: `kit:review the parser`. */
  command?: string
  steps?: Step[]
  /** The project. The machine's workspace by default. */
  cwd?: string
  /** Leaves the agent's own permission checks on. Nobody is there to answer, so what it asks is refused. */
  asks?: boolean
  /** Lets Codex run hooks that nobody has approved in it. For a test's own fixtures. */
  trustsHooks?: boolean
  /** Waits for Codex to exit, which offline it does seconds after the turn. */
  waitsForExit?: boolean
  /** Runs OpenCode as the server behind its interactive screen, until the steps are played. */
  served?: boolean
  flags?: string[]
  env?: Record<string, string>
}

export interface ModelRequest {
  /** All that is not a tool's definition, call or result: system prompt, reminders and messages. */
  context: string
  tools: { name: string; description?: string }[]
  results: string[]
  model: string
  bytes: number
  /** Since the agent was started. */
  afterMs: number
  body: unknown
}

export interface Run {
  /** The main conversation. */
  requests: ModelRequest[]
  first: ModelRequest
  last: ModelRequest
  /** What each tool step of the main conversation gave back, in order. */
  results: string[]
  /** The requests of the subagents that steps called. */
  subagent: ModelRequest[]
  /** Titles, summaries and the like. */
  side: ModelRequest[]
  /** What the agent printed. */
  output: string
}

const canIsolate = process.platform === 'linux' && spawnSync(...withLoopbackOnly('true')).status === 0

/** `npm test` installs the agents. */
export const canRun = (agent: AgentName) => canIsolate && existsSync(agentProgram(agent))

export async function runAgent(machine, agent: AgentName, turn: Turn = {}): Promise<Run> {
  const job = { cwd: machine.workspace, ...turn, agent, scratch: join(machine.dir, 'tmp') }
  const program = withLoopbackOnly(process.execPath, join(import.meta.dirname, 'play.mjs'))
  const playing = promisify(execFile)(...program, { env: machine.env, maxBuffer: 2 ** 30 })
  playing.child.stdin.end(JSON.stringify(job))
  const { main, subagent, side, output } = JSON.parse((await playing).stdout)
  if (main.length === 0) throw new Error(`${agent} asked its model nothing. It printed:\n${output}`)
  const last = main.at(-1)
  return { requests: main, first: main[0], last, results: last.results, subagent, side, output }
}
