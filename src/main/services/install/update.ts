import type { Task } from '../../../shared/views/common'
import type { UpdateCheck } from '../../../shared/views/versions'
import { attempt, describeError } from '../../base'
import { placeOf } from '../../sources'
import { idFinder, readRecords, withStaging, type Home, type InstallRecord } from '../../store'
import type { Detail } from '../plugins/view'
import type { Candidate, Wanted } from './candidate'
import { Catalogues } from './catalogues'
import { dependenciesOf, versionsWith } from './dependencies'
import { noteChecks } from './known-updates'
import { prepare, type PreparedInstall } from './plan'
import { holdsVersion } from './same-version'
import { fetchEach, hashInPlace, readInPlace, stageOne, type Arrival } from './stage'

interface PreparedUpdate extends PreparedInstall {
  /** One for each plugin that was asked about. `reviews` has those that are `available`. */
  checks: UpdateCheck[]
}

/** Fetches the origins of these plugins, or of all, and says which have changed. Copies and installs nothing. */
export async function checkUpdates(home: Home, ids?: string[], task: Task = {}): Promise<UpdateCheck[]> {
  const records = readRecords(home)
  const lookUp = new Catalogues(home, records, task, { fresh: true })
  const checks = await withStaging(home, (scratch) =>
    compare(chosen(records, ids), scratch, lookUp, task, readInPlace),
  )
  noteChecks(home, records, checks)
  return checks
}

/** Stages and reviews the updates of these plugins, or of all. One origin that fails does not stop the rest. */
export async function prepareUpdate(
  home: Home,
  ids?: string[],
  task: Task = {},
  detail: Detail = {},
): Promise<PreparedUpdate> {
  let checks: UpdateCheck[] = []
  const prepared = await prepare(
    home,
    { ...detail, onlyInstalled: true },
    task,
    async ({ scratch, installed }) => {
      const records = [...installed.values()]
      const lookUp = new Catalogues(home, records, task, { fresh: true })
      const changed: Candidate[] = []
      checks = await compare(chosen(records, ids), scratch, lookUp, task, async (arrival) => {
        changed.push(await stageOne(arrival, task))
        return changed.at(-1)!.version
      })

      noteChecks(home, records, checks)

      const versions = versionsWith(records, changed)
      const candidates: Candidate[] = []
      for (const candidate of changed) {
        const needed = await attempt(() => dependenciesOf([candidate], versions, scratch, lookUp, task))
        if ('value' in needed) candidates.push(candidate, ...needed.value)
        else
          checks = checks.map((check) => (check.id === candidate.id ? failed(check.id, needed.error) : check))
      }
      return candidates
    },
  )
  return { ...prepared, checks }
}

function chosen(records: InstallRecord[], ids?: string[]): InstallRecord[] {
  return ids ? [...new Set(ids.map(idFinder(records)))] : records
}

/** Sets each plugin against what its origin holds now. `read` is given those that differ. */
async function compare(
  records: InstallRecord[],
  scratch: string,
  lookUp: Catalogues,
  task: Task,
  read: (arrival: Arrival) => { version?: string } | Promise<{ version?: string }>,
): Promise<UpdateCheck[]> {
  const checks = new Map<string, UpdateCheck>()
  const pending: { record: InstallRecord; wanted: Wanted }[] = []
  for (const record of records) {
    const { id, pinned, origin, current } = record
    const state = origin.source.kind === 'link' ? 'linked' : pinned ? 'pinned' : 'current'
    checks.set(id, { id, state, version: current.version, commit: current.commit })
    if (state !== 'current') continue
    const latest = await attempt(() => lookUp.latest(record))
    task.signal?.throwIfAborted()
    if ('error' in latest) checks.set(id, failed(id, latest.error))
    else if (!hasNotMoved(latest.value, record)) pending.push({ record, wanted: latest.value })
  }

  const wanted = pending.map((one) => one.wanted)
  const outcomes = await fetchEach(wanted, scratch, task, async (arrival, index) => {
    const { record } = pending[index]!
    const { id } = record
    if (holdsVersion(record, await hashInPlace(arrival, task), arrival.wanted.origin)) return
    const commit = arrival.fetched.commit ?? arrival.wanted.commit
    checks.set(id, { id, state: 'available', version: (await read(arrival)).version, commit })
  })
  outcomes.forEach((outcome, index) => {
    const { id } = pending[index]!.record
    if ('error' in outcome) checks.set(id, failed(id, outcome.error))
  })
  return [...checks.values()]
}

/** An entry that still names the installed commit needs no fetch, and most entries name one. */
function hasNotMoved({ origin }: Wanted, record: InstallRecord): boolean {
  const { origin: installed, current } = record
  const { source } = origin
  return (
    source.kind === 'git' &&
    !!source.sha &&
    !!current.commit?.startsWith(source.sha.toLowerCase()) &&
    placeOf(source) === placeOf(installed.source) &&
    holdsVersion(record, current.contentHash, origin)
  )
}

function failed(id: string, error: unknown): UpdateCheck {
  return { id, state: 'failed', error: describeError(error) }
}
