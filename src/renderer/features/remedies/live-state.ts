import { RotateCw, Square } from 'lucide-react'
import type { ComponentProps } from 'react'
import { counted } from '../../../shared/labels'
import type { GatewayView, ServerAction } from '../../../shared/views/gateway'
import type { ServerPhase } from '../../../shared/views/servers'
import { act } from '../../bridge/act'
import { useQuery } from '../../bridge/use-query'
import type { Menu } from '../../ui/menu'

interface LiveState {
  /** Undefined where no gateway has it going. */
  words?: string
  /** The gateways in which it can be stopped or restarted. */
  gatewayIds: string[]
}

const PHASES: [ServerPhase, string][] = [
  ['failed', 'failed'],
  ['restarting', 'crashed, restarting'],
  ['starting', 'starting'],
  ['running', 'running'],
]

/** How a server is doing in the running gateways, with the menu items that restart and stop it there. */
export function useLiveServer(serverId: string): {
  words?: string
  items: ComponentProps<typeof Menu>['items']
} {
  const gateways = useQuery('gateway.status', undefined, ['activity']).data?.gateways ?? []
  const { words, gatewayIds } = liveState(gateways, serverId)
  const control = (action: ServerAction): unknown =>
    act('gateway.controlServer', { gatewayIds, serverId, action })
  const items = [
    { label: 'Restart', icon: RotateCw, onSelect: () => control('restart') },
    { label: 'Stop', icon: Square, onSelect: () => control('stop') },
  ]
  return { words, items: gatewayIds.length > 0 ? items : [] }
}

/** Each agent has its own copy of a server. The one that is worst off speaks for all. */
function liveState(gateways: GatewayView[], serverId: string): LiveState {
  const copies = gateways.flatMap((gateway) =>
    gateway.servers
      .filter(({ id, phase }) => id === serverId && phase !== 'stopped')
      .map((server) => ({ gateway, server })),
  )
  const gatewayIds = copies.map(({ gateway }) => gateway.id)
  for (const [phase, label] of PHASES) {
    const [first, ...others] = copies.filter(({ server }) => server.phase === phase)
    if (!first) continue
    const whom =
      others.length > 0
        ? counted(others.length + 1, 'agent')
        : (first.gateway.agent ?? first.gateway.client ?? 'an agent')
    const cause = first.server.error ? `: ${first.server.error.message}` : ''
    return { words: `${label} for ${whom}${cause}`, gatewayIds }
  }
  return { gatewayIds }
}
