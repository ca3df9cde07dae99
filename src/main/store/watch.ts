import { watch, type FSWatcher } from 'node:fs'
import { basename, dirname } from 'node:path'
import { ifExists } from '../base'

const SETTLE_MS = 25

/**
 * Calls `onChange` shortly after files in these folders change; they need not exist yet. Folders are
 * watched rather than files, because a rename detaches a file's watch. Returns what stops it, and throws
 * where the system allows no more watches.
 */
export function watchFolders(folders: string[], onChange: () => void): () => void {
  let timer: NodeJS.Timeout | undefined
  let watchers: FSWatcher[] = []

  const notice = (): void => {
    timer ??= setTimeout(() => {
      timer = undefined
      try {
        // A folder may have come or gone.
        rewatch()
      } catch {
        // The system has a limit on watches. The earlier ones stay, and the next change tries again.
      }
      onChange()
    }, SETTLE_MS).unref()
  }
  const rewatch = (): void => {
    const previous = watchers
    const next: FSWatcher[] = []
    try {
      for (const folder of folders) next.push(watchOrAwait(folder, notice))
      watchers = next
    } finally {
      for (const watcher of watchers === next ? previous : next) watcher.close()
    }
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
