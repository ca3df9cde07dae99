import type { Diagnostic } from '../../../shared/components'
import type { Task } from '../../../shared/views/common'
import type { PluginView } from '../../../shared/views/plugin'
import type { InstallDecision, Review } from '../../../shared/views/review'
import { PlugboardError } from '../../base'
import {
  noteAttemptedChange,
  openScratch,
  readConfig,
  readRecords,
  stagingFolder,
  type Home,
  type InstallRecord,
} from '../../store'
import { viewChanged, withFutureRoutes, type Detail } from '../plugins/view'
import type { Candidate } from './candidate'
import { carryPackages } from './carry-packages'
import { commitCandidates, requireRoom, type Terms } from './commit'
import { ownerFinder } from './owners'
import { reviewOf, withWarning } from './review'

/** Plugins that are staged and wait for a decision. Call `commit` or `discard`, once. */
export interface PreparedInstall {
  reviews: Review[]
  commit: (decision: InstallDecision, task?: Task) => Promise<PluginView[]>
  discard: () => void
}

interface Staging {
  scratch: string
  installed: Map<string, InstallRecord>
}

/** Gives `gather` a staging folder, reviews what it brings, and holds that until the decision. */
export async function prepare(
  home: Home,
  terms: Terms & Detail,
  task: Task,
  gather: (staging: Staging) => Promise<Candidate[]>,
): Promise<PreparedInstall> {
  // A config that cannot take the change should say so before the download.
  readConfig(home)
  const installed = new Map(readRecords(home).map((record) => [record.id, record]))
  const { folder, dispose } = openScratch(stagingFolder(home))
  try {
    const candidates = distinct(await gather({ scratch: folder, installed }))
    requireRoom(candidates, installed, terms)
    const reviews: Review[] = []
    const ownershipOf = ownerFinder(home)
    const warnings = new Map<string, Diagnostic>()
    for (const candidate of candidates) {
      const record = installed.get(candidate.id)
      if (record) carryPackages(home, candidate, record)
      const ownership = ownershipOf(candidate, record)
      if (ownership.warning) warnings.set(candidate.id, ownership.warning)
      reviews.push(await reviewOf(home, candidate, record, ownership))
    }
    if (!terms.withoutRoutes) await addRoutes(home, reviews, candidates)
    task.signal?.throwIfAborted()

    const commit = async (decision: InstallDecision, commitTask = task): Promise<PluginView[]> => {
      try {
        noteAttemptedChange()
        if (candidates.length === 0) return []
        if (decision.installDeps)
          await (await import('./install-deps')).installStagedDeps(home, candidates, folder, commitTask)
        await commitCandidates(home, candidates, terms, decision)
      } finally {
        dispose()
      }
      const plugins = await viewChanged(
        home,
        candidates.map(({ id }) => id),
        terms,
        terms.project,
      )
      return plugins.map((plugin) => withWarning(plugin, warnings.get(plugin.id)))
    }
    return { reviews, commit, discard: dispose }
  } catch (error) {
    dispose()
    throw error
  }
}

async function addRoutes(home: Home, reviews: Review[], candidates: Candidate[]): Promise<void> {
  const previews = reviews.map(({ plugin, automation }, at) => ({
    view: plugin,
    bundle: candidates[at]!.bundle,
    keepsAutomation: automation.state === 'on',
  }))
  for (const [at, plugin] of (await withFutureRoutes(home, previews)).entries()) reviews[at]!.plugin = plugin
  if (reviews.some(({ plugin, automation }) => plugin.agentNames && automation.items.length > 0)) {
    const switched = previews.map((preview) => ({ ...preview, keepsAutomation: !preview.keepsAutomation }))
    for (const [at, { components }] of (await withFutureRoutes(home, switched)).entries())
      if (reviews[at]!.automation.items.length > 0) reviews[at]!.componentsIfSwitched = components
  }
}

function distinct(candidates: Candidate[]): Candidate[] {
  const byId = new Map<string, Candidate>()
  for (const candidate of candidates) {
    const first = byId.get(candidate.id) ?? candidate
    if (first.version.key !== candidate.version.key) {
      throw new PlugboardError('namesake', `Two of these plugins are called "${candidate.id}".`, {
        hint: 'Install only one of them.',
      })
    }
    byId.set(candidate.id, first)
  }
  return [...byId.values()]
}
