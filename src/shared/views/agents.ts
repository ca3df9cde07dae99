import type { Diagnostic } from '../components'
import type { ErrorView } from './common'
import type { PluginView } from './plugin'
import type { Profile } from './tools'

export type AgentId = string

/** `~/.claude/skills`, `~/.agents/skills` and `~/.openclaw/skills`. */
export const SKILL_FOLDER_IDS = ['claude', 'agents', 'openclaw'] as const
export type SkillFolderId = (typeof SKILL_FOLDER_IDS)[number]

/** What one agent is served. An absent value follows the settings for all agents. */
export interface AgentSettings {
  profile?: Profile
  allow?: string[]
  deny?: string[]
  mode?: 'all' | 'search'
  maxToolNameLength?: number
  withoutPlugins?: string[]
  withoutServers?: string[]
  contextBudget?: number
}

/** Null removes a value, and an absent one stays as it is. */
export type AgentSettingsChange = { [Key in keyof AgentSettings]?: AgentSettings[Key] | null }

/** What an agent has of its own and Plugboard has too. */
export interface Overlap {
  plugins: string[]
  servers: string[]
}

export interface AgentView {
  id: AgentId
  name: string
  /** Whether the agent has left its files on this machine. */
  found: boolean
  connected: boolean
  /** Plugboard's support is built from its docs, and has never been run against it. */
  fromDocs: boolean
  takesPlugins: boolean
  /** How skills and the rest reach it. `skills-folder` is left from 0.1.0, until it is connected again. */
  route?: 'plugins' | 'gateway' | 'skills-folder'
  configFile: string
  /** Why it cannot be connected as things are. With the code `name-taken`, `replace` overrides it. */
  problem?: ErrorView
  /** The folders that it reads skills from, the preferred one first. */
  skillFolders: SkillFolderId[]
  settings: AgentSettings
  /** Why its defaults are what they are. */
  quirks: string[]
  /** What it has of its own, and so is not served. */
  ownCopies: Overlap
  /** What it has of its own and is served all the same, as the user asked. */
  twice: Overlap
  diagnostics: Diagnostic[]
  lastCallAt?: string
}

export interface SkillFolderView {
  id: SkillFolderId
  path: string
  linked: boolean
  /** Names of the agents that read it. */
  readers: string[]
  /** How many skills and commands are linked there. */
  count: number
  diagnostics: Diagnostic[]
}

export interface AgentsView {
  agents: AgentView[]
  skillFolders: SkillFolderView[]
  /** Those that are still there. */
  setAside: SetAside[]
}

/** The user's changes to a folder that Plugboard wrote, and where they are kept now. */
export interface SetAside {
  from: string
  to: string
}

/** What bringing the agents up to date has to tell. */
export interface Refreshed {
  setAside: SetAside[]
  diagnostics: Diagnostic[]
}

/** One thing that Plugboard is about to do to an agent's files or a project's. */
export interface Change {
  action: 'create-file' | 'edit-file' | 'create-folder' | 'remove-folder'
  path: string
  keys?: string[]
}

export interface ConnectOptions {
  /** False hands over no plugins; the gateway then serves the skills. */
  skills?: boolean
  /** Replaces someone else's entry named `plugboard`. Disconnecting puts it back. */
  replace?: boolean
}

/** What connecting does. It holds nothing of the agent's file but the text that is added. */
export interface ConnectPreview {
  agent: AgentId
  name: string
  file: string
  /** Absent where the entry is there already. */
  edit?: { action: 'create' | 'add' | 'replace'; line: number; text: string }
  changes: Change[]
  /** Where each plugin goes, now or later. PLUGIN stands for its name. */
  pluginsGoTo?: { folders: string[]; keys: { file: string; key: string }[] }
  /** Agents that shared a skills folder with it, and now get plugins of their own too. */
  alsoMoved: string[]
  /** The folder that gets its skills, where it takes no plugins. */
  skillFolder?: SkillFolderView
  /** Settings that the agent has no value for yet, and gets. */
  defaults: AgentSettings
  /** What it already has of its own, and so is not served. */
  withheld: Overlap
}

export interface ConnectResult extends ConnectPreview, Refreshed {
  /** A copy of the file as it was. */
  backup?: string
}

export interface DisconnectResult {
  agent: AgentId
  name: string
  file: string
  /** `restored`: as it was before connecting. `removed`: the file has changed since, and only the entry went. */
  outcome: 'restored' | 'removed' | 'not-connected'
  backup?: string
  /** Skills folders that no connected agent reads any more, whose skills were removed. */
  unlinked: string[]
  setAside: SetAside[]
}

export interface DisconnectAllResult extends Pick<DisconnectResult, 'unlinked' | 'setAside'> {
  agents: Omit<DisconnectResult, 'unlinked' | 'setAside'>[]
}

/** How any other client starts the gateway. */
export interface Snippet {
  command: string
  args: string[]
  json: string
  toml: string
}

export interface ImportItem {
  /** The id or name that it has in Plugboard. */
  id: string
  /** `present`: Plugboard has it already. `skipped`: see `reason`. */
  state: 'new' | 'present' | 'skipped'
  reason?: string
  /** A version, a source, or a server's program or host. Never an argument or a value. */
  detail?: string
  enabled?: boolean
  /** What will not be as it was in the agent. */
  differences?: string[]
  /** Its hooks or rules were at work in the agent, and wait for automation here. */
  ranAutomation?: boolean
}

/** What an agent has that Plugboard can take over. */
export interface ImportOffer {
  agent: AgentId
  name: string
  plugins: ImportItem[]
  marketplaces: ImportItem[]
  servers: ImportItem[]
  /** OpenClaw's `tools`, an item for each key, and the agent's blocks on tools that Plugboard has already. */
  policy: ImportItem[]
  diagnostics: Diagnostic[]
}

export interface ImportRequest {
  agent: AgentId
  /** Ids of items of any kind; without it, everything new. */
  only?: string[]
}

/** `new` now marks what was imported. */
export interface ImportResult extends ImportOffer {
  installed: PluginView[]
  /** For each agent, what it has of its own and so is not served. */
  withheld: (Overlap & { agent: AgentId; name: string })[]
}
