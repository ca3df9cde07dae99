import type {
  CallToolResult,
  GetPromptResult,
  Prompt,
  ReadResourceResult,
  Resource,
  Tool,
} from '@modelcontextprotocol/server'
import type { Skill } from '@modelcontextprotocol/server/ext/skills'
import type { ServerAction } from '../../../shared/views/gateway'
import type { LiveServer } from '../../../shared/views/servers'
import type { ToolGroup } from '../../../shared/views/tools'
import type { JsonObject } from '../../base'
import type { Plan } from '../../delivery'
import type { Setup } from '../../settings'

/** What one agent is served from. It is a new object after each change, so it can key a WeakMap. */
export interface Scope {
  /** Plugins withheld from this agent, and what they bring, are switched off in it. */
  setup: Setup
  agent?: string
  plan: Plan
}

export interface ProvidedTool {
  /** Its name holds no `__`, which keeps it apart from servers' tools. */
  definition: Tool
  group: ToolGroup
  /** Policy has been checked, the arguments have not. What it throws reaches the agent as a failed call. */
  call(args: JsonObject, signal: AbortSignal): Promise<CallToolResult>
}

export interface ProvidedPrompt {
  definition: Prompt
  get(args: Record<string, string>): Promise<GetPromptResult>
}

/** The methods of the MCP skills extension. A skill's files are read through `readResource`. */
interface SkillMethods {
  list(scope: Scope, cursor?: string): Promise<{ skills: Skill[]; nextCursor?: string }>
  get(scope: Scope, uri: string): Promise<Skill | undefined>
  readDirectory(scope: Scope, uri: string): Promise<Resource[] | undefined>
}

export type CallOutcome = 'ok' | 'error' | 'cancelled'

export type GatewayEvent =
  | { name: 'gateway:startup' | 'gateway:shutdown' | 'gateway:pre-restart' | 'command:new' }
  | { name: 'tool:before'; tool: string }
  | { name: 'tool:after'; tool: string; outcome: CallOutcome; durationMs: number }

/**
 * Something that the gateway serves beside MCP servers. Each agent connection makes its own.
 * Making one and calling `tools` lie on the start-up path, so both must do without heavy imports
 * and without reading bundles.
 */
export interface Provider {
  tools?(scope: Scope): ProvidedTool[]
  /** Added to the gateway's own. */
  instructions?(scope: Scope): string | undefined
  prompts?(scope: Scope): Promise<ProvidedPrompt[]>
  resources?(scope: Scope): Promise<Resource[]>
  /** Undefined where the URI is not this provider's. */
  readResource?(scope: Scope, uri: string): Promise<ReadResourceResult | undefined>
  skills?: SkillMethods
  /** Never rejects. Only `gateway:shutdown` and `gateway:pre-restart` are waited for. */
  onEvent?(scope: Scope, event: GatewayEvent): Promise<void> | undefined
  /** Its processes, for the gateway's status. */
  states?(): LiveServer[]
  /** Does nothing for an id that is not among its states. */
  control?(id: string, action: ServerAction): Promise<void>
  /** Stops what the new scope no longer holds. */
  onChange?(scope: Scope): void
  /** Stops every process, on a restart and when the agent leaves. A later use starts them again. */
  stop?(): Promise<void>
}
