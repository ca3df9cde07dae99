import { setImmediate as nextTurn } from 'node:timers/promises'
import { resolveInside } from '../base'
import type { Document } from './documents'
import type { LspPeer } from './peer'
import { extensionOf } from './routing'
import { pathOfUri, type SourceFile } from './source-file'
import { wantedEvents, WATCHED_FILES, WatchedFiles, type DiskChange } from './watched-files'

const FIRST_SCAN_MS = 10_000
const SCAN_LAG_MS = 1500
/** A server that does not scan takes a moment to say that it has begun to index, and answers meanwhile. */
const MOMENT_MS = 200
/** Each file that a server is given costs it a parse. */
const MOST_GIVEN = 16
/** The protocol has a server refuse any unknown request of this kind. */
const ROUND_TRIP = '$/plugboard/roundTrip'
const ROUND_TRIP_MS = 1000

/** Sees to it that a server's answers describe the workspace as it is on disk. */
export class DiskSync {
  private readonly watched: WatchedFiles
  /** Those that the server has been asked and has yet to answer. */
  private readonly questions = new Set<Promise<unknown>>()
  /** Files to open afresh, each with its closing once that has begun. */
  private readonly outdated = new Map<string, Promise<void> | undefined>()
  /** By then the server has noticed the files that were added or removed. */
  private caughtUpAt: number

  constructor(
    private readonly session: LspPeer,
    private readonly root: string,
  ) {
    this.watched = new WatchedFiles(root)
    this.caughtUpAt = session.habits.scan?.done ? Date.now() + FIRST_SCAN_MS : 0
    void session.closed.then(this.watched.stop)
  }

  /** Tells the server what has changed, lets it catch up, and keeps the file open while `question` runs. */
  async about<T>(
    { path, languageId }: SourceFile,
    signal: AbortSignal,
    question: (document: Document) => Promise<T>,
  ): Promise<T> {
    const { documents, waiter } = this.session
    // An edit that came just before the call may still be waiting in the event loop.
    await nextTurn()
    documents.refresh()
    this.announce(this.watched.take(), path)
    documents.open(path, languageId)
    await waiter.until(() => Date.now() >= this.caughtUpAt, {
      timeoutMs: this.caughtUpAt - Date.now(),
      signal,
    })
    await this.session.finishWork(signal)
    if (this.outdated.has(path)) {
      const closing = this.outdated.get(path) ?? this.close(path)
      this.outdated.set(path, closing)
      await closing
    }

    const answer = question(documents.open(path, languageId))
    this.questions.add(answer)
    try {
      return await answer
    } finally {
      this.questions.delete(answer)
      if (this.questions.size === 0) documents.closeOldest()
    }
  }

  /** The server has been given files to read by itself: at its start, or by word of a change. */
  noteNewWork(): void {
    if (!this.session.habits.scan) this.caughtUpAt = Date.now() + MOMENT_MS
  }

  noteLog(message: string): void {
    if (!this.session.habits.scan?.done?.test(message)) return
    this.caughtUpAt = 0
    this.session.waiter.wake()
  }

  /** `asked` is the file of the question at hand. */
  private announce(onDisk: DiskChange[], asked: string): void {
    if (onDisk.length === 0) return
    const { channel, documents, habits, state } = this.session
    // An editor that saves by renaming makes a known file look new.
    const changes = onDisk.map((item) =>
      item.change === 'created' && documents.find(item.path) ? { ...item, change: 'changed' as const } : item,
    )
    for (const { path, change, at } of changes) {
      if (change === 'changed' || !habits.scan?.files.test(path)) continue
      // One that logs its scans watches nothing itself, so its timer starts only now, when it is told.
      this.caughtUpAt = Math.max(this.caughtUpAt, (habits.scan.done ? Date.now() : at) + SCAN_LAG_MS)
    }
    if (!habits.seesEdits) this.reopenAfter(changes, asked)
    const events = wantedEvents(changes, this.root, state)
    if (events.length === 0) return
    channel.notify(WATCHED_FILES, { changes: events })
    documents.changes++
    if (events.some(({ uri }) => !documents.find(pathOfUri(uri)))) this.noteNewWork()
  }

  /**
   * Many servers work out what an edit means to another file only when that one is opened again. One that
   * asks to hear of no files, such as clangd, must be given the edited ones too.
   */
  private reopenAfter(changes: DiskChange[], asked: string): void {
    const { documents, spec } = this.session
    const sources = changes.flatMap(({ path }) => {
      const extension = extensionOf(path, Object.keys(spec.extensionToLanguage))
      return extension ? { path, languageId: spec.extensionToLanguage[extension]! } : []
    })
    if (sources.length === 0) return
    // An edit to that file alone is sent as a change, which spares the server most of the work.
    if (sources.every(({ path }) => path === asked))
      return this.outdate(documents.paths().filter((path) => path !== asked))

    this.outdate(documents.paths())
    // A server takes an edit to an open file for typing, and may put off reading it.
    if (this.questions.size === 0) for (const { path } of sources) documents.close(path)
    if (this.session.hasRegistered(WATCHED_FILES)) return
    for (const source of sources.slice(-MOST_GIVEN)) this.give(source)
    this.outdate(documents.paths())
  }

  /** Keeps a closing that is under way. */
  private outdate(paths: string[]): void {
    for (const path of paths) this.outdated.set(path, this.outdated.get(path))
  }

  private give({ path, languageId }: SourceFile): void {
    try {
      this.session.documents.open(resolveInside(this.root, path), languageId)
    } catch {
      // It is gone, or is no source file of the workspace.
    }
  }

  private async close(path: string): Promise<void> {
    const { documents, channel } = this.session
    await Promise.allSettled(this.questions)
    // Another question may open it meanwhile.
    do {
      documents.close(path)
      // The empty diagnostics with which many answer a close must not pass for those of the reopened file.
      await channel.request(ROUND_TRIP, {}, { timeoutMs: ROUND_TRIP_MS }).catch(() => {})
    } while (documents.find(path))
    this.outdated.delete(path)
  }
}
