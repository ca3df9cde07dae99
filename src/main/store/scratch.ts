import { existsSync, mkdirSync, readdirSync, rmSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { ifExists } from '../base'
import type { Home } from './home'
import { tryFileLock } from './lock'

// A scratch folder belongs to whoever holds the lock file beside it, so a dead owner's is known at once.

const LOCK = '.lock'

interface Scratch {
  folder: string
  dispose: () => void
}

/** Inside the state folder, so that what is staged can be renamed into the store. */
export function stagingFolder(home: Home): string {
  return join(home.dir, 'staging')
}

/** The state folder that a scratch folder lies in. */
export function stateFolderOf(scratch: string): string {
  return dirname(dirname(scratch))
}

export function openScratch(parent: string): Scratch {
  const folder = join(parent, `${process.pid}-${Math.random().toString(36).slice(2)}`)
  const release = tryFileLock(folder + LOCK)
  // A sweep can take the lock file between its making and its locking.
  if (!release || !existsSync(folder + LOCK)) {
    release?.()
    return openScratch(parent)
  }
  let held = true
  const dispose = (): void => {
    if (!held) return
    held = false
    removeScratch(folder, release)
  }
  try {
    mkdirSync(folder)
  } catch (error) {
    dispose()
    throw error
  }
  return { folder, dispose }
}

/** Runs `work` with a staging folder that is gone afterwards. */
export async function withStaging<T>(home: Home, work: (scratch: string) => Promise<T>): Promise<T> {
  const { folder, dispose } = openScratch(stagingFolder(home))
  try {
    return await work(folder)
  } finally {
    dispose()
  }
}

/** Sorts the scratch folders by whether their owner lives, and with `sweep` deletes the abandoned ones. */
export function surveyScratch(
  parent: string,
  { sweep }: { sweep: boolean },
): { live: string[]; abandoned: string[] } {
  const names = (ifExists(() => readdirSync(parent)) ?? []).map((name) => name.replace(/\.lock$/, ''))
  const live: string[] = []
  const abandoned: string[] = []
  for (const name of new Set(names)) {
    const folder = join(parent, name)
    const release = tryFileLock(folder + LOCK)
    if (!release) live.push(folder)
    else if (existsSync(folder) && !sweep) {
      abandoned.push(folder)
      release()
    } else removeScratch(folder, release)
  }
  return { live, abandoned }
}

function removeScratch(folder: string, release: () => void): void {
  try {
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 })
    rmSync(folder + LOCK, { force: true })
  } catch {
    // What cannot go now is abandoned, and the next sweep tries again.
  } finally {
    release()
  }
}
