// The one place that sets the reconciler off. Each front end runs its commands through it.
import type { Refreshed } from '../../shared/views/agents'
import { attempt } from '../base'
import { hasLedger } from '../delivery'
import { choicesStamp, type Home } from '../store'

/** Runs `work`. If that changed the set-up, even half-way, the agents follow, and `tell` gets what is new. */
export async function followingChanges<T>(
  home: Home,
  work: () => T | Promise<T>,
  tell: (news: Refreshed) => void,
): Promise<T> {
  const before = choicesStamp(home)
  try {
    return await work()
  } finally {
    if (choicesStamp(home) !== before) tell(await catchUp(home))
  }
}

/** Never rejects: what it could not do is in the result. */
export async function catchUp(home: Home): Promise<Refreshed> {
  if (hasLedger(home)) return (await import('./agents/refresh')).newsOfRefresh(home)
  // With no agent to follow, it is enough that new servers get their prefixes in install order.
  const [{ nameServers }, { readSetup }] = await Promise.all([
    import('../gateway/exposed-tools'),
    import('../settings/read-setup'),
  ])
  await attempt(() => nameServers(readSetup(home)))
  return { setAside: [], diagnostics: [] }
}

/** For the app, which stays open: catches up once, and again after each edit of a linked plugin or new tool. */
export async function keepFollowing(home: Home, tell: (news: Refreshed) => void): Promise<void> {
  const { followUnannounced } = await import('../delivery/linked-edits')
  followUnannounced(home, async () => tell(await catchUp(home)))
  if (hasLedger(home)) tell(await catchUp(home))
}
