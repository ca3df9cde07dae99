import { existsSync } from 'node:fs'
import { didYouMean, PlugboardError } from '../base'
import type { Adapter, Agent } from './adapter'
import { claudeCode } from './adapters/claude-code'
import { claudeDesktop } from './adapters/claude-desktop'
import { codex } from './adapters/codex'
import { copilot } from './adapters/copilot'
import { cursor } from './adapters/cursor'
import { gemini } from './adapters/gemini'
import { openClaw } from './adapters/openclaw'
import { openCode } from './adapters/opencode'
import { vsCode } from './adapters/vscode'
import type { Machine } from './machine'

const ADAPTERS: Adapter[] = [
  claudeCode,
  claudeDesktop,
  codex,
  copilot,
  cursor,
  vsCode,
  gemini,
  openClaw,
  openCode,
]

export function knownAgents(machine: Machine): Agent[] {
  return ADAPTERS.map((adapter) => adapter(machine))
}

export function findAgent(machine: Machine, typed: string): Agent {
  const wanted = typed.trim().toLowerCase()
  const agents = knownAgents(machine)
  const agent = agents.find(({ id }) => id === wanted)
  if (agent) return agent
  const ids = agents.map(({ id }) => id)
  throw new PlugboardError('usage', `Plugboard knows no agent called "${typed}".`, {
    hint:
      didYouMean(wanted, ids) ??
      `Name one of: ${ids.join(', ')}. For another client, see \`plugboard agents snippet\`.`,
  })
}

export function isFound({ folder, configFile }: Agent): boolean {
  return existsSync(folder) || existsSync(configFile)
}

export const longestToolName = ({ toolNames }: Agent): number => toolNames.limit - toolNames.prefix.length

export function quirksOf({ toolNames: { prefix, limit }, quirks = [] }: Agent): string[] {
  const names = `It adds "${prefix}" to tool names and takes ${limit} characters in all, so longer names get a short alias.`
  return [names, ...quirks]
}
