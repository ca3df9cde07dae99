import type { InstalledPlugin, Project } from '../../settings'
import type { Circumstances } from './circumstances'

export interface Handover {
  /** Its namespace in the agent. */
  name: string
  root: string
  everywhere: boolean
  /** The projects where the opposite holds. */
  exceptions: Project[]
  /** What listing it adds to every request. */
  bytes: number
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
  /** In tokens. */
  budget: number
}
