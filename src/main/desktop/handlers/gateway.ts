import {
  controlServer,
  gatewayStatus,
  isBundleMcpEnabled,
  restartGateways,
  setBundleMcpEnabled,
} from '../../services'
import type { Handlers } from './context'

// This loads the MCP server.
const http = () => import('../../services/gateway/http')

export const handlers: Handlers<'gateway'> = {
  'gateway.status': (_, { home }) => gatewayStatus(home),
  'gateway.restart': (_, { home }) => restartGateways(home),
  async 'gateway.controlServer'({ gatewayIds, serverId, action }, { home }) {
    await Promise.all(gatewayIds.map((id) => controlServer(home, id, serverId, action)))
  },
  'gateway.tokens': async (_, { home }) => (await http()).listTokens(home),
  'gateway.revokeToken': async ({ id }, { home }) => void (await (await http()).revokeToken(home, id)),
  'gateway.servesBundleTools': (_, { home }) => isBundleMcpEnabled(home),
  'gateway.serveBundleTools': ({ enabled }, { home }) => setBundleMcpEnabled(home, enabled),
}
