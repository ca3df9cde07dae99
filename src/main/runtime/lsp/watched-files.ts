import { relative } from 'node:path'
import { pathToFileURL } from 'node:url'
import picomatch from 'picomatch'
import type { DidChangeWatchedFilesRegistrationOptions, FileEvent } from 'vscode-languageserver-protocol'
import type { ServerState } from './server-messages'
import { watchTree, type FileChange } from './watch-tree'

export const WATCHED_FILES = 'workspace/didChangeWatchedFiles'

const CHANGE_TYPES = { created: 1, changed: 2, deleted: 3 } as const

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

  get isEmpty(): boolean {
    return this.changes.size === 0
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
