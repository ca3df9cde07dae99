import type { TokensView, TokenView } from '../../../shared/views/gateway'
import {
  agentChoices,
  agentOfToken,
  assertFolder,
  chooseWorkspace,
  grantToken,
  idOf,
  readGrants,
  revokeGrant,
  serveHttp,
  type Audience,
  type HttpGateway,
  type TokenGrant,
} from '../../gateway'
import { readConfig, type Home } from '../../store'

export function startHttpGateway(home: Home, port?: number): Promise<HttpGateway> {
  return serveHttp(home, port)
}

/** A secret: the window has it copied to the clipboard, and never receives it. */
export function httpToken(
  home: Home,
  { agent, workspace }: Audience,
  options?: { renew?: boolean },
): Promise<string> {
  assertFolder(workspace)
  const isNew = !readGrants(home).some((grant) => grant.agent?.toLowerCase() === agent?.toLowerCase())
  const id = agent === undefined ? undefined : agentOfToken(readConfig(home), agent, { isNew })
  return grantToken(home, { agent: id, workspace: chooseWorkspace(workspace) }, options)
}

/** Holds no token itself. */
export function listTokens(home: Home): TokensView {
  return { tokens: readGrants(home).map(viewOf), agents: agentChoices(readConfig(home)) }
}

/** It stops working at once, and its servers are stopped. */
export async function revokeToken(home: Home, id: string): Promise<TokenView> {
  return viewOf(await revokeGrant(home, id))
}

function viewOf(grant: TokenGrant): TokenView {
  return { id: idOf(grant), agent: grant.agent, workspace: grant.workspace }
}
