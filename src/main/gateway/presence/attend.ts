import type { GatewayView } from '../../../shared/views/gateway'
import { orReport } from '../report'
import { controlServer, restartAll } from '../session/restart'
import type { AgentSession } from '../session/session'
import { watchForChanges } from '../session/watch'
import type { Order } from './files'
import { announce } from './presence'

const RESTART_GRACE_MS = 3000

export interface Attendance {
  /** An agent has connected. */
  greet(): void
  close(): void
}

interface Attendee extends Pick<GatewayView, 'transport' | 'startedAt' | 'client'> {
  session: AgentSession
  drain(milliseconds: number): Promise<void>
}

/** Joins a visit to the rest of the machine: changes reach it, the app sees it, hook packs hear of it. */
export async function attend(visit: Attendee): Promise<Attendance> {
  const { session, transport, startedAt } = visit
  let watchedWorkspace = session.workspace
  let stopWatching = watchForChanges(session)
  // Whatever changed before the watch began.
  await session.catalogue.reload()

  const status = (): Omit<GatewayView, 'id'> => {
    const { agent, workspace } = session
    const { problem } = session.catalogue
    const { client } = visit
    return {
      pid: process.pid,
      transport,
      agent,
      client,
      workspace,
      startedAt,
      problem,
      servers: session.states(),
    }
  }
  const obey = async ({ server }: Order): Promise<void> => {
    if (server) return controlServer(session, server)
    await visit.drain(RESTART_GRACE_MS)
    await restartAll(session)
  }
  const presence = await orReport(() => announce(session.home, status, obey))
  session.onStatusChange = () => {
    presence?.statusChanged()
    if (watchedWorkspace === session.workspace) return
    watchedWorkspace = session.workspace
    stopWatching()
    stopWatching = watchForChanges(session)
  }
  session.onStatusChange()
  session.onCall = (tool) => session.agent && presence?.called(session.agent, tool)

  const greet = (): void => {
    presence?.statusChanged()
    void session.emit({ name: 'command:new' })
  }
  void session.emit({ name: 'gateway:startup' })
  if (visit.client !== undefined) greet()
  return {
    greet,
    close() {
      session.onStatusChange = undefined
      stopWatching()
      presence?.close()
    },
  }
}
