// Fetched marketplaces. A copy is kept only once it reads well, and is never changed afterwards.
import { existsSync, mkdirSync, readdirSync, realpathSync, rmSync, statSync, utimesSync } from 'node:fs'
import { join, relative } from 'node:path'
import type { Task } from '../../shared/views/common'
import { ifExists, LIMITS, renamePatiently, sha256 } from '../base'
import { download, fetchSource, type Fetched } from '../sources'
import { openScratch, stagingFolder, withFileLock, type Home } from '../store'
import { addedNames, readAdded, writeAdded, type Added, type Copy } from './added'
import { identityOf, mayBeCatalogue, type Address } from './address'
import { copiesFolder, LONE_CATALOGUE, readFetched } from './read-address'

/** How long a copy that no record names is kept for whoever may still be reading it. */
const GRACE_MS = 60 * 60 * 1000

type Files = Omit<Fetched, 'name'> & { dispose: () => void }

export async function fetchCopy(home: Home, address: Address, task?: Task): Promise<Copy> {
  const asCatalogue = async (): Promise<Copy> =>
    keep(home, address, await downloadCatalogue(home, address.text, task))
  if (address.kind !== 'fetched') return asCatalogue()
  let files: Files
  try {
    files = await fetchSource(home, address.source, task)
  } catch (error) {
    if (!mayBeCatalogue(address) || task?.signal?.aborted) throw error
    return asCatalogue().catch(() => {
      throw error
    })
  }
  return keep(home, address, files)
}

async function keep(home: Home, address: Address, files: Files): Promise<Copy> {
  try {
    const { folder, within = folder, commit } = files
    const path = relative(realpathSync(within), realpathSync(folder))
    readFetched(address, within, path)
    const key = sha256(identityOf(address) + (commit ?? Math.random())).slice(0, 16)
    await withCopiesLock(home, () => {
      const kept = join(copiesFolder(home), key)
      mkdirSync(copiesFolder(home), { recursive: true })
      if (existsSync(kept) && !readsWell(address, kept, path)) discard(kept)
      if (!existsSync(kept)) renamePatiently(within, kept)
      touch(home, key)
      sweep(home)
    })
    return { key, path, commit, fetchedAt: new Date().toISOString() }
  } finally {
    files.dispose()
  }
}

/** Changes a marketplace's record as it is now; `undefined` forgets it, and its copy goes at once. */
export function changeAdded(
  home: Home,
  name: string,
  change: (added?: Added) => Added | undefined,
): Promise<void> {
  return withCopiesLock(home, () => {
    const before = readAdded(home, name)
    const after = change(before)
    writeAdded(home, name, after)
    if (before?.copy) touch(home, before.copy.key, after ? new Date() : new Date(0))
    sweep(home)
  })
}

async function downloadCatalogue(home: Home, url: string, task?: Task): Promise<Files> {
  const { folder: scratch, dispose } = openScratch(stagingFolder(home))
  try {
    const folder = join(scratch, 'files')
    mkdirSync(folder)
    await download(url, join(folder, LONE_CATALOGUE), LIMITS.catalogueBytes, task)
    return { folder: join(folder, LONE_CATALOGUE), within: folder, dispose }
  } catch (error) {
    dispose()
    throw error
  }
}

function withCopiesLock(home: Home, work: () => void): Promise<void> {
  return withFileLock(join(home.dir, 'marketplaces.lock'), work)
}

function touch(home: Home, key: string, time = new Date()): void {
  ifExists(() => utimesSync(join(copiesFolder(home), key), time, time))
}

function sweep(home: Home): void {
  const inUse = new Set(addedNames(home).map((name) => readAdded(home, name)?.copy?.key))
  for (const key of ifExists(() => readdirSync(copiesFolder(home))) ?? []) {
    const copy = join(copiesFolder(home), key)
    if (!inUse.has(key) && Date.now() - statSync(copy).mtimeMs > GRACE_MS) discard(copy)
  }
}

/** Renames first, so that a kill never leaves half a copy under a name that a fetch would trust. */
function discard(copy: string): void {
  const doomed = `${copy}.${process.pid}`
  renamePatiently(copy, doomed)
  rmSync(doomed, { recursive: true, force: true })
}

function readsWell(address: Address, copy: string, path: string): boolean {
  try {
    readFetched(address, copy, path)
    return true
  } catch {
    return false
  }
}
