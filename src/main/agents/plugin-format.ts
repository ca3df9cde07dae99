// What an agent's adapter is given of a plugin, and what it answers with. Adapters touch no file.
import type { JsonObject } from '../base'
import type { Dialect, ListingSize } from '../bundles'
import type { Project } from '../settings'
import type { PartName } from '../skills'
import type { Command, HookHost } from '../vendor-hooks'
import type { Language } from './config/document'

/** In each folder that we write: the list of its files, which tells ours from what the user adds or edits. */
export const WRITTEN_FILES = '.plugboard-files.json'

/** Contents by relative path, written with `/`. */
export type Files = Record<string, string | { copyOf: string } | { linkTo: string }>

export interface Place {
  /** The agent's own folder. */
  folder: string
  configFile: string
  /** The folder that this connection has to itself in the state folder. */
  room: string
}

/** One key, or one item of a list, in a file that is not ours. */
export interface Setting {
  file: string
  syntax: Language
  /**
   * The keys that lead to the value, or to the list that should hold `item`. With neither, the key is
   * removed.
   */
  path: string[]
  value?: unknown
  item?: string
  /**
   * For the gateway's entry: the launcher that it starts. The entry is ours while it does, whatever is added
   * to it.
   */
  starts?: string
  /** The key is the user's own. Their value is put back only if the key still holds what we wrote. */
  borrowed?: boolean
  /** The project that the file lies in. */
  project?: Project
}

/** A skill, a command, or a rule or style that is picked like one. Names and placeholders are filled in. */
export interface PreparedSkill extends PartName {
  kind: 'skill' | 'command' | 'rule' | 'output-style'
  description: string
  userOnly: boolean
  modelOnly: boolean
  argumentHint?: string
  argumentNames?: string[]
  globs?: string[]
  /** The text with its inline shell commands made inert, so that they are shown and cannot run. */
  body: string
  /** The text with its inline shell commands as written if automation is on, and else the same as `body`. */
  liveBody: string
  /** Empty while automation is off. */
  allowedTools: string[]
  /** Its frontmatter, less whatever needs automation while that is off. */
  written: JsonObject
  /** Where its supporting files lie, from the plugin's root. */
  folder: string
}

export interface PreparedSubagent extends PartName {
  description: string
  prompt: string
  /** In Claude Code's names, but for the gateway's tools. Undefined means all. */
  tools?: string[]
  withoutTools: string[]
  /** Set only if the subagent was written for this agent, since agents name models differently. */
  model?: string
  /** Its frontmatter, which is empty unless the subagent was written for this agent. */
  written: JsonObject
}

export interface PreparedPlugin {
  /** Its name in this agent's files. */
  name: string
  /** What stands before the names of its parts. */
  namespace: string
  root: string
  description?: string
  automation: boolean
  skills: PreparedSkill[]
  subagents: PreparedSubagent[]
  /** The rules that always apply. */
  context?: string
  /**
   * For a linked plugin: the command that brings its copy up to date, and then prints the argument that is
   * added to it.
   */
  refresh?: Command
}

/** A plugin that the agent is told of. */
export interface RegisteredPlugin {
  name: string
  root: string
  everywhere: boolean
  /** The projects where it is off although `everywhere` is true, or on although it is false. */
  exceptions: Project[]
}

export interface OutsideFolder {
  path: string
  /** The project that it lies in. */
  project?: Project
}

/** Something of a plugin that not every agent can take. */
export type Ability =
  | 'projects'
  | 'namespace-in-any-script'
  | 'model-picks-commands'
  | 'inline-shell'
  | 'inline-shell-when-typed'
  | 'allowed-tools'
  | 'skill-hooks'
  | 'forks'
  | 'file-rules'
  | 'programs'
  | 'tool-limits'
  | 'tool-patterns'
  | 'server-patterns'
  | 'reads-files-unasked'
  | 'reads-beyond-skills'
  | 'runs-hooks-unasked'

export interface PluginFormat {
  hookHost: HookHost
  dialect?: Dialect
  abilities: Ability[]
  /**
   * The agent loads a plugin's `context` from what `files` writes. Otherwise a hook supplies it when a
   * session starts.
   */
  loadsContext?: boolean
  /** It reads a project's choice of plugins only once the user has told it to trust that folder. */
  needsTrustedProject?: boolean
  /** The files of a bundle that it would load unasked. They are left out of the copy. */
  loads?: RegExp
  root(place: Place, plugin: string): string
  /** What the user types before a command's name. Absent where that name is not known. */
  commandMark?: string
  /** What its model calls a skill or a subagent. */
  skillName(plugin: string, part: PartName): string
  subagentName(plugin: string, part: PartName): string
  /** What the user types after `plugin:`, where the model's name will not do. */
  commandName?(part: PartName): string
  /** How many bytes a plugin's lists add to a request. */
  listingBytes(size: Omit<ListingSize, 'commands'>, plugin: string, root: string): number
  /** How many bytes the agent adds to a request once, if any plugin lists a subagent. */
  preambleBytes?: number
  /** What is written over the copy of the bundle. */
  files(plugin: PreparedPlugin): Files
  /** For an agent that takes subagents only from outside a plugin. */
  subagents?: {
    folders(place: Place, plugin: RegisteredPlugin): OutsideFolder[]
    files(plugin: PreparedPlugin): Files
  }
  /**
   * One more folder that covers all the plugins, such as a marketplace. `onDemand` is the sentence that names
   * the unlisted ones.
   */
  catalogue?(
    place: Place,
    plugins: RegisteredPlugin[],
    onDemand?: string,
  ): { folder: string; files: Files } | undefined
  settings(place: Place, plugins: RegisteredPlugin[]): Setting[]
  /**
   * The keys where the agent notes by itself that it has a plugin of ours, or else our catalogue. `value` has
   * the fields that such a note holds while it is right.
   */
  traces?(place: Place, plugin?: string): Setting[]
}
