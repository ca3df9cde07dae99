import { Bot, RotateCw, ScrollText, Server, Square, Unplug } from 'lucide-react'
import type { ReactNode } from 'react'
import { counted } from '../../../shared/labels'
import type { GatewayView, ServerAction } from '../../../shared/views/gateway'
import type { LiveServer, ServerPhase } from '../../../shared/views/servers'
import { act } from '../../bridge/act'
import { useQuery } from '../../bridge/use-query'
import { showDiagnostics } from '../../places/diagnostics'
import { navigate } from '../../places/navigation'
import { Badge, StatusBadge } from '../../ui/badge'
import { Button, IconButton } from '../../ui/button'
import { Card, Row, Section } from '../../ui/card'
import { dotted } from '../../ui/format'
import { EmptyState, ErrorState, Loaded } from '../../ui/states'
import { formatClock } from '../../ui/time'
import { useAgentNames } from '../agents/names'
import { restartGateways } from './actions'

const PHASES: Record<ServerPhase, ReactNode> = {
  running: <StatusBadge status="works">Running</StatusBadge>,
  starting: <Badge accent>Starting</Badge>,
  restarting: <StatusBadge status="broken">Restarting</StatusBadge>,
  failed: <StatusBadge status="broken">Failed</StatusBadge>,
  stopped: <Badge>Stopped</Badge>,
}

export function GatewaysTab(): ReactNode {
  const restart = (
    <Button icon={RotateCw} onClick={restartGateways}>
      Restart all
    </Button>
  )
  return (
    <Loaded query={useQuery('gateway.status', undefined, ['activity'])}>
      {({ gateways }) =>
        gateways.length === 0 ? (
          <EmptyState
            icon={Unplug}
            title="No gateway is running"
            actions={<Button onClick={() => navigate('agents')}>Show agents</Button>}
          >
            A connected agent starts its own when it opens, and it appears here with its servers.
          </EmptyState>
        ) : (
          <Section title={`${counted(gateways.length, 'gateway')} running`} aside={restart}>
            <div className="stack">
              {gateways.map((gateway) => (
                <Gateway key={gateway.id} {...gateway} />
              ))}
            </div>
          </Section>
        )
      }
    </Loaded>
  )
}

function Gateway({
  id,
  pid,
  transport,
  agent,
  client,
  workspace,
  startedAt,
  problem,
  servers,
}: GatewayView): ReactNode {
  const nameOf = useAgentNames()
  return (
    <Card>
      <Row
        icon={Bot}
        title={agent ? nameOf(agent) : (client ?? 'An agent')}
        note={dotted(
          transport,
          `process ${pid}`,
          `since ${formatClock(startedAt)}`,
          servers.length === 0 && 'no server started yet',
        )}
        detail={workspace ? <code>{workspace}</code> : 'No workspace'}
        below={problem && <ErrorState error={problem} />}
      />
      {servers.map((server) => (
        <ServerRow key={server.id} gatewayId={id} server={server} />
      ))}
    </Card>
  )
}

function ServerRow({ gatewayId, server }: { gatewayId: string; server: LiveServer }): ReactNode {
  const { id, phase, since, pid, restarts, error } = server
  const control = (action: ServerAction): Promise<boolean> =>
    act('gateway.controlServer', { gatewayIds: [gatewayId], serverId: id, action })
  return (
    <Row
      icon={Server}
      title={<code>{id}</code>}
      note={dotted(
        pid !== undefined && `process ${pid}`,
        `since ${formatClock(since)}`,
        restarts > 0 && counted(restarts, 'restart'),
      )}
      detail={error?.message}
    >
      {PHASES[phase]}
      <IconButton
        icon={ScrollText}
        label={`Show the log of ${id}`}
        onClick={() => showDiagnostics('logs', id)}
      />
      <IconButton icon={RotateCw} label={`Restart ${id}`} onClick={() => control('restart')} />
      <IconButton
        icon={Square}
        label={`Stop ${id}`}
        disabled={phase === 'stopped'}
        onClick={() => control('stop')}
      />
    </Row>
  )
}
