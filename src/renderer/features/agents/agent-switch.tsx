import { type ReactNode } from 'react'
import type { AgentView } from '../../../shared/views/agents'
import { actFor } from '../../bridge/act'
import { Switch } from '../../ui/switch'
import { toast } from '../../ui/toasts'
import { tellOfRefresh } from '../remedies/refresh'

interface AgentSwitchProps {
  agent: AgentView
  tabIndex?: number
  onConnect: () => void
}

export function AgentSwitch({
  agent: { id, name, connected },
  tabIndex,
  onConnect,
}: AgentSwitchProps): ReactNode {
  async function disconnect(): Promise<void> {
    const result = await actFor('agents.disconnect', { id })
    if (!result) return
    toast(`${name} is disconnected.`)
    tellOfRefresh(result.value)
  }
  return (
    <Switch
      label={name}
      checked={connected}
      tabIndex={tabIndex}
      onChange={(on) => (on ? onConnect() : disconnect())}
    />
  )
}
