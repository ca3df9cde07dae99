import type { AutomationItem, AutomationState } from '../components'
import type { ComponentView, PluginView } from './plugin'

/** What to install: a folder, archive, git or npm source, or entries of a marketplace. */
export interface InstallRequest {
  /** Sources, `name@marketplace` ids, or entry names where `marketplace` is given. */
  sources: string[]
  marketplace?: string
  /** Installs the one source as an instance of this name, with options, sign-ins, data and tool names of its own. */
  as?: string
  link?: boolean
  force?: boolean
  /** A folder of the one project that it is for. */
  project?: string
}

/** Set in the review of an update, on whatever the installed version did not have. */
interface Novelty {
  isNew?: boolean
  /** The command or URL that it replaces. */
  was?: string
}

export interface ReviewedCommand extends Novelty {
  kind: 'mcp' | 'lsp' | 'hook-pack'
  name: string
  command: string
  env: Record<string, string>
  note?: string
}

export interface ReviewedHost extends Novelty {
  name: string
  url: string
  note?: string
}

export interface ReviewedVariable extends Novelty {
  key: string
  title?: string
  sensitive: boolean
  required: boolean
  /** What the bundle fills in where the user gives nothing. */
  default?: string
  /** Set where the user's environment has a value already: the hosts and programs that will get it. */
  existingGoesTo?: string[]
  /** Where the value goes, in words, such as "Authorization header of ledger". */
  usedIn: string[]
}

export interface ReviewedAutomation {
  /** As it will be without a new yes. */
  state: AutomationState
  items: (AutomationItem & Novelty)[]
}

export interface FileChange {
  path: string
  change: 'added' | 'removed' | 'changed'
  /** Unified diff; absent for binary and very large files. */
  patch?: string
}

export interface Review {
  plugin: PluginView
  files: number
  bytes: number
  commands: ReviewedCommand[]
  hosts: ReviewedHost[]
  variables: ReviewedVariable[]
  /** Whether servers and hook packs are held back until the user says yes. */
  needsApproval: boolean
  nothingRuns: boolean
  automation: ReviewedAutomation
  offersInstallDeps: boolean
  /** The plugin that pulled this one in. */
  dependencyOf?: string
  /** The plugin's components and their routes, were its automation switched the other way. */
  componentsIfSwitched?: ComponentView[]
  /** Whether this very version is installed already. */
  isInstalled?: boolean
  /** Present where an installed version is replaced. */
  update?: {
    fromVersion?: string
    fromCommit?: string
    changes: FileChange[]
    /** The changed files that may run under an earlier yes. */
    changedCode: string[]
    /** The components that the new version lacks. */
    removed: Pick<ComponentView, 'kind' | 'name' | 'command' | 'url'>[]
  }
}

export interface InstallDecision {
  approved: boolean
  installDeps?: boolean
  /** By plugin id, the user's answer on its automation. `approved` says nothing of it. */
  automation?: Record<string, boolean>
}
