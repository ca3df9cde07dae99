import './gateway-card.css'
import { RotateCw } from 'lucide-react'
import type { ReactNode } from 'react'
import { counted } from '../../shared/labels'
import { act } from '../bridge/act'
import { useQuery } from '../bridge/use-query'
import { restartGateways } from '../features/diagnostics/actions'
import { showDiagnostics } from '../places/diagnostics'
import { IconButton } from '../ui/button'
import { Switch } from '../ui/switch'

export default function GatewayCard(): ReactNode {
  const status = useQuery('gateway.status', undefined, ['activity'])
  const bundleTools = useQuery('gateway.servesBundleTools')
  const gateways = status.data?.gateways ?? []
  const problem = status.error ?? bundleTools.error ?? gateways.find(({ problem }) => problem)?.problem
  const state = problem ? 'broken' : gateways.length > 0 ? 'serving' : 'idle'
  const words = {
    broken: 'Serving nothing',
    serving: `Serving ${counted(gateways.length, 'agent')}`,
    idle: 'No agent is running',
  }

  return (
    <div className="gateway-card" role="group" aria-label="Gateway" data-state={state}>
      <div className="inline">
        <button
          type="button"
          className="grow"
          title="Show running gateways"
          onClick={() => showDiagnostics('gateways')}
        >
          <strong>Gateway</strong>
        </button>
        {gateways.length > 0 && (
          <IconButton icon={RotateCw} label="Restart the gateway" onClick={restartGateways} />
        )}
      </div>
      <p className="muted small" title={problem?.message}>
        {words[state]}
      </p>
      <div className="inline">
        <span className="grow small">Bundle MCP tools</span>
        {bundleTools.data !== undefined && (
          <Switch
            label="Bundle MCP tools"
            checked={bundleTools.data}
            onChange={(enabled) => act('gateway.serveBundleTools', { enabled })}
          />
        )}
      </div>
      <p className="muted small">Your own servers too</p>
    </div>
  )
}
