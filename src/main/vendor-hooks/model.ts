import type { JsonObject } from '../base'
import type { Dialect, Hook } from '../bundles'

/** An agent that fires hooks. A dialect is the agent that a hook was written for. */
export type HookHost = Dialect | 'opencode'

export const MOMENTS = [
  'SessionStart',
  'UserPromptSubmit',
  'PreToolUse',
  'PermissionRequest',
  'PostToolUse',
  'PostToolUseFailure',
  'Stop',
  'SubagentStart',
  'SubagentStop',
  'PreCompact',
  'PostCompact',
  'Notification',
  'SessionEnd',
] as const

/** A point in an agent's work, in Claude Code's word for it. */
export type Moment = (typeof MOMENTS)[number]

export interface Command {
  command: string
  args: string[]
}

/** Where a plugin's folder holds its `HookPlan`. */
export const PLAN_FILE = '.plugboard/hooks.json'

/** What the adapter needs to know of one plugin in one agent. */
export interface HookPlan extends PluginPlaces {
  version: 1
  host: HookHost
  hooks: PlannedHook[]
  /** What the hooks call a tool of the gateway, and what the host calls it. Ending in `__`, a whole server. */
  mcpNames: [own: string, inHost: string][]
  /** Always-on rules, in parts that the host takes whole. */
  startContext: string[]
}

export interface PluginPlaces {
  name: string
  /** The absolute path of the plugin's folder, as its hooks see it in this agent. */
  root: string
  dataDir: string
  /** They are written into files, so give no secrets. */
  optionValues: Record<string, string>
}

export interface PlannedHook extends Hook {
  dialect: Dialect
  moment: Moment
}

/** What a host reported, in no vendor's shape. */
export interface Occurrence {
  moment: Moment
  sessionId: string
  cwd: string
  transcriptPath?: string
  /** How the session started or ended, what set off a compaction, or the kind of a notification. */
  cause?: string
  prompt?: string
  message?: string
  /** As the host names and spells it. */
  tool?: { name: string; input: unknown; id?: string }
  /** A tool's result or error. */
  result?: string
  finalText?: string
  /** A hook has already kept this turn going. */
  isRepeat?: boolean
  subagent?: { id?: string; type?: string }
  /** The host's whole payload. */
  raw: JsonObject
}

/** A tool call with Claude Code's names for the tool and its fields. */
export interface ToolCall {
  name: string
  input: JsonObject
  /** Turns a changed input into the host's. Absent for one edit out of a patch. */
  toHostInput?: (input: JsonObject) => JsonObject
}

/** What hooks want, in no vendor's shape. */
export interface Answer {
  /** At a stop, `deny` means "keep going". `allow` skips the agent's own question. */
  decision?: 'allow' | 'ask' | 'deny'
  reason?: string
  /** For the model. */
  context?: string
  /** For the user. */
  notice?: string
  /** Replaces the tool's input. */
  input?: JsonObject
  /** Ends the turn, for this reason. */
  halt?: string
}

export interface Message {
  role: 'user' | 'assistant'
  text: string
  calls?: { id?: string; name: string; input: unknown }[]
  results?: { id?: string; text: string }[]
}
