import type {
  AutomationState,
  ComponentKind,
  Diagnostic,
  Format,
  OptionSpec,
  Status,
  Tally,
  Transport,
} from '../components'

/** The one action that takes a component from Needs setup to Works. */
export type Remedy =
  | { action: 'approve' }
  | { action: 'configure'; keys: string[] }
  | { action: 'sign-in' }
  | { action: 'probe' }
  | { action: 'trust'; workspace: string }
  | { action: 'install-program'; program: string }
  | { action: 'install-deps' }
  | { action: 'choose-lsp'; extensions: string[] }

export interface Readiness {
  status: Status
  reason?: string
  remedy?: Remedy
}

/** A `lack` keeps a part from its job. A `warning` is a step left to the user, or a restriction that is lost. */
export type CaveatWeight = 'lack' | 'warning' | 'difference'

/** How one part reaches one agent. */
export interface AgentRoute {
  route: 'native' | 'gateway' | 'none'
  /** Why it does not. */
  reason?: string
  /** The agent has installed the plugin itself, and so lacks nothing. */
  ownCopy?: boolean
  /** What the user types for it, where its name has changed in this agent. */
  typedAs?: string
  /** What is not as at home. */
  caveat?: string
  /** The same one by one, each with its own remedy. */
  caveats?: { text: string; weight: CaveatWeight; remedy?: AgentRoute['remedy'] }[]
  /** It gets there, but lacks something that it needs for its job. */
  partly?: boolean
  /** The one action that would mend it. */
  remedy?: 'automation' | 'connect' | 'pin' | 'refresh'
}

export interface ComponentView extends Readiness {
  /** By the id of each connected agent. */
  agents?: Record<string, AgentRoute>
  kind: ComponentKind
  isPrograms?: Tally['isPrograms']
  name: string
  description?: string
  /** Relative to the bundle's root. */
  path?: string
  /** What will not behave as it does in the bundle's own host. */
  caveat?: string
  /** The component's own switch; absent where nothing runs. */
  enabled?: boolean
  /** Names a server in probes, logs, sign-ins and live states. */
  serverId?: string
  transport?: Transport
  /** Redacted. */
  url?: string
  /** The command line as the bundle wrote it, redacted. */
  command?: string
  /** Exposed tool names, once the server has been asked for them. */
  tools?: string[]
}

/** What a bundle says of itself, installed or not. */
export interface BundleFacts {
  name: string
  displayName?: string
  version?: string
  description?: string
  author?: string
  homepage?: string
  license?: string
  category?: string
  /** Image file, relative to the root. */
  logo?: string
  /** Markdown file, relative to the root. */
  readme?: string
  format: Format
  /** Every format that the bundle has a manifest for, `format` first. */
  formats: Format[]
  options: OptionSpec[]
}

export interface PluginRow extends BundleFacts {
  id: string
  installed: boolean
  /** In the project that was asked about, or else wherever no project says otherwise. */
  enabled: boolean
  enabledEverywhere?: boolean
  root: string
  /** Where it came from, in a few redacted words. */
  origin: string
  commit?: string
  /** For an instance, the id of the plugin that it is one of. */
  instanceOf?: string
  linked: boolean
  pinned: boolean
  automation: AutomationState
  /** Of the parts that are switched on. */
  counts: Tally[]
  partsOff?: number
  toolCount: number
  /** Errors and warnings only; a `PluginView` has them all. */
  diagnostics: Diagnostic[]
}

export interface PluginView extends PluginRow {
  /** The name of each connected agent, by id. */
  agentNames?: Record<string, string>
  components: ComponentView[]
}
