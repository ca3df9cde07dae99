// A text may send the model to a document of its plugin that the agent's copy lacks, because the agent would
// load it as a part or has that part elsewhere. A stand-in, which no agent loads, then lies in its place.
import { posix } from 'node:path'

const ENDING = '.original'

/** What follows the plugin's root or a step upwards. */
const DOCUMENT = /^[\p{L}\p{N}_./@-]+?\.(md|mdc|markdown)(?!\.?[\p{L}\p{N}_/-])/iu
const UPWARDS = /(?<![\w./-])(?=\.\.\/)/

export class StandIns {
  /** The paths in the plugin that the texts so far have named. */
  private readonly named = new Set<string>()
  private missing = new Set<string>()

  constructor(private readonly root: string) {}

  /** Notes the documents that a text in `folder` names, and leads to the stand-in of each that has one. */
  redirect(text: string, folder: string): string {
    const start = `${this.root}/`
    const rooted = this.redirectPieces(text.split(start), '.').join(start)
    // The space keeps a path at the very start out of the first piece.
    return rooted.includes('../')
      ? this.redirectPieces(` ${rooted}`.split(UPWARDS), folder).join('').slice(1)
      : rooted
  }

  /** Gives a stand-in to each named document that `isMissing`. Returns their paths, and those of the originals. */
  choose(isMissing: (path: string) => boolean): [standIn: string, original: string][] {
    this.missing = new Set([...this.named].filter(isMissing))
    return [...this.missing].map((path) => [path + ENDING, path])
  }

  /** Every piece but the first may open with a path that starts in `folder`. */
  private redirectPieces([first, ...pieces]: string[], folder: string): string[] {
    const redirected = (written: string): string => {
      const path = posix.join(folder, written)
      this.named.add(path)
      return this.missing.has(path) ? written + ENDING : written
    }
    return [first!, ...pieces.map((piece) => piece.replace(DOCUMENT, redirected))]
  }
}
