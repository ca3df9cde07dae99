import { create } from 'zustand'
import type { AgentId } from '../../shared/views/agents'
import { navigate } from './navigation'

/** An agent, or one of the topics `other`, `skills`, `team` and `leave`. */
type AgentsEntry = AgentId

/** What is being asked about the selected agent. */
type AgentDialog = 'connect' | 'import' | 'move-in'

export const useAgents = create<{ selected?: AgentsEntry; dialog?: AgentDialog }>(() => ({}))

export function showAgents(selected: AgentsEntry, dialog?: AgentDialog): void {
  useAgents.setState({ selected, dialog })
  navigate('agents')
}
