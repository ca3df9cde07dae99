import type { ComponentKind, Diagnostic } from '../../shared/components'
import type { BundleFacts } from '../../shared/views/plugin'
import type { JsonObject } from '../base'

/** A folder of any format, read. Plain JSON, with paths relative to its root and written with `/`. */
export interface Bundle extends BundleFacts {
  keywords: string[]
  defaultEnabled: boolean
  dependencies: Dependency[]
  skills: Skill[]
  mcpServers: McpServer[]
  lspServers: LspServer[]
  hookPacks: HookPack[]
  subagents: Subagent[]
  rules: Rule[]
  hookSets: HookSet[]
  /** The files in `bin/`, which are meant for the PATH of the agent's shell. */
  programs: string[]
  settings?: BundleSettings
  inert: InertComponent[]
  diagnostics: Diagnostic[]
}

/** Set on a stored marketplace entry whose folder other entries list too. */
export const SHARES_FOLDER = 'plugboard.sharesFolder'

export interface Dependency {
  name: string
  marketplace?: string
  version?: string
}

interface Component {
  name: string
  description?: string
  /** The file that holds or declares it. */
  path?: string
}

/** A skill or a command: one loader serves both. */
export interface Skill extends Component {
  kind: 'skill' | 'command'
  /** The text of a command that is written in the manifest and has no file. */
  content?: string
  argumentHint?: string
  argumentNames?: string[]
  /** The first words and the headings of its text, for search. */
  topics?: string
  /** The model may not pick it. */
  userOnly?: boolean
  /** The user cannot type it. */
  modelOnly?: boolean
  /** What it may do without asking, each permission as written. */
  allowedTools?: string[]
  /** The commands whose output becomes part of its text. */
  inlineShell?: string[]
  hooks?: Hook[]
  /** The bundle's subagents that its text leans on. */
  callsSubagents?: string[]
  usesApp?: boolean
  usesWorkflows?: boolean
  /** It speaks of an agent's hooks, and the bundle has some. */
  usesHooks?: boolean
  /** Other files lie in its folder. */
  hasFiles?: boolean
  /** Its text names a document by its path from the plugin's root. */
  readsPluginFiles?: boolean
  /** It asks to run in a subagent of its own. */
  forks?: boolean
  namesMcpTools?: boolean
  /** Where its file does not follow Claude Code's conventions. */
  dialect?: Dialect
}

/** Whose conventions a text or hook follows. */
export type Dialect = 'claude' | 'codex' | 'cursor' | 'gemini' | 'copilot'

export interface Subagent extends Component {
  dialect: Dialect
  /** In Claude Code's names, whatever the dialect. Undefined means all. */
  tools?: string[]
  withoutTools?: string[]
  readOnly?: boolean
  /** As written. Undefined where it inherits the model. */
  model?: string
}

export interface Rule extends Component {
  kind: 'rule' | 'output-style'
  applies: 'always' | 'to-files' | 'model-picks' | 'user-picks'
  globs?: string[]
  /** Of the text of a rule that applies without being picked. */
  digest?: string
  /** Where its file does not follow Claude Code's conventions. */
  dialect?: Dialect
}

/** The vendor hooks of one file or manifest. */
export interface HookSet extends Component {
  dialect: Dialect
  hooks: Hook[]
  /** No component of its own: the agent of its dialect gets it in place of the other sets. */
  alternative?: boolean
}

export interface Hook {
  /** As written. */
  event: string
  matcher?: string
  /** Such as `command` or `prompt`. */
  type: string
  command?: string
  timeoutMs?: number
  /** It, or a script that it names, writes to `CLAUDE_ENV_FILE`. */
  setsShellVariables?: boolean
  /** The handler as written. */
  written: JsonObject
}

/** Strings keep their placeholders as written; see `placeholders.ts`. */
export interface Program {
  command: string
  args: string[]
  env: Record<string, string>
  cwd?: string
  /** Variables passed on from the user's environment where they are set. */
  forwardEnv?: string[]
  /** An argument that is just one list option becomes an argument per item, as `.mcpb` has it. */
  spreadsLists?: boolean
  /** The folder of an npm lockfile that came without its `node_modules`; `.` is the root. */
  npmInstallIn?: string
}

interface McpServerBase extends Component {
  /** Only the root and data placeholders expand, and only in `args`, `env` and `cwd`. */
  strictPlaceholders?: boolean
  /** The entry itself says `"enabled": false`. */
  disabled?: boolean
  connectionTimeoutMs?: number
  requestTimeoutMs?: number
  onlyTools?: string[]
  withoutTools?: string[]
}

export interface StdioServer extends McpServerBase, Program {
  transport: 'stdio'
}

export interface RemoteServer extends McpServerBase {
  transport: 'sse' | 'streamable-http'
  /** No transport was written, so the other one is tried too. */
  transportGuessed?: boolean
  /** Empty where a bundle leaves it to the user. */
  url: string
  /** A header whose value expands to nothing is not sent. */
  headers: Record<string, string>
  oauth?: OAuthSettings
}

export interface OAuthSettings {
  clientId?: string
  clientSecret?: string
  callbackPort?: number
  scope?: string
  resource?: string
  metadataUrl?: string
}

export type McpServer = StdioServer | RemoteServer

export interface LspServer extends Component, Program {
  /** In lower case: extensions with their dot, and whole file names. */
  extensionToLanguage: Record<string, string>
  workspaceFolder?: string
  initializationOptions?: unknown
  settings?: unknown
  startupTimeoutMs?: number
  requestTimeoutMs?: number
  shutdownTimeoutMs?: number
  maxRestarts?: number
  disabled?: boolean
}

export interface HookPack extends Component {
  handler: string
  exportName: string
  events: string[]
}

export interface BundleSettings {
  path: string
  /** With the keys that a bundle may not set taken out. */
  values: Record<string, unknown>
  removedKeys: string[]
}

/** What no agent can get from Plugboard: apps, native code, one vendor's extras, and broken parts. */
export interface InertComponent extends Component {
  kind: ComponentKind
  status: 'not-run' | 'broken'
  /** Where its kind does not tell why. */
  reason?: string
  /** It is `bin/`, and holds some. */
  isPrograms?: boolean
}
