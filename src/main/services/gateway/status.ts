import type { GatewayStatus } from '../../../shared/views/gateway'
import { readGateways, readLastCalls } from '../../gateway'
import type { Home } from '../../store'

export function gatewayStatus(home: Home): GatewayStatus {
  return { gateways: readGateways(home), lastCalls: readLastCalls(home) }
}
