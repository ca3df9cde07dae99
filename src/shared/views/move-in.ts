import type { AgentId, Change } from './agents'

/** A plugin or server that an agent has of its own, and Plugboard has too. */
export interface MoveInItem {
  kind: 'plugin' | 'server'
  id: string
  /** Why the agent's own copy is left on. */
  stays?: string
  /** It can move all the same, if the user accepts that loss. */
  mayForce?: boolean
  /** Its hooks or rules are at work in the agent, and its automation is off here. */
  waitsForAutomation?: boolean
  /** What will not be as it was in the agent. */
  differences: string[]
}

export interface MoveInPreview {
  agent: AgentId
  name: string
  items: MoveInItem[]
  changes: Change[]
}
