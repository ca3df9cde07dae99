import type { Transport } from '../components'

/** The policy key that stands for all tools of one kind. */
export type ToolGroup = 'bundle-mcp' | 'bundle-lsp' | 'bundle-skills'

export const PROFILES = ['coding', 'messaging', 'minimal', 'full'] as const
export type Profile = (typeof PROFILES)[number]

/** The rule that keeps a tool from an agent. */
export interface Denial {
  /** Where the rule is written, such as `tools` or `agents.entries.codex.tools`. */
  source: string
  key: 'profile' | 'allow' | 'deny'
  /** The profile or the deny entry; absent where an allow list leaves the tool out. */
  rule?: string
  /** All of that in one sentence. */
  reason: string
}

export interface ToolView {
  /** The exposed name, which policy matches. */
  name: string
  /** What its server calls it. */
  originalName: string
  /** What the chosen agent sees, where that is shorter. */
  alias?: string
  title?: string
  description?: string
  /** The server's own hints; absent where it gives none. */
  readOnly?: boolean
  destructive?: boolean
  /** An estimate of the context that its definition takes. */
  tokens: number
  inputSchema: Record<string, unknown>
  outputSchema?: Record<string, unknown>
  /** What was changed in its definition so that agents accept it. */
  repair?: string
  enabled: boolean
  denial?: Denial
  /** False where a wider rule denies it, so that its own switch cannot turn it on. */
  switchable: boolean
}

/** An MCP server, or the built-in tools for skills or for language servers. */
export interface ToolSourceView {
  /** The server's id, or the group for built-in tools. */
  id: string
  name: string
  group: ToolGroup
  /** Ids of the plugins that declare it; none for the user's own and for built-in tools. */
  plugins: string[]
  transport?: Transport
  /** False until the server has been asked for its tools. */
  listed: boolean
  tools: ToolView[]
}

export interface ToolsView {
  profile: Profile
  mode: 'all' | 'search'
  /** Those that are switched on and approved. */
  sources: ToolSourceView[]
}

/** How much of one agent's context the tools and the plugins' lists take. */
export interface ContextCost {
  /** Absent for an agent that has no rules of its own. */
  agent?: string
  mode: 'all' | 'search'
  tokens: number
  /** Largest first. `name` is the plugin's id, the name of the user's own server, or "Plugboard". */
  shares: {
    name: string
    plugin?: string
    tools: number
    skills?: number
    subagents?: number
    /** What it takes now. */
    tokens: number
    /** What its skills and subagents take when they are listed. */
    listTokens?: number
    onDemand?: boolean
    pinned?: boolean
  }[]
  /** For an agent that takes plugins: the tokens that their lists may take, and do take. Tools are not counted. */
  budget?: number
  listedTokens?: number
}

export interface ToolCallView {
  /** The exposed name. */
  tool: string
  isError: boolean
  /** MCP content blocks: `text`, `image`, `audio`, `resource` and `resource_link`. */
  content: ({ type: string; text?: string; data?: string; mimeType?: string } & Record<string, unknown>)[]
  structuredContent?: unknown
  durationMs: number
}
