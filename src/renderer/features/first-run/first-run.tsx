import './first-run.css'
import { Check, X } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import type { AgentView } from '../../../shared/views/agents'
import { act } from '../../bridge/act'
import { useQuery } from '../../bridge/use-query'
import { navigate } from '../../places/navigation'
import { useProjectQuery } from '../../places/project'
import { Button, IconButton } from '../../ui/button'
import { lazyView } from '../../ui/lazy-view'
import type { StepsProps } from './welcome'

const Welcome = lazyView(() => import('./welcome'))
const ConnectDialog = lazyView(async () => ({
  default: (await import('../agents/connect-dialog')).ConnectDialog,
}))

const MOST_OFFERED = 2

/** The whole pane while nothing is installed, then a strip until an agent is connected. */
export default function FirstRun(): ReactNode {
  const plugins = useProjectQuery('plugins.list', {}).data
  const agents = useQuery('agents.list').data?.agents.filter(({ found }) => found)
  const preferences = useQuery('integration.preferences').data
  const live = useQuery('gateway.status', undefined, ['activity']).data
  const [connecting, setConnecting] = useState<AgentView>()
  if (!plugins || !agents || !preferences || !live) return null

  // A client that was set up from a snippet shows only by its calls.
  const isServing =
    agents.some(({ connected }) => connected) || live.gateways.length + live.lastCalls.length > 0
  return (
    <>
      {plugins.length === 0 ? (
        <Welcome agents={agents} onConnect={setConnecting} />
      ) : (
        !isServing && !preferences.skipsFirstRun && <LastStep agents={agents} onConnect={setConnecting} />
      )}
      {connecting && <ConnectDialog agent={connecting} onClose={() => setConnecting(undefined)} />}
    </>
  )
}

function LastStep({ agents, onConnect }: StepsProps): ReactNode {
  return (
    <aside className="last-step" aria-label="Getting started">
      <span className="step-number" data-done>
        <Check />
      </span>
      <p className="grow">
        <strong>One step left.</strong> Connect an agent to use your plugins.
      </p>
      <div className="inline">
        {agents.slice(0, MOST_OFFERED).map((agent, index) => (
          <Button key={agent.id} variant={index === 0 ? 'primary' : 'plain'} onClick={() => onConnect(agent)}>
            Connect {agent.name}
          </Button>
        ))}
        {(agents.length === 0 || agents.length > MOST_OFFERED) && (
          <Button onClick={() => navigate('agents')}>{agents.length > 0 ? 'More…' : 'Show agents'}</Button>
        )}
        <IconButton
          icon={X}
          label="Hide this help"
          onClick={() => act('integration.setPreferences', { skipsFirstRun: true })}
        />
      </div>
    </aside>
  )
}
