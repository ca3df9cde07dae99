import type { Diagnostic } from '../components'
import type { PluginView } from './plugin'

export const TEAM_FILE_NAME = 'plugboard.lock.json'

export interface ExportResult {
  file: string
  /** Ids of the plugins in the file. */
  plugins: string[]
  /** What will not travel, such as a plugin from a folder of this machine. */
  diagnostics: Diagnostic[]
}

/** One way in which this machine differs from a team file. */
export interface Difference {
  kind: 'install' | 'replace' | 'remove' | 'switch' | 'policy' | 'names'
  /** A plugin's id, a config key or a server's id. */
  subject: string
  /** What syncing does about it, in words. */
  change: string
}

export interface SyncRequest {
  file: string
  /** Also uninstalls the plugins that the file does not list. */
  prune?: boolean
  /** A folder of the one project that it is for. There, pruning only switches plugins off. */
  project?: string
}

export interface SyncPlan {
  file: string
  /** Where the file is synced for one project alone. */
  project?: string
  inSync: boolean
  differences: Difference[]
  /** Ids of the plugins that the file does not list, and that stay: those installed, or those on in the project. */
  extra: string[]
}

export interface SyncResult extends SyncPlan {
  installed: PluginView[]
  /** Differences that remain, because they replace a rule or a tool name of the user's. */
  held: Difference[]
}
