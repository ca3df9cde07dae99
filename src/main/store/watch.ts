import { watch, type FSWatcher } from 'node:fs'
import { basename, dirname } from 'node:path'
import { ifExists } from '../base'

const SETTLE_MS = 25

/**
 * Calls `onChange` shortly after files in these folders change; they need not exist yet. Folders are
 * watched rather than files, because a rename detaches a file's watch. Returns what stops it.
 */
export function watchFolders(folders: string[], onChange: () => void): () => void {
  let timer: NodeJS.Timeout | undefined
  let watchers: FSWatcher[] = []

  const notice = (): void => {
    timer ??= setTimeout(() => {
      timer = undefined
      // A folder may have come or gone.
      rewatch()
      onChange()
    }, SETTLE_MS).unref()
  }
  const rewatch = (): void => {
    const previous = watchers
    watchers = folders.map((folder) => watchOrAwait(folder, notice))
    for (const watcher of previous) watcher.close()
  }

  rewatch()
  return () => {
    clearTimeout(timer)
    for (const watcher of watchers) watcher.close()
  }
}

/** Watches the folder. Where it does not exist, watches its nearest parent for the child named `awaited`. */
function watchOrAwait(folder: string, notice: () => void, awaited?: string): FSWatcher {
  const watcher = ifExists(() =>
    watch(folder, { persistent: false }, (_, name) => {
      if (awaited ? name === awaited : !/\.(tmp|lock)$/.test(name ?? '')) notice()
    }),
  )
  return watcher?.on('error', notice) ?? watchOrAwait(dirname(folder), notice, basename(folder))
}
