import { existsSync, lstatSync, readdirSync, watch, type FSWatcher } from 'node:fs'
import { basename, dirname, join, sep } from 'node:path'

const IGNORED = new Set(['.git', '.hg', '.venv', 'venv', 'node_modules', '__pycache__', 'target'])
const MOST_FOLDERS = 10_000

export type FileChange = 'created' | 'changed' | 'deleted'

/** Reports the files below `root` as they change, and returns what stops that. */
export function watchTree(root: string, report: (path: string, change: FileChange) => void): () => void {
  // On Linux, Node's recursive watch opens one watch for every file, those in node_modules too.
  const recursive = process.platform !== 'linux'
  // A folder that is moved is one event, and a server must hear of each file that went with it.
  const folders = new Map<string, { names: Set<string>; watcher?: FSWatcher }>()

  const onEvent = (folder: string, event: string, name: string | null): void => {
    if (!name || name.split(sep).some((step) => IGNORED.has(step))) return
    const path = join(folder, name)
    const exists = existsSync(path)
    if (event === 'rename') {
      forget(path)
      folders.get(dirname(path))?.names[exists ? 'add' : 'delete'](basename(path))
      add(path, true)
    }
    report(path, !exists ? 'deleted' : event === 'rename' ? 'created' : 'changed')
  }

  const add = (folder: string, isNew: boolean): void => {
    try {
      if (folders.size >= MOST_FOLDERS || !lstatSync(folder).isDirectory()) return
      const names = new Set<string>()
      folders.set(folder, { names, watcher: recursive && folder !== root ? undefined : watchFolder(folder) })
      for (const entry of readdirSync(folder, { withFileTypes: true })) {
        if (IGNORED.has(entry.name)) continue
        names.add(entry.name)
        // These were written before their folder was watched.
        if (isNew) report(join(folder, entry.name), 'created')
        if (entry.isDirectory()) add(join(folder, entry.name), isNew)
      }
    } catch {
      // It is gone or unreadable. Files that an agent asks about are still compared with the disk.
    }
  }

  const watchFolder = (folder: string): FSWatcher =>
    watch(folder, { recursive, persistent: false }, (event, name) => onEvent(folder, event, name)).on(
      'error',
      () => {},
    )

  const forget = (folder: string): void => {
    const { names = [], watcher } = folders.get(folder) ?? {}
    folders.delete(folder)
    watcher?.close()
    for (const name of names) {
      report(join(folder, name), 'deleted')
      forget(join(folder, name))
    }
  }

  add(root, false)
  return () => folders.forEach(({ watcher }) => watcher?.close())
}
