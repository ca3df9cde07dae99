import { randomUUID } from 'node:crypto'
import { join } from 'node:path'
import type { Task } from '../../../shared/views/common'
import { attempt, PlugboardError, sha256, valueOf, type Outcome } from '../../base'
import { pluginId, readBundle, type Bundle } from '../../bundles'
import {
  copyTree,
  fetchSources,
  fingerprintTree,
  listTree,
  repositoryOf,
  type Fetched,
  type SourceTree,
} from '../../sources'
import { hasHash, localHashOf, stateFolderOf, type Fingerprints, type Origin } from '../../store'
import { describeOrigin } from '../plugins/origin'
import type { Candidate, Wanted } from './candidate'

const KEY_LENGTH = 16

/** Past either of these, a folder is read before it is copied too, so that one that is no plugin is refused at once. */
const LARGE = { entries: 2000, bytes: 32 * 1024 * 1024 }

/** A plugin that is asked for, and its files. */
export interface Arrival {
  wanted: Wanted
  fetched: Fetched
  /** The staging folder that it was fetched for. */
  scratch: string
}

/** Fetches each plugin, copies it into `scratch` and reads the copy: what is reviewed is what gets installed. */
export function stage(wanted: Wanted[], scratch: string, task: Task): Promise<Outcome<Candidate>[]> {
  return fetchEach(wanted, scratch, task, (arrival) => stageOne(arrival, task))
}

/** Fetches the plugins together, and hands them to `take` one by one. */
export async function fetchEach<T>(
  all: Wanted[],
  scratch: string,
  task: Task,
  take: (arrival: Arrival, index: number) => Promise<T>,
): Promise<Outcome<T>[]> {
  const sources = all.map(({ from, origin }) => from ?? origin.source)
  const fetched = await fetchSources(sources, scratch, task)
  const outcomes: Outcome<T>[] = []
  for (const [index, wanted] of all.entries()) {
    task.onProgress?.({ message: `Reading ${subjectOf(wanted)}`, done: index, total: all.length })
    outcomes.push(
      await attempt(() => take(arrivalOf(wanted, filesOf(wanted, fetched[index]!), scratch), index)),
    )
    task.signal?.throwIfAborted()
  }
  return outcomes
}

/** The record names the branch and folder that a web page's address turned out to mean. */
function arrivalOf(wanted: Wanted, fetched: Fetched, scratch: string): Arrival {
  const source = (!wanted.from && fetched.resolved) || wanted.origin.source
  return { wanted: { ...wanted, origin: { ...wanted.origin, source } }, fetched, scratch }
}

/** A failure names the plugin, since its URL alone may not say which of several it is. */
function filesOf({ id }: Wanted, outcome: Outcome<Fetched>): Fetched {
  if (!id || !('error' in outcome) || !(outcome.error instanceof PlugboardError)) return valueOf(outcome)
  const { code, message, hint } = outcome.error
  throw new PlugboardError(code, message.includes(id) ? message : `${id}: ${message}`, {
    hint,
    cause: outcome.error,
  })
}

export async function stageOne(arrival: Arrival, task: Task): Promise<Candidate> {
  const { wanted, fetched, scratch } = arrival
  const { origin, dependencyOf, as } = wanted
  const { root, files, contentHash, bytes, diagnostics } =
    origin.source.kind === 'link'
      ? { root: fetched.folder, files: [], contentHash: sha256(fetched.folder), bytes: 0, diagnostics: [] }
      : await copy(arrival, join(scratch, randomUUID()), task)

  const bundle = read(arrival, root)
  bundle.diagnostics.push(...diagnostics)
  const commit = fetched.commit ?? wanted.commit
  const version = { key: keyOf(contentHash, origin), contentHash, commit, version: bundle.version }
  const id = wanted.id ?? pluginId(bundle.name)
  const identity = as ? { id: as, origin: { ...origin, instanceOf: id } } : { id, origin }
  return { ...identity, bundle, version, root, files, bytes, dependencyOf }
}

/** The hash that a staged copy would have. */
export async function hashInPlace(arrival: Arrival, task: Task): Promise<string> {
  const files = await fingerprintTree(treeOf(arrival).entries, task.signal)
  return localHashOf(files)
}

export function readInPlace(arrival: Arrival): Bundle {
  const { folder, within = repositoryOf(folder) } = arrival.fetched
  return read(arrival, folder, within)
}

/** The catalogue entry counts, since it can be the whole manifest. Where it points does not. */
export function keyOf(contentHash: string, { entry: { source, ...manifest } = {} }: Origin): string {
  return sha256(contentHash + JSON.stringify(manifest)).slice(0, KEY_LENGTH)
}

async function copy(
  arrival: Arrival,
  root: string,
  task: Task,
): Promise<SourceTree & { root: string; files: Fingerprints; contentHash: string }> {
  const { wanted } = arrival
  const tree = treeOf(arrival)
  if (tree.entries.length > LARGE.entries || tree.bytes > LARGE.bytes) readInPlace(arrival)
  const files = await copyTree(tree.entries, root, task.signal)
  const contentHash = localHashOf(files)
  if (wanted.expectedHash && !hasHash(files, wanted.expectedHash)) {
    const hint = 'Its source has changed since then. Install or update it to take what is there now.'
    const message = `The files of ${subjectOf(wanted)} are not the ones that were recorded.`
    throw new PlugboardError('hash-mismatch', message, { hint })
  }
  return { ...tree, root, files, contentHash }
}

function treeOf({ wanted, fetched: { folder, within }, scratch }: Arrival): SourceTree {
  return listTree(folder, { subject: subjectOf(wanted), within, stateFolder: stateFolderOf(scratch) })
}

function read({ wanted, fetched }: Arrival, root: string, within?: string): Bundle {
  try {
    return readBundle(root, { entry: wanted.origin.entry, fallbackName: fetched.name, within })
  } catch (error) {
    if (!(error instanceof PlugboardError)) throw error
    // The user knows the source, not the staging folder.
    const subject = subjectOf(wanted)
    const reword = (text: string): string => text.replaceAll(root, () => subject)
    const message = error.message.includes(root) ? reword(error.message) : `${subject}: ${error.message}`
    throw new PlugboardError(error.code, message, { hint: error.hint && reword(error.hint), cause: error })
  }
}

function subjectOf({ id, origin }: Wanted): string {
  return id ?? describeOrigin(origin)
}
