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
  /** It has never been run against Plugboard. */
  fromDocs?: boolean
  /** The agent's own folder; where it exists, the agent has been run. */
  folder: string
  configFile: string
  syntax: Language
  /** The keys that lead to its MCP servers. */
  serversAt: string[]
  /** The entry that starts a local server, where the command and arguments alone are not it. */
  serverEntry?: (start: Command) => JsonObject
  /** What it puts before our tool names, and the longest name that it takes with that. */
  toolNames: { prefix: string; limit: number }
  /** What it shows its model of a server's tools until the model asks, where that is less than all. */
  showsOfTools?: 'names' | 'nothing'
  /** Its model never sees a server's `instructions`. */
  ignoresInstructions?: boolean
  /** The folders of plain skills that it reads. Without `plugins`, connecting switches the first on. */
  skillFolders: SkillFolderId[]
  /** It offers the model every skill in such a folder, whatever the skill says. */
  listsUserOnlySkills?: boolean
  plugins?: PluginFormat
  /** What a user should know of it. */
  quirks?: string[]
  /** Its own plugins and marketplaces. */
  holdings?: (agent: Agent, config: JsonObject) => Holdings
  /** How long it lets a call take where the entry does not say, if that is longer than we would. */
  callTimeoutMs?: number
  toolRules?: (agent: Agent, config: JsonObject) => ToolRules
  /** What switches off one of its own servers. Without a switch, the entry is taken out. */
  serverSwitch?: (agent: Agent, name: string) => Setting
  /** Rewrites one of its own server entries in the words that Plugboard's config knows. */
  readServer?: (entry: JsonObject) => JsonObject
}

export type Adapter = (machine: Machine) => Agent

export const MCP_PREFIXED = { prefix: `mcp__${OUR_NAME}__`, limit: 64 }
