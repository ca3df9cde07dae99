import type { Tool } from '@modelcontextprotocol/server'
import type { Denial, ToolGroup } from '../../../shared/views/tools'
import type { NamedServer, Server } from '../exposed-tools'
import type { Policy } from '../policy'
import type { ProvidedTool, Scope } from '../providers/provider'

export type CatalogueTool = {
  /** The exposed name. The definition holds the agent's alias where it has one. */
  name: string
  originalName: string
  /** Other names by which a deny rule reaches it. */
  spellings: string[]
  definition: Tool
  group: ToolGroup
  denial?: Denial
  repair?: string
} & ({ server: Server } | { server?: undefined; provided: ProvidedTool })

/** All that one agent is offered at one moment. */
export interface Catalogue {
  scope: Scope
  policy: Policy
  /** Longer names reach this agent as aliases. */
  longestName: number
  /** Those that are switched on and approved. */
  servers: NamedServer[]
  /** Of those, the ones that policy leaves something of. No other is ever started. */
  reachable: NamedServer[]
  /** Sorted, denied ones too. */
  tools: CatalogueTool[]
  /** By exposed name and by alias. */
  routes: Map<string, CatalogueTool>
}
