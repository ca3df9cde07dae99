import { existsSync, lstatSync, readdirSync, watch, type FSWatcher } from 'node:fs'
import { basename, dirname, join, relative, sep } from 'node:path'
import { pathToFileURL } from 'node:url'
import picomatch from 'picomatch'
import type { DidChangeWatchedFilesRegistrationOptions, FileEvent } from 'vscode-languageserver-protocol'
import type { ServerState } from './server-messages'

export const WATCHED_FILES = 'workspace/didChangeWatchedFiles'

const CHANGE_TYPES = { created: 1, changed: 2, deleted: 3 } as const
const IGNORED = new Set(['.git', '.hg', '.venv', 'venv', 'node_modules', '__pycache__', 'target'])
const MOST_FOLDERS = 10_000

type FileChange = 'created' | 'changed' | 'deleted'

export interface DiskChange {
  path: string
  change: FileChange
  at: number
}

/** Collects the workspace's changes between two questions. Most servers leave watching to their client. */
export class WatchedFiles {
  readonly stop: () => void
  private readonly changes = new Map<string, DiskChange>()

  constructor(root: string) {
    this.stop = watchTree(root, (path, change) => {
      // Writing a new file reports both, and the server must hear that it is new.
      if (change !== 'changed' || !this.changes.has(path))
        this.changes.set(path, { path, change, at: Date.now() })
    })
  }

  take(): DiskChange[] {
    const changes = [...this.changes.values()]
    this.changes.clear()
    return changes
  }
}

/** The changes that the server has asked to hear of. */
export function wantedEvents(
  changes: DiskChange[],
  root: string,
  { registrations }: ServerState,
): FileEvent[] {
  const patterns = [...registrations.values()]
    .filter(({ method }) => method === WATCHED_FILES)
    .flatMap(({ registerOptions }) => (registerOptions as DidChangeWatchedFilesRegistrationOptions).watchers)
    .map(({ globPattern }) => (typeof globPattern === 'string' ? globPattern : `**/${globPattern.pattern}`))
  const isWanted = picomatch(patterns, { dot: true, windows: process.platform === 'win32' })
  return changes
    .filter(({ path }) => isWanted(path) || isWanted(relative(root, path)))
    .map(({ path, change }) => ({ uri: pathToFileURL(path).href, type: CHANGE_TYPES[change] }))
}

/** Reports the files below `root` as they change, and returns what stops that. */
function watchTree(root: string, report: (path: string, change: FileChange) => void): () => void {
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
