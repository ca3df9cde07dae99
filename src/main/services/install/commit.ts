import type { InstallDecision } from '../../../shared/views/review'
import { own, PlugboardError } from '../../base'
import { READER_VERSION, summarise } from '../../bundles'
import {
  bareName,
  changeStore,
  placeVersion,
  type ConfigEdit,
  type Home,
  type InstallRecord,
} from '../../store'
import { projectEdits } from '../projects'
import { allowedAutomation } from './automation'
import type { Candidate } from './candidate'
import { ownerFinder } from './owners'
import { predecessorOf, requireReplaceable } from './replacement'
import { succeed, type Succession } from './succession'

export interface Terms {
  /** Replaces a namesake from another origin, or a pinned version. */
  force?: boolean
  /** The root of the project where they are switched on. New ones stay off elsewhere. */
  project?: string
  /** For updates: a plugin that was removed in the meantime stays removed. */
  onlyInstalled?: boolean
  /** A repair leaves the config alone, and passes over a plugin that was removed in the meantime. */
  repair?: boolean
}

/** Throws where a candidate cannot go into a store with these records. */
export function requireRoom(
  candidates: Candidate[],
  records: Map<string, InstallRecord>,
  terms: Terms,
): void {
  for (const candidate of candidates) {
    const installed = records.get(candidate.id)
    if (candidate.origin.instanceOf && !terms.repair) requireFreeName(candidate, records, terms)
    if (installed && !terms.force) requireReplaceable(installed, candidate)
    if (!installed && terms.onlyInstalled && !candidate.dependencyOf) {
      throw new PlugboardError(
        'not-installed',
        `${candidate.id} was uninstalled while its update was fetched.`,
      )
    }
  }
}

/** Agents know a plugin by its bare name, so an instance cannot share that with any other. */
function requireFreeName(candidate: Candidate, records: Map<string, InstallRecord>, { force }: Terms): void {
  const { id } = candidate
  const installed = records.get(id)
  if (installed && (force || predecessorOf(candidate, installed))) return
  const holder = [...records.keys()].find((other) => bareName(other) === id)
  if (holder)
    throw new PlugboardError('name-in-use', `The name "${id}" is in use by the plugin ${holder}.`, {
      hint: 'Choose another name.',
    })
}

/** Installs all of the candidates or none, with one write of the index and one of the config. */
export function commitCandidates(
  home: Home,
  candidates: Candidate[],
  terms: Terms,
  decision: InstallDecision,
): Promise<void> {
  return changeStore(home, (store) => {
    const { lock, records, config } = store
    const byId = new Map(records.map((record) => [record.id, record]))
    // Checked again: the store may have changed while the user read the review.
    requireRoom(candidates, byId, terms)
    let lastOrder = records.at(-1)?.order ?? 0
    const edits: ConfigEdit[] = []
    const changes: Succession[] = []
    const ownershipOf = ownerFinder(home, terms)

    for (const candidate of candidates) {
      const { id, origin, bundle } = candidate
      const installed = byId.get(id)
      const entry = own(config.plugins?.entries, id)
      if (terms.repair && !installed && !entry) continue
      const { owner } = ownershipOf(candidate, installed)
      const record = {
        ...recordOf(candidate, installed, decision, installed?.order ?? ++lastOrder),
        owner: owner === id ? undefined : owner,
      }
      const receipt = {
        id,
        owner: record.owner,
        origin,
        version: record.current,
        reader: READER_VERSION,
        bundle,
      }
      const staged = origin.source.kind === 'link' ? undefined : candidate
      changes.push({ installed, next: record, place: () => placeVersion(lock, receipt, staged) })
      if (!terms.repair && entry?.enabled === undefined) {
        edits.push([
          ['plugins', 'entries', id, 'enabled'],
          record.summary.defaultEnabled && !(terms.project && !installed),
        ])
      }
    }
    if (terms.project)
      edits.push(
        ...projectEdits(
          config,
          terms.project,
          candidates.map(({ id }) => id),
          true,
        ),
      )
    succeed(store, changes, terms.project ? { edits } : { defaults: edits })
  })
}

function recordOf(
  candidate: Candidate,
  installed: InstallRecord | undefined,
  decision: InstallDecision,
  order: number,
): InstallRecord {
  const { id, origin, bundle, version } = candidate
  const same = installed?.current.key === version.key ? installed : undefined
  const predecessor = predecessorOf(candidate, installed)
  const summary = summarise(bundle)
  return {
    id,
    origin,
    order,
    pinned: predecessor?.pinned,
    current: {
      ...version,
      installedAt: same?.current.installedAt ?? new Date().toISOString(),
      approved: Object.values(summary.effects).filter(
        (effect) => decision.approved || predecessor?.current.approved.includes(effect),
      ),
    },
    previous: same ? same.previous : installed?.current,
    automation: allowedAutomation(bundle, predecessor?.automation, own(decision.automation, id)),
    // Without a config entry this decides, and no new version may switch a plugin on or off.
    summary: { ...summary, defaultEnabled: (installed?.summary ?? bundle).defaultEnabled },
  }
}
