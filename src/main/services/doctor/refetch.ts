import { existsSync } from 'node:fs'
import { relative } from 'node:path'
import type { Task } from '../../../shared/views/common'
import { attempt, PlugboardError, type Outcome } from '../../base'
import { recogniseSource } from '../../sources'
import {
  readRecords,
  recoveredFolder,
  rootOf,
  withStaging,
  type Home,
  type InstallRecord,
  type Source,
} from '../../store'
import type { Candidate, Wanted } from '../install/candidate'
import { Catalogues } from '../install/catalogues'
import { commitCandidates } from '../install/commit'
import { stage } from '../install/stage'
import type { Mended } from './check'

export interface Lost {
  id: string
  /** Absent where only the config knows of the plugin. */
  record?: InstallRecord
  /** What is wrong with the files that are there, if any are. */
  damage?: 'files' | 'receipt'
}

type Route = (lost: Lost) => Wanted | undefined | Promise<Wanted | undefined>

/** Brings each plugin back by the first route that works. None gains an approval that it did not have. */
export async function refetch(home: Home, lost: Lost[], task: Task): Promise<Mended[]> {
  const lookUp = new Catalogues(home, readRecords(home), task)
  const routes: Route[] = [
    ({ record, damage }) =>
      record && damage === 'receipt'
        ? exactly(record, { kind: 'folder', path: rootOf(home, record) })
        : undefined,
    ({ record }) => record && exactly(record, sourceOfVersion(record)),
    (one) => whateverIsThere(one, lookUp),
  ]

  return withStaging(home, async (folder) => {
    const outcomes = new Map<Lost, Outcome<Candidate>>()
    for (const route of routes) {
      const pending: [Lost, Wanted][] = []
      for (const one of lost.filter((each) => !('value' in (outcomes.get(each) ?? {})))) {
        const wanted = await attempt(() => route(one))
        if ('error' in wanted) outcomes.set(one, wanted)
        else if (wanted.value) pending.push([one, wanted.value])
      }
      const staged = await stage(
        pending.map(([, wanted]) => wanted),
        folder,
        task,
      )
      pending.forEach(([one], index) => outcomes.set(one, staged[index]!))
    }

    const candidates = [...outcomes.values()].flatMap((outcome) => ('value' in outcome ? outcome.value : []))
    const commit = await attempt(() =>
      commitCandidates(home, candidates, { repair: true }, { approved: false }),
    )
    return lost.map((one) => {
      const outcome = outcomes.get(one)!
      if ('error' in outcome) return outcome
      return 'error' in commit ? commit : { value: remark(home, one, outcome.value) }
    })
  })
}

function exactly({ id, origin, current }: InstallRecord, from: Source): Wanted {
  return { id, origin, from, commit: current.commit, expectedHash: current.contentHash }
}

/** The source, held to the installed commit where there is one. */
function sourceOfVersion({ origin: { source, marketplace }, current: { commit } }: InstallRecord): Source {
  if (source.kind === 'git') return { ...source, sha: commit }
  const repository = marketplace && recogniseSource(marketplace.source)
  if (source.kind !== 'folder' || !source.within || !commit || repository?.kind !== 'git') return source
  return { ...repository, sha: commit, path: relative(source.within, source.path) || undefined }
}

/** Only a plugin with nothing left and no pin may come back as another version. */
async function whateverIsThere({ id, record, damage }: Lost, lookUp: Catalogues): Promise<Wanted> {
  if (record) {
    const expectedHash = record.pinned || damage ? record.current.contentHash : undefined
    return { ...(await lookUp.latest(record)), expectedHash }
  }
  const [name = '', marketplace = ''] = id.split('@')
  if (lookUp.knows(marketplace)) return { ...(await lookUp.entry(marketplace, name)), id }
  throw new PlugboardError('unknown-marketplace', `Its marketplace "${marketplace}" is not added.`, {
    hint: 'Add it with `plugboard plugins marketplace add SOURCE`, then repair again.',
  })
}

function remark(home: Home, { record, damage }: Lost, { version }: Candidate): string | undefined {
  if (!record) return 'Whatever it runs is held back until you approve it.'
  if (record.current.key !== version.key)
    return 'The installed version is no longer to be had, so this is what its origin holds now.'
  return damage === 'files' && existsSync(recoveredFolder(home, record.id))
    ? `The edited files are kept in ${recoveredFolder(home, record.id)}`
    : undefined
}
