import { create } from 'zustand'
import type { AgentId } from '../../shared/views/agents'
import { navigate } from './navigation'

type AgentsEntry = AgentId | 'other' | 'skills' | 'team'

export const useAgents = create<{ selected?: AgentsEntry }>(() => ({}))

export function showAgents(selected: AgentsEntry): void {
  useAgents.setState({ selected })
  navigate('agents')
}
