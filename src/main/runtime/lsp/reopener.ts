import { resolveInside } from '../../base/paths'
import { extensionOf } from './routing'
import type { LspSession } from './session'
import type { SourceFile } from './source-file'
import { WATCHED_FILES, type DiskChange } from './watched-files'

/** Each file that a server is given costs it a parse. */
const MOST_GIVEN = 16
/** The protocol has a server refuse any unknown request of this kind. */
const ROUND_TRIP = '$/plugboard/roundTrip'
const ROUND_TRIP_MS = 1000

/**
 * Many servers work out what an edit means to another file only when that one is opened again. One that
 * asks to hear of no files, such as clangd, must be given the edited ones too.
 */
export class Reopener {
  /** Each with its closing, once that has begun. */
  private readonly outdated = new Map<string, Promise<void> | undefined>()

  constructor(
    private readonly session: LspSession,
    private readonly root: string,
    private readonly questions: Set<Promise<unknown>>,
  ) {}

  /** `asked` is the file of the question at hand. */
  noteChanges(changes: DiskChange[], asked: string): void {
    const { session } = this
    const { documents } = session
    const languages = session.spec.extensionToLanguage
    const sources = changes.flatMap(({ path }) => {
      const extension = extensionOf(path, Object.keys(languages))
      return extension ? { path, languageId: languages[extension]! } : []
    })
    if (sources.length === 0) return
    // An edit to that file alone is sent as a change, which spares the server most of the work.
    if (sources.every(({ path }) => path === asked))
      return this.outdate(documents.paths().filter((path) => path !== asked))

    this.outdate(documents.paths())
    // A server takes an edit to an open file for typing, and may put off reading it.
    if (this.questions.size === 0) for (const { path } of sources) documents.close(path)
    if (session.hasRegistered(WATCHED_FILES)) return
    for (const source of sources.slice(-MOST_GIVEN)) this.give(source)
    this.outdate(documents.paths())
  }

  isOutdated(path: string): boolean {
    return this.outdated.has(path)
  }

  async closeIfOutdated(path: string): Promise<void> {
    if (!this.outdated.has(path)) return
    const closing = this.outdated.get(path) ?? this.close(path)
    this.outdated.set(path, closing)
    await closing
  }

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
