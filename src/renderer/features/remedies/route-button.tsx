import type { ReactNode } from 'react'
import type { AgentRoute } from '../../../shared/views/plugin'
import { act } from '../../bridge/act'
import { showAgents } from '../../places/agents'
import { Button } from '../../ui/button'
import { refreshAgents } from './refresh'

interface RouteButtonProps {
  remedy: NonNullable<AgentRoute['remedy']>
  pluginId: string
  agent: string
  /** Leads to the list of what would run, where the switch is. */
  onAutomation: () => void
}

/** The one action that gets an agent what it lacks of a plugin. */
export function RouteButton({ remedy, pluginId, agent, onAutomation }: RouteButtonProps): ReactNode {
  switch (remedy) {
    case 'automation':
      return <Button onClick={onAutomation}>Automation…</Button>
    case 'connect':
      return <Button onClick={() => showAgents(agent, 'connect')}>Connect again…</Button>
    case 'pin':
      return (
        <Button onClick={() => act('tools.setPinned', { id: pluginId, pinned: true })}>List it first</Button>
      )
    case 'refresh':
      return <Button onClick={refreshAgents}>Try again</Button>
  }
}
