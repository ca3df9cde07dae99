// What an agent has of its own. In this folder, "their" means the agent's and "our" means Plugboard's.
import type { Diagnostic } from '../../../shared/components'
import type { JsonObject } from '../../base'
import type { Source } from '../../store'
import type { Setting } from '../plugin-format'

/** What an agent has of its own. Servers may hold literal secrets, so this is never shown as it is. */
export interface Inventory extends Holdings {
  /** Entries as Plugboard's config would hold them. */
  servers: Record<string, JsonObject>
  /** For each server that the agent has in some projects only: the folders of those projects. */
  serverProjects: Record<string, string[]>
  /**
   * For the same servers: the agent's name for each, since its key in `servers` has the project's name added.
   */
  serverNames: Record<string, string>
  diagnostics: Diagnostic[]
}

export interface Holdings {
  plugins: TheirPlugin[]
  marketplaces: TheirMarketplace[]
  /** OpenClaw's tool policy, which has the same shape as ours. */
  tools?: JsonObject
  /** Whether the agent keeps a server off by something other than its entry. */
  blocksServer?: (name: string, plugin?: TheirPlugin, address?: ServerAddress) => boolean
  /** The names of its plugins that only this agent can run, and that cannot be imported. */
  nativePlugins?: string[]
}

/** What a server starts or reaches. */
export interface ServerAddress {
  command?: unknown
  args?: unknown
  url?: unknown
}

/** What the user has told the agent about MCP tools. */
export interface ToolRules {
  /** What the agent puts before the names of a server's tools. */
  prefixOf: (server: string, plugin?: TheirPlugin) => string
  rules: ToolRule[]
}

export interface ToolRule {
  effect: 'deny' | 'ask' | 'allow'
  /** Matches the agent's own names for tools. `*` stands for any run of characters. */
  glob: string
  /** The rule as the user wrote it, for messages. */
  written: string
  file: string
  /** For a server that is switched off in one folder only: that folder. */
  folder?: string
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
  /** Where it is on, the projects that do without it. */
  exceptProjects?: string[]
  /**
   * The setting that switches it off in the agent. Absent if the agent keeps that in no file that we can
   * edit.
   */
  switchOff?: Setting
  /** Where the agent got it, if that was no marketplace. */
  source?: Source
  /** Where the agent keeps what the plugin stores. */
  dataFolder?: string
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
