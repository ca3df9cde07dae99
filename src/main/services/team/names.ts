import type { Difference, SyncRequest } from '../../../shared/views/team'
import { own } from '../../base'
import { followNames, policiesIn, previewNames } from '../../gateway'
import type { Setup } from '../../settings'
import { editLockedConfig, withStoreLock, type ConfigEdit } from '../../store'
import { adoptNames, readNames, tableOf, writeNames, type NameTable, type SavedNames } from '../../tool-names'
import type { TeamFile } from './team-file'

interface NamePlan {
  before: NameTable
  after: NameTable
  /** Whether a name that was given here goes. */
  renames: boolean
  /** The file, with rules that mean here the tools that they meant where it was written. */
  team: TeamFile
}

export function nameDifferences(ours: NameTable, theirs: SavedNames): Difference[] {
  return Object.entries(theirs.prefixes).flatMap(([subject, prefix]): Difference | [] => {
    const ourPrefix = ours.prefixes.get(subject)
    const names = Object.entries(own(theirs.tools, prefix) ?? {})
    if (ourPrefix === prefix && names.every(([tool, name]) => ours.tools.get(prefix)?.get(tool) === name))
      return []
    const now = ourPrefix && ourPrefix !== prefix ? ` instead of ${ourPrefix}__…` : ''
    return { kind: 'names', subject, change: `name its tools ${prefix}__…${now}` }
  })
}

/** The names that a sync leaves. Only a yes takes one away, and never for a single project's sake. */
export function planNames(setup: Setup, team: TeamFile, request: SyncRequest, approved: boolean): NamePlan {
  const before = readNames(setup.home)
  previewNames(setup, before)
  const [after, theirs] = [structuredClone(before), tableOf(team.toolNames)]
  const renames = approved && !setup.project && releaseNames(after, setup, team.toolNames, request)
  adoptNames(after, theirs)
  const agents = Object.entries(team.agents).map(
    ([id, { tools }]) => [id, { tools: followNames(tools, theirs, after) }] as const,
  )
  const tools = followNames(team.tools, theirs, after)
  return { before, after, renames, team: { ...team, tools, agents: Object.fromEntries(agents) } }
}

/** Carries that plan out. The user's own rules follow the tools that it renames. */
export function takeNames(
  setup: Setup,
  team: TeamFile,
  request: SyncRequest,
  approved: boolean,
): Promise<NamePlan> {
  return withStoreLock(setup.home, (lock) => {
    const plan = planNames(setup, team, request, approved)
    if (plan.renames)
      editLockedConfig(lock, (config) =>
        policiesIn(config).flatMap(([path, policy]) => {
          const followed = followNames(policy, plan.before, plan.after)
          return (['allow', 'deny'] as const)
            .filter((key) => String(followed[key]) !== String(policy[key]))
            .map((key): ConfigEdit => [[...path, key], followed[key]])
        }),
      )
    writeNames(lock, plan.after)
    return plan
  })
}

/** Forgets the names that stand in the way of the file's. A server that the file does not list keeps its own. */
function releaseNames(
  table: NameTable,
  { mcpServers }: Setup,
  theirs: SavedNames,
  { prune }: SyncRequest,
): boolean {
  const staying = new Set(
    mcpServers.flatMap(({ id, standsFor, owners }) => {
      const isListed = [id, ...standsFor].some((each) => own(theirs.prefixes, each))
      return isListed || (prune && owners.length > 0) ? [] : id
    }),
  )
  const holdersOf = (prefix: string): string[] =>
    [...table.prefixes].filter(([, held]) => held.toLowerCase() === prefix.toLowerCase()).map(([id]) => id)
  let released = false
  for (const { subject } of nameDifferences(table, theirs)) {
    const wanted = theirs.prefixes[subject]!
    const holders = holdersOf(wanted)
    if (holders.some((id) => staying.has(id))) continue
    for (const id of [subject, ...holders]) released = table.prefixes.delete(id) || released
    table.tools.delete(wanted)
  }
  return released
}
