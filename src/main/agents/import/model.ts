import type { Diagnostic } from '../../../shared/components'
import type { JsonObject } from '../../base/json'

/** What an agent has of its own. Servers may hold literal secrets, so this is never shown as it is. */
export interface Inventory extends Holdings {
  /** Entries as Plugboard's config would hold them. */
  servers: Record<string, JsonObject>
  /** For each of those that it has in some projects only, their folders. */
  serverProjects: Record<string, string[]>
  diagnostics: Diagnostic[]
}

export interface Holdings {
  plugins: TheirPlugin[]
  marketplaces: TheirMarketplace[]
  tools?: JsonObject
}

export interface TheirPlugin {
  name: string
  marketplace?: string
  /** The agent's copy of its files. */
  folder?: string
  version?: string
  commit?: string
  /** Whether the agent uses it in every project. */
  enabled: boolean
  /** Where it is off, the projects that use it all the same. */
  projects?: string[]
  options?: JsonObject
  /** What the agent remembers of its catalogue entry, for when the catalogue is gone. */
  entry?: JsonObject
  /** The agent's copy lacks links and has generated files, so the marketplace's own is better. */
  isAltered?: boolean
}

export interface TheirMarketplace {
  name: string
  /** As it would be typed; absent where it is of a kind that cannot be added. */
  source?: string
  /** The agent's copy of its catalogue. */
  copy?: string
}
