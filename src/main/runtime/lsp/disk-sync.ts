import { setImmediate as nextTurn } from 'node:timers/promises'
import type { CatchUp } from './catch-up'
import type { Document } from './documents'
import { Reopener } from './reopener'
import type { LspSession } from './session'
import { pathOfUri, type SourceFile } from './source-file'
import { wantedEvents, WATCHED_FILES, WatchedFiles, type DiskChange } from './watched-files'

/** Sees to it that a server's answers describe the workspace as it is on disk. */
export class DiskSync {
  private readonly watched: WatchedFiles
  private readonly reopener: Reopener
  /** Those that the server has been asked and has yet to answer. */
  private readonly questions = new Set<Promise<unknown>>()

  constructor(
    private readonly session: LspSession,
    private readonly root: string,
    private readonly catchUp: CatchUp,
  ) {
    this.watched = new WatchedFiles(root)
    this.reopener = new Reopener(session, root, this.questions)
    void session.closed.then(this.watched.stop)
  }

  /** Keeps the file open while `question` runs. It runs again where the disk had changed unseen. */
  async about<T>(
    { path, languageId }: SourceFile,
    signal: AbortSignal,
    question: (document: Document) => Promise<T>,
  ): Promise<T> {
    const { session, reopener } = this
    const { documents } = session
    const ask = (): Promise<T> => this.track(question(documents.open(path, languageId)))

    // With no sign of a change, the server starts at once, and the open files are compared while it works.
    if (documents.find(path) && session.isIdle && this.isQuiet(path)) {
      const { changes } = documents
      const answer = ask()
      documents.refresh()
      if (documents.changes === changes) await answer
      if (documents.changes === changes && this.isQuiet(path)) return answer
    }

    // An edit that came just before the call may still be waiting in the event loop.
    await nextTurn()
    documents.refresh()
    this.announce(this.watched.take(), path)
    documents.open(path, languageId)
    await this.catchUp.wait(signal)
    await session.finishWork(signal)
    await reopener.closeIfOutdated(path)
    return ask()
  }

  private track<T>(question: Promise<T>): Promise<T> {
    const end = (): void => {
      this.questions.delete(question)
      if (this.questions.size === 0) this.session.documents.closeOldest()
    }
    this.questions.add(question)
    question.then(end, end)
    return question
  }

  private isQuiet(path: string): boolean {
    return this.watched.isEmpty && this.catchUp.isOver && !this.reopener.isOutdated(path)
  }

  private announce(onDisk: DiskChange[], asked: string): void {
    if (onDisk.length === 0) return
    const { session } = this
    const { channel, documents, state } = session
    // An editor that saves by renaming makes a known file look new.
    const changes = onDisk.map((item) =>
      item.change === 'created' && documents.find(item.path) ? { ...item, change: 'changed' as const } : item,
    )
    this.catchUp.noteChanges(changes)
    if (!session.habits.seesEdits) this.reopener.noteChanges(changes, asked)
    const events = wantedEvents(changes, this.root, state)
    if (events.length === 0) return
    channel.notify(WATCHED_FILES, { changes: events })
    documents.changes++
    if (events.some(({ uri }) => !documents.find(pathOfUri(uri)))) this.catchUp.noteNewWork()
  }
}
