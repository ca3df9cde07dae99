import type { GatewayStatus } from '../../../shared/views/gateway'
import { readGateways, readLastCalls } from '../../gateway'
import type { Home } from '../../store'

export async function gatewayStatus(home: Home): Promise<GatewayStatus> {
  return { gateways: await readGateways(home), lastCalls: readLastCalls(home) }
}
