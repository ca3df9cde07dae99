import type { GatewayView, ServerAction } from '../../../shared/views/gateway'
import { PlugboardError } from '../../base'
import { readGateways, sendOrder, type Order } from '../../gateway'
import type { Home } from '../../store'

/** Every running gateway reloads and restarts its servers; its agent stays connected. Throws where one then serves nothing. */
export async function restartGateways(home: Home): Promise<{ restarted: number }> {
  const gateways = readGateways(home)
  await Promise.all(gateways.map((gateway) => command(home, gateway, {})))
  const problem = readGateways(home).find((gateway) => gateway.problem)?.problem
  if (problem) {
    throw new PlugboardError(problem.code, `A restarted gateway serves nothing. ${problem.message}`, {
      hint: problem.hint,
    })
  }
  return { restarted: gateways.length }
}

/** A stopped server starts again at its next call. */
export async function controlServer(
  home: Home,
  gatewayId: string,
  serverId: string,
  action: ServerAction,
): Promise<void> {
  const gateway = readGateways(home).find(({ id }) => id === gatewayId)
  if (!gateway) throw new PlugboardError('not-running', 'That gateway has ended.')
  if (!gateway.servers.some(({ id }) => id === serverId)) {
    throw new PlugboardError('not-running', `That gateway has not started a server "${serverId}".`)
  }
  await command(home, gateway, { server: { id: serverId, action } })
}

/** These servers have just worked, so no gateway need wait out an earlier failure. The next call starts them. */
export async function forgetFailures(home: Home, serverIds: string[]): Promise<void> {
  const orders = readGateways(home).flatMap((gateway) =>
    gateway.servers
      .filter(({ id, error }) => error && serverIds.includes(id))
      // A call may be waiting for one that is about to restart, and stopping it would fail that call.
      .map(({ id, phase }) =>
        sendOrder(home, gateway.id, { server: { id, action: phase === 'failed' ? 'stop' : 'restart' } }),
      ),
  )
  await Promise.all(orders)
}

async function command(home: Home, { id, pid }: GatewayView, order: Order): Promise<void> {
  if (await sendOrder(home, id, order)) return
  throw new PlugboardError('no-answer', `The gateway with process id ${pid} has not finished yet.`, {
    hint: 'See `plugboard gateway status`.',
  })
}
