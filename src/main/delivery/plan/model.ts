import type { InstalledPlugin, Project } from '../../settings'
import type { Circumstances } from './circumstances'

/** How a plugin is generated for one agent. */
export interface Handover {
  /** Its name in the agent's files, in ASCII. */
  name: string
  /** What stands before the names of its parts. It is `name`, unless that has lost letters which the agent takes. */
  namespace: string
  /** The folder that it is generated in. */
  root: string
  /** Whether it is on in every project that is not among the `exceptions`. */
  everywhere: boolean
  /** The projects where it is off although `everywhere` is true, or on although it is false. */
  exceptions: Project[]
  /** How much the list of its skills and subagents adds to every request. */
  bytes: number
  /** It does not fit the budget, so it is not listed, and the model finds its parts by searching. */
  onDemand: boolean
}

export interface PluginPlan {
  plugin: InstalledPlugin
  /** Why the agent gets none of it in this project. */
  absence?: 'off' | 'withheld' | 'own-copy'
  /** Set where it is generated for the agent, whether for this project or for others. */
  handover?: Handover
  /** The agent does not have what was planned, so the gateway stands in. */
  isLate?: boolean
}

export interface Plan {
  circumstances: Circumstances
  /** By id, in install order. */
  plugins: Map<string, PluginPlan>
  /** The user's servers that are not served to it here. */
  withheldServers: Set<string>
  /** How many tokens the lists of skills and subagents may take. */
  budget: number
}
