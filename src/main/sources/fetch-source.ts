import { mkdtempSync, statSync } from 'node:fs'
import { basename, join } from 'node:path'
import type { Task } from '../../shared/views/common'
import { attempt, PlugboardError, valueOf, type Outcome } from '../base'
import { openScratch, stagingFolder, type Home, type Source, type SourceOf } from '../store'
import type { Fetched } from './model'
import { placeOf } from './place'

const AT_ONCE = 4

/** One source's files, to read until `dispose`. A folder is read where it is. */
export async function fetchSource(
  home: Home,
  source: Source,
  task: Task = {},
): Promise<Fetched & { dispose: () => void }> {
  if (isLocal(source)) return { ...localFolder(source), dispose: () => {} }
  const { folder, dispose } = openScratch(stagingFolder(home))
  try {
    const [outcome] = await fetchSources([source], folder, task)
    return { ...valueOf(outcome!), dispose }
  } catch (error) {
    dispose()
    throw error
  }
}

/** Fetches into `scratch`, a few at a time, and each repository, archive or package once. */
export async function fetchSources(
  sources: Source[],
  scratch: string,
  task: Task,
): Promise<Outcome<Fetched>[]> {
  const groups = new Map<string, Source[]>()
  for (const source of sources) {
    const key = source.kind === 'git' ? placeOf({ kind: 'git', url: source.url }) : JSON.stringify(source)
    groups.set(key, [...(groups.get(key) ?? []), source])
  }

  const outcomes = new Map<Source, Outcome<Fetched>>()
  const queue = groups.values()
  const work = async (): Promise<void> => {
    for (const group of queue) {
      if (task.signal?.aborted) return
      const fetched = await attempt(() => fetchGroup(group, scratch, task))
      group.forEach((source, index) =>
        outcomes.set(source, 'error' in fetched ? fetched : fetched.value[index]!),
      )
    }
  }
  await Promise.all(Array.from({ length: AT_ONCE }, work))
  task.signal?.throwIfAborted()
  return sources.map((source) => outcomes.get(source)!)
}

async function fetchGroup(group: Source[], scratch: string, task: Task): Promise<Outcome<Fetched>[]> {
  const source = group[0]!
  if (isLocal(source)) return group.map(() => ({ value: localFolder(source) }))
  const folder = mkdtempSync(join(scratch, 'fetch-'))
  if (source.kind === 'git')
    return (await import('./git/fetch-git')).fetchGit(group as SourceOf<'git'>[], folder, task)
  const value =
    source.kind === 'npm'
      ? await (await import('./npm')).fetchNpm(source, folder, task)
      : await (await import('./archive/fetch-archive')).fetchArchive(source, folder, task)
  return group.map(() => ({ value }))
}

function isLocal(source: Source): source is SourceOf<'folder' | 'link'> {
  return source.kind === 'folder' || source.kind === 'link'
}

function localFolder(source: SourceOf<'folder' | 'link'>): Fetched {
  const { path } = source
  if (!statSync(path).isDirectory()) throw new PlugboardError('not-found', `${path} is not a folder.`)
  return { folder: path, within: source.kind === 'folder' ? source.within : undefined, name: basename(path) }
}
