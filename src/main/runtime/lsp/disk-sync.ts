import { setImmediate as nextTurn } from 'node:timers/promises'
import type { CatchUp } from './catch-up'
import type { Document } from './documents'
import type { Session } from './session'
import { wantedEvents, WATCHED_FILES, WatchedFiles, type DiskChange } from './watched-files'

interface SourceFile {
  path: string
  languageId: string
}

/** Sees to it that a server's answers describe the workspace as it is on disk. */
export class DiskSync {
  private readonly watched: WatchedFiles
  private questions = 0

  constructor(
    private readonly session: Session,
    private readonly root: string,
    private readonly catchUp: CatchUp,
  ) {
    this.watched = new WatchedFiles(root)
    void session.closed.then(this.watched.stop)
  }

  /** Keeps the file open while `question` runs, which it does again if the disk had changed unseen. */
  async about<T>(
    { path, languageId }: SourceFile,
    signal: AbortSignal,
    question: (document: Document) => Promise<T>,
  ): Promise<T> {
    const { session } = this
    const { documents } = session
    this.questions++
    try {
      // With no sign of a change, the server starts at once, and the open files are compared while it works.
      if (documents.find(path) && session.isIdle && this.isQuiet) {
        const { changes } = documents
        const answer = question(documents.open(path, languageId))
        answer.catch(() => {})
        documents.refresh()
        if (documents.changes === changes) await answer
        if (documents.changes === changes && this.isQuiet) return await answer
      }

      // An edit that came just before the call may still be waiting in the event loop.
      await nextTurn()
      this.announce(this.watched.take())
      documents.refresh()
      const document = documents.open(path, languageId)
      await this.catchUp.wait(signal)
      await session.finishWork(signal)
      return await question(document)
    } finally {
      if (--this.questions === 0) documents.closeOldest()
    }
  }

  private get isQuiet(): boolean {
    return this.watched.isEmpty && this.catchUp.isOver
  }

  private announce(onDisk: DiskChange[]): void {
    if (onDisk.length === 0) return
    const { channel, documents, state } = this.session
    // An editor that saves by renaming makes a known file look new.
    const changes = onDisk.map((item) =>
      item.change === 'created' && documents.find(item.path) ? { ...item, change: 'changed' as const } : item,
    )
    this.catchUp.noteChanges(changes)
    const events = wantedEvents(changes, this.root, state)
    if (events.length === 0) return
    channel.notify(WATCHED_FILES, { changes: events })
    documents.changes++
  }
}
