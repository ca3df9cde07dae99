import { isDeepStrictEqual } from 'node:util'
import type { AgentId, Overlap } from '../../../shared/views/agents'
import { readInventory } from '../../agents/import/inventory'
import { overlapOf, readOurs } from '../../agents/import/overlap'
import { knownAgents } from '../../agents/registry'
import { thisMachine } from '../../agents/machine'
import { readSeenOverlaps, writeSeenOverlaps, type SeenOverlaps } from '../../agents/seen-overlaps'
import { settingsEdits, settingsOf } from '../../agents/settings'
import type { Config } from '../../store/config-schema'
import { editLockedConfig, type ConfigEdit } from '../../store/edit-config'
import type { Home } from '../../store/home'
import { withStoreLock } from '../../store/lock'

const LISTS = [
  ['plugins', 'withoutPlugins'],
  ['servers', 'withoutServers'],
] as const

const without = (ids: string[], others: string[] = []): string[] => ids.filter((id) => !others.includes(id))

/** The part of an overlap that reaches the agent twice. */
export function notWithheld(config: Config, agentId: string, { plugins, servers }: Overlap): Overlap {
  const { withoutPlugins, withoutServers } = settingsOf(config, agentId)
  return { plugins: without(plugins, withoutPlugins), servers: without(servers, withoutServers) }
}

/**
 * Withholds from each agent what it has newly got of its own, and serves again what it has given up.
 * An agent is followed once it has been named in `afresh`, which also withholds what the user let through.
 */
export async function withholdOverlaps(home: Home, afresh: AgentId[] = []): Promise<SeenOverlaps> {
  const known = readSeenOverlaps(home)
  const agents = knownAgents(thisMachine()).filter(
    ({ id, configFile }) => afresh.includes(id) || known[id]?.configFile === configFile,
  )
  const inventories = await Promise.all(
    agents.map(async (agent) => [agent, await readInventory(agent)] as const),
  )
  return withStoreLock(home, (lock) => {
    const ours = readOurs(home)
    const before = readSeenOverlaps(home)
    const seen = { ...before }
    const edits: ConfigEdit[] = []
    for (const [{ id, configFile }, inventory] of inventories) {
      // A file that is damaged, or half written, does not say that the agent has given anything up.
      if (inventory.diagnostics.length > 0 && before[id]) continue
      const overlap = overlapOf(ours, inventory)
      const withheld: Overlap = { plugins: [], servers: [] }
      for (const [kind, key] of LISTS) {
        const listed = settingsOf(ours.config, id)[key] ?? []
        const byUser = without(listed, before[id]?.withheld[kind])
        const servedByUser = afresh.includes(id) ? [] : without(before[id]?.overlap[kind] ?? [], listed)
        withheld[kind] = without(overlap[kind], [...byUser, ...servedByUser])
        const wanted = [...byUser, ...withheld[kind]].sort()
        if (!isDeepStrictEqual(wanted, listed.toSorted()))
          edits.push(...settingsEdits(id, { [key]: wanted.length > 0 ? wanted : null }))
      }
      seen[id] = { configFile, overlap, withheld }
    }
    editLockedConfig(lock, () => edits)
    if (!isDeepStrictEqual(seen, before)) writeSeenOverlaps(home, seen)
    return seen
  })
}
