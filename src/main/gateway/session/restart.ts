import { within } from '../../base'
import type { Server } from '../exposed-tools'
import type { Order } from '../presence/files'
import type { AgentSession } from './session'

/** Whoever gave the order sees a slower start in the server's state. */
const START_PATIENCE_MS = 10_000

export async function restartAll(session: AgentSession): Promise<void> {
  const { pool, listings } = session
  await session.emit({ name: 'gateway:pre-restart' })
  const before = new Map(pool.states().map(({ id, phase }) => [id, phase]))
  await session.stopServers()
  listings.keepAttemptsFor([])
  await session.catalogue.reload()

  const { reachable, scope } = await session.catalogue.current()
  const linked = new Set(
    scope.setup.plugins.flatMap(({ id, record }) => (record.origin.source.kind === 'link' ? id : [])),
  )
  // A linked plugin changes with no new version, so its cached list may be stale.
  const mayDiffer = ({ id, plugin }: Server): boolean => before.has(id) || linked.has(plugin?.id ?? '')
  const servers = reachable.map(({ server }) => server)
  const running = servers.filter(({ id }) => before.get(id) === 'running')
  // A call that came meanwhile has started its server afresh already.
  const started = new Set(pool.states().flatMap(({ id, phase }) => (phase === 'stopped' ? [] : id)))
  const starts = running.flatMap((server) => (started.has(server.id) ? [] : pool.restart(server)))
  await within(
    START_PATIENCE_MS,
    Promise.all([
      ...starts,
      listings.askAll(servers.filter((server) => mayDiffer(server) && !running.includes(server))),
    ]),
  )
  void session.emit({ name: 'gateway:startup' })
}

export async function controlServer(
  session: AgentSession,
  { id, action }: NonNullable<Order['server']>,
): Promise<void> {
  await within(
    START_PATIENCE_MS,
    Promise.all(session.providers.flatMap((provider) => provider.control?.(id, action) ?? [])),
  )
  if (action === 'stop') return session.pool.stop(id)
  const named = (await session.catalogue.current()).reachable.find(({ server }) => server.id === id)
  if (named) await within(START_PATIENCE_MS, session.pool.restart(named.server))
}
