import * as z from 'zod/mini'
import type { GatewayStatus, TokensView } from '../views/gateway'
import { takes, takesNothing } from './call'

export const gatewayCalls = {
  'gateway.status': takesNothing().returns<GatewayStatus>(),
  'gateway.restart': takesNothing().returns<{ restarted: number }>(),
  'gateway.controlServer': takes({
    gatewayIds: z.array(z.string()),
    serverId: z.string(),
    action: z.enum(['stop', 'restart']),
  }).returns(),
  'gateway.tokens': takesNothing().returns<TokensView>(),
  'gateway.revokeToken': takes({ id: z.string() }).returns(),
  'gateway.servesBundleTools': takesNothing().returns<boolean>(),
  'gateway.serveBundleTools': takes({ enabled: z.boolean() }).returns(),
}
