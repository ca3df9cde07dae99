import { existsSync } from 'node:fs'
import { AGENT_IDS, type AgentId, type AgentSettings, type SkillFolderId } from '../../shared/views/agents'
import { PlugboardError } from '../base/errors'
import type { JsonObject } from '../base/json'
import { didYouMean } from '../base/suggest'
import { appFolder, dotFolder, expandHome, pathOn, type Machine } from './machine'

export interface Agent {
  id: AgentId
  name: string
  /** The agent's own folder; where it exists, the agent has been run. */
  folder: string
  configFile: string
  syntax: 'json' | 'json5' | 'toml'
  /** The keys that lead to its MCP servers. */
  serversAt: string[]
  /** What its server entries need besides a command and arguments. */
  entryExtras?: JsonObject
  skillFolders: SkillFolderId[]
  /** What it puts before our tool names, and the longest name that it takes with that. */
  toolNames: { prefix: string; limit: number }
  /** It asks for the tool list once, and ignores news of a change. */
  listsOnce?: boolean
}

/** The name of our entry among an agent's servers. */
export const ENTRY_NAME = 'plugboard'

const MCP_PREFIXED = { prefix: `mcp__${ENTRY_NAME}__`, limit: 64 }

export function knownAgents(machine: Machine): Agent[] {
  const { env, userHome } = machine
  const files = (folder: string, name: string): Pick<Agent, 'folder' | 'configFile'> => ({
    folder,
    configFile: pathOn(machine, folder, name),
  })
  const claude = dotFolder(machine, '.claude', 'CLAUDE_CONFIG_DIR')
  const openclaw = files(dotFolder(machine, '.openclaw', 'OPENCLAW_STATE_DIR'), 'openclaw.json')
  return [
    {
      id: 'claude-code',
      name: 'Claude Code',
      folder: claude,
      configFile: pathOn(machine, env.CLAUDE_CONFIG_DIR ? claude : userHome, '.claude.json'),
      syntax: 'json',
      serversAt: ['mcpServers'],
      entryExtras: { type: 'stdio' },
      skillFolders: ['claude'],
      toolNames: MCP_PREFIXED,
    },
    {
      id: 'claude-desktop',
      name: 'Claude Desktop',
      ...files(appFolder(machine, 'Claude'), 'claude_desktop_config.json'),
      syntax: 'json',
      serversAt: ['mcpServers'],
      skillFolders: [],
      toolNames: MCP_PREFIXED,
    },
    {
      id: 'codex',
      name: 'Codex',
      ...files(dotFolder(machine, '.codex', 'CODEX_HOME'), 'config.toml'),
      syntax: 'toml',
      serversAt: ['mcp_servers'],
      entryExtras: { startup_timeout_sec: 30 },
      skillFolders: ['agents'],
      toolNames: MCP_PREFIXED,
      listsOnce: true,
    },
    {
      id: 'cursor',
      name: 'Cursor',
      ...files(dotFolder(machine, '.cursor'), 'mcp.json'),
      syntax: 'json',
      serversAt: ['mcpServers'],
      skillFolders: ['agents', 'claude'],
      toolNames: { prefix: `${ENTRY_NAME}:`, limit: 60 },
    },
    {
      id: 'vscode',
      name: 'VS Code',
      ...files(appFolder(machine, 'Code/User'), 'mcp.json'),
      syntax: 'json',
      serversAt: ['servers'],
      entryExtras: { type: 'stdio' },
      skillFolders: ['agents', 'claude'],
      toolNames: { prefix: `mcp_${ENTRY_NAME}_`, limit: 64 },
    },
    {
      id: 'gemini',
      name: 'Gemini CLI',
      ...files(pathOn(machine, env.GEMINI_CLI_HOME || userHome, '.gemini'), 'settings.json'),
      syntax: 'json',
      serversAt: ['mcpServers'],
      skillFolders: ['agents'],
      toolNames: { prefix: `mcp_${ENTRY_NAME}_`, limit: 63 },
    },
    {
      id: 'openclaw',
      name: 'OpenClaw',
      folder: openclaw.folder,
      configFile: expandHome(machine, env.OPENCLAW_CONFIG_PATH || openclaw.configFile),
      syntax: 'json5',
      serversAt: ['mcp', 'servers'],
      skillFolders: ['agents'],
      toolNames: { prefix: `${ENTRY_NAME}__`, limit: 64 },
    },
  ]
}

export function findAgent(machine: Machine, typed: string): Agent {
  const wanted = typed.trim().toLowerCase()
  const agent = knownAgents(machine).find(({ id }) => id === wanted)
  if (agent) return agent
  throw new PlugboardError('usage', `Plugboard knows no agent called "${typed}".`, {
    hint:
      didYouMean(wanted, [...AGENT_IDS]) ??
      `Name one of: ${AGENT_IDS.join(', ')}. For another client, see \`plugboard agents snippet\`.`,
  })
}

export function isFound({ folder, configFile }: Agent): boolean {
  return existsSync(folder) || existsSync(configFile)
}

export function defaultsOf({ toolNames, listsOnce }: Agent): AgentSettings {
  return {
    maxToolNameLength: toolNames.limit - toolNames.prefix.length,
    ...(listsOnce && { mode: 'search' }),
  }
}

export function quirksOf({ toolNames: { prefix, limit }, listsOnce }: Agent): string[] {
  const names = `It adds "${prefix}" to tool names and takes ${limit} characters in all, so longer names get a short alias.`
  const search =
    'It lists tools only once, so it gets search and call tools that always reach the current set.'
  return listsOnce ? [names, search] : [names]
}
