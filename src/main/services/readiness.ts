import type { Readiness } from '../../shared/views/plugin'
import { NOT_CHECKED } from '../../shared/views/servers'
import { describeError, errorCode } from '../base'
import type { LspServer, McpServer } from '../bundles'
import { ENTRY_FAULTS, prepareProgram, prepareRemote, SetupNeeded } from '../launch'
import { ServerMemory } from '../mcp'
import { SIGN_IN_EXPIRED, signInState } from '../secrets'
import type { Effective } from '../settings'
import type { Home } from '../store'

type Server = Effective<McpServer | LspServer>

/** Whether each server could be used now. Starts none, contacts none and opens no keychain. */
export function checkReadiness(home: Home, servers: Server[]): Promise<Readiness[]> {
  return Promise.all(servers.map((server) => readinessOf(home, server)))
}

async function readinessOf(home: Home, server: Server): Promise<Readiness> {
  const { spec } = server
  try {
    const context = { home, workspace: server.project?.workspace, dry: true }
    await ('url' in spec
      ? prepareRemote({ ...server, spec }, context)
      : prepareProgram({ ...server, spec }, context))
    return fromLastStart(home, server)
  } catch (error) {
    const status = ENTRY_FAULTS.includes(errorCode(error) ?? '') ? 'broken' : 'needs-setup'
    const remedy = error instanceof SetupNeeded ? error.remedy : undefined
    return { status, reason: describeError(error).message, remedy }
  }
}

function fromLastStart(home: Home, server: Server): Readiness {
  const { health } = new ServerMemory(home, server)
  const signIn = 'url' in server.spec ? signInState(home, { ...server, spec: server.spec }) : undefined
  if (signIn?.isExpired)
    return { status: 'needs-setup', reason: SIGN_IN_EXPIRED, remedy: { action: 'sign-in' } }
  if (signIn?.wantedScope !== undefined) {
    const reason = `A tool needs a sign-in with more permissions${signIn.wantedScope && `: ${signIn.wantedScope}`}.`
    return { status: 'needs-setup', reason, remedy: { action: 'sign-in' } }
  }
  if (!health && 'url' in server.spec) {
    return { status: 'needs-setup', reason: NOT_CHECKED, remedy: { action: 'probe' } }
  }
  if (!health?.failure) return { status: 'works' }
  const { code, message } = health.failure
  if (code === 'sign-in-needed')
    return { status: 'needs-setup', reason: message, remedy: { action: 'sign-in' } }
  if (health.outside && server.project) {
    const reason = `Its last start failed. ${message} If it needs this project to start, it waits until you trust the project.`
    return { status: 'needs-setup', reason, remedy: { action: 'trust', workspace: server.project.workspace } }
  }
  const remedy = 'transport' in server.spec ? ({ action: 'probe' } as const) : undefined
  return { status: 'needs-setup', reason: `Its last start failed. ${message}`, remedy }
}
