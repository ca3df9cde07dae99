import { dirname, resolve } from 'node:path'
import type { Task } from '../../../shared/views/common'
import type { InstallDecision, Review } from '../../../shared/views/review'
import type { Difference, SyncPlan, SyncRequest, SyncResult } from '../../../shared/views/team'
import { own, PlugboardError } from '../../base'
import type { Setup } from '../../settings'
import { awaitsApproval, editConfig, type Home } from '../../store'
import { restartGateways } from '../gateway/control'
import { approvePlugin, reviewInstalled } from '../install/approve'
import type { Wanted } from '../install/candidate'
import { prepareOrigins } from '../install/prepare'
import { isSameOrigin } from '../install/replacement'
import { holdsContent } from '../install/same-version'
import { uninstallPlugins } from '../install/uninstall'
import { viewPlugins } from '../plugins/view'
import { compare, setupFor } from './check'
import { takeNames } from './names'
import { originsOf } from './origins'
import { policyChanges } from './policy'
import { switchEdits } from './switches'
import { readTeamFile, type TeamFile, type TeamPlugin } from './team-file'

/** Call `commit` or `discard`, once. */
export interface PreparedSync {
  plan: SyncPlan
  reviews: Review[]
  commit: (decision: InstallDecision, task?: Task) => Promise<SyncResult>
  discard: () => void
}

/** Fetches and checks everything that differs. Where one hash differs, this throws and nothing has changed. */
export async function prepareSync(home: Home, request: SyncRequest, task: Task = {}): Promise<PreparedSync> {
  const file = resolve(request.file)
  const team = readTeamFile(file)
  const setup = setupFor(home, request)
  const plan = compare(setup, team, request)
  const subjects = (...kinds: Difference['kind'][]): string[] =>
    plan.differences.filter(({ kind }) => kinds.includes(kind)).map(({ subject }) => subject)

  const wanted = subjects('install', 'replace').map((id) => [id, team.plugins[id]!] as [string, TeamPlugin])
  const origins = await originsOf(home, wanted, dirname(file), task)
  const waiting = await reviewWaiting(setup, team, subjects('replace'))
  const prepared = await prepareOrigins(home, origins, task, { force: true })

  const commit = async (decision: InstallDecision, commitTask = task): Promise<SyncResult> => {
    try {
      if (!decision.approved) refuseTakeovers(setup, origins)
      // Names, switches and rules go in first, so that no tool is served before the rule that denies it.
      const names = await takeNames(setup, team, request, decision.approved)
      await editConfig(home, (config) => [
        ...[...new Set(subjects('install', 'replace', 'switch'))].flatMap((id) =>
          switchEdits({ ...setup, config }, team, id),
        ),
        ...policyChanges(config, names.team, setup.project).flatMap(({ edit, withoutYes }) =>
          decision.approved ? [edit] : withoutYes ? [withoutYes] : [],
        ),
      ])
      const installed = await prepared.commit(decision, commitTask)
      for (const { plugin } of decision.approved ? waiting : []) {
        installed.push(await approvePlugin(home, plugin.id, plugin.root))
      }
      if (subjects('remove').length > 0) await uninstallPlugins(home, subjects('remove'), { undoable: false })
      if (names.renames) await restartGateways(home)
      const { inSync, differences: held } = compare(setupFor(home, request), team, request)
      const ids = installed.map(({ id }) => id)
      const views = setup.project ? await viewPlugins(home, ids, setup.project) : installed
      return { ...plan, inSync, installed: views, held }
    } finally {
      prepared.discard()
    }
  }
  return { plan, reviews: [...prepared.reviews, ...waiting], commit, discard: prepared.discard }
}

/** The file's plugins that an earlier sync installed with no yes. */
async function reviewWaiting(
  { home, plugins }: Setup,
  team: TeamFile,
  replaced: string[],
): Promise<Review[]> {
  const waiting = plugins.filter(
    ({ id, record, summary }) =>
      awaitsApproval(record.current.approved, summary.effects) &&
      own(team.plugins, id) &&
      !replaced.includes(id),
  )
  const reviews = await Promise.all(waiting.map(({ id }) => reviewInstalled(home, id)))
  return reviews.filter(({ needsApproval }) => needsApproval)
}

/** A namesake from another origin, a pinned version, or one that other projects use, gives way only to a yes. */
function refuseTakeovers({ home, plugins, project }: Setup, origins: Wanted[]): void {
  const wanted = new Map(origins.map((one) => [one.id, one]))
  for (const { id, record, enabledEverywhere } of plugins) {
    const { origin, expectedHash } = wanted.get(id) ?? {}
    if (!origin || (isSameOrigin(record.origin, origin) && holdsContent(home, record, expectedHash))) continue
    const why =
      (record.pinned && 'is pinned') ||
      (!isSameOrigin(record.origin, origin) && 'is installed from another origin') ||
      (project && enabledEverywhere && 'is on in other projects too')
    if (!why) continue
    throw new PlugboardError('needs-yes', `${id} ${why}, and the file would replace it.`, {
      hint: 'Add --yes to let it.',
    })
  }
}
