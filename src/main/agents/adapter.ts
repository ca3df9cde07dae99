import type { SkillFolderId } from '../../shared/views/agents'
import type { JsonObject } from '../base'
import type { Command } from '../vendor-hooks'
import type { Language } from './config/document'
import type { Holdings, ToolRules } from './import/model'
import type { Machine } from './machine'
import type { PluginFormat, Setting } from './plugin-format'

/** What Plugboard goes by in an agent: the name of its server, and of its marketplace. */
export const OUR_NAME = 'plugboard'

/** All that Plugboard knows of one agent. */
export interface Agent {
  id: string
  name: string
  /** The adapter follows the agent's documentation, and has not been tried with the real agent. */
  fromDocs?: boolean
  /** The agent's own folder; where it exists, the agent has been run. */
  folder: string
  configFile: string
  syntax: Language
  /** The keys that lead to its MCP servers. */
  serversAt: string[]
  /** Builds the entry that starts a local server, for an agent that needs more than `command` and `args`. */
  serverEntry?: (start: Command) => JsonObject
  /** What it puts before our tool names, and the longest name that it takes with that. */
  toolNames: { prefix: string; limit: number }
  /**
   * Set for an agent that shows its model only the names of tools, or nothing, until the model searches for
   * them.
   */
  showsOfTools?: 'names' | 'nothing'
  /** Its model never sees a server's `instructions`. */
  ignoresInstructions?: boolean
  /** The folders of plain skills that it reads. Without `plugins`, connecting switches the first on. */
  skillFolders: SkillFolderId[]
  /** It offers its model every skill in such a folder, even one that is marked as for the user alone. */
  listsUserOnlySkills?: boolean
  plugins?: PluginFormat
  /** What a user should know of it. */
  quirks?: string[]
  /** Reads the plugins and marketplaces that the user has installed in the agent itself. */
  holdings?: (agent: Agent, config: JsonObject) => Holdings
  /** Its default time limit for a tool call, if longer than ours. An imported server keeps that limit. */
  callTimeoutMs?: number
  /** Reads the user's rules in the agent that allow, deny or ask about MCP tools. */
  toolRules?: (agent: Agent, config: JsonObject) => ToolRules
  /**
   * The setting that switches off one of its own servers. Without this, moving in removes the server's entry.
   */
  serverSwitch?: (agent: Agent, name: string) => Setting
  /** Rewrites one of its own server entries in the words that Plugboard's config knows. */
  readServer?: (entry: JsonObject) => JsonObject
}

export type Adapter = (machine: Machine) => Agent

export const MCP_PREFIXED = { prefix: `mcp__${OUR_NAME}__`, limit: 64 }
