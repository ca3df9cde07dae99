import type { AutomationState, Diagnostic, OptionSpec } from '../../shared/components'
import type { BundleSummary, HookPack, LspServer, McpServer } from '../bundles'
import type { Config, Home, InstallRecord, PluginEntry, ToolPolicy } from '../store'

/** Installed plugins, the user's config and the workspace's settings, laid over each other. */
export interface Setup {
  home: Home
  workspace?: string
  /** The root of the project that the workspace belongs to. */
  project?: string
  config: Config
  /** In install order, switched off ones too. */
  plugins: InstalledPlugin[]
  /** Bundles' in install order, then the user's and the workspace's. Switched off ones too. */
  mcpServers: Effective<McpServer>[]
  lspServers: Effective<LspServer>[]
  hookPacks: Effective<HookPack>[]
  /** A tool is served only where every one of these lets it through. The first is the config's `tools`. */
  policies: { source: string; policy: ToolPolicy }[]
  /** The keys that Plugboard does not act on itself. */
  settings: Record<string, unknown>
  /** The layer that set each value, by dotted path. */
  sources: Record<string, string>
  /** Whether the workspace's settings hold something that waits for `plugboard trust`. */
  awaitsTrust: boolean
  diagnostics: Diagnostic[]
}

export interface InstalledPlugin {
  id: string
  /** What agents know it by: its id without the marketplace, which for an instance is the name that the user chose. */
  name: string
  record: InstallRecord
  /** As recorded at install; a linked plugin's is read afresh. */
  summary: BundleSummary
  root: string
  /** In the set-up's project. */
  enabled: boolean
  /** Wherever no project says otherwise. */
  enabledEverywhere: boolean
  entry: PluginEntry
  automation: AutomationState
}

/** The bundle that something runs from. */
export interface PluginContext {
  id: string
  /** What its secrets and data are stored under. */
  owner: string
  /** The name that the user gave it, where it is an instance. */
  instance?: string
  root: string
  dataDir: string
  contentHash: string
  options: OptionSpec[]
  optionValues: NonNullable<PluginEntry['options']>
}

/** Only a trusted project may supply a server's code. */
export interface ProjectTrust {
  workspace: string
  /** The checkout that holds the workspace, or else the workspace. */
  folder: string
  trusted: boolean
}

export interface Effective<Spec> {
  /** Stable over updates: `PLUGIN/NAME` for a bundle's, the bare name for the user's and the workspace's. */
  id: string
  /** Ids that it stands in for: other owners' identical servers, or the bundle's server that it replaces. */
  standsFor: string[]
  spec: Spec
  /** Who defined it, and so whose server it is. */
  layer: 'bundle' | 'user' | 'workspace'
  /** The last layer that changed some of its fields. */
  amendedBy?: 'user' | 'workspace'
  project?: ProjectTrust
  plugin?: PluginContext
  /** Ids of the plugins that declare it; identical remote servers are one, with several owners. */
  owners: string[]
  /** False where it, or every one of its owners, is switched off. */
  enabled: boolean
  /** Nothing is started or contacted while this is false. */
  approved: boolean
}
