// A text may send the model to a document of its plugin that the agent's copy lacks, because the agent would
// load it as a part or has that part elsewhere. A stand-in, which no agent loads, then lies in its place.
import { posix } from 'node:path'

export const STAND_IN_ENDING = '.original'

const DOCUMENT = String.raw`[\p{L}\p{N}_./@-]{1,300}?\.(?:md|mdc|markdown)(?!\.?[\p{L}\p{N}_/-])`
const OPENING_PATH = new RegExp(`^${DOCUMENT}`, 'u')
const UPWARD_PATH = new RegExp(String.raw`\.\./(?<![\w./-]...)${DOCUMENT}`, 'gu')

export class StandIns {
  /** The documents that have a stand-in, by their paths in the plugin. It grows as texts name them. */
  readonly wanted = new Set<string>()
  private readonly named = new Set<string>()
  private isMissing?: (path: string) => boolean

  constructor(private readonly root: string) {}

  /** Leads each path in a text of `folder` to the document's stand-in, if it is missing. */
  redirect(text: string, folder: string): string {
    const start = `${this.root}/`
    const [first, ...rooted] = text.split(start)
    return [first, ...rooted.map((rest) => rest.replace(OPENING_PATH, (path) => this.redirected(path, '.')))]
      .join(start)
      .replace(UPWARD_PATH, (path) => this.redirected(path, folder))
  }

  /** Says what the copy lacks. Gives whether an earlier text named any of that, and so must be redirected again. */
  learn(isMissing: (path: string) => boolean): boolean {
    this.isMissing = isMissing
    return [...this.named].some(isMissing)
  }

  private redirected(written: string, folder: string): string {
    const path = posix.join(folder, written)
    this.named.add(path)
    if (!this.isMissing?.(path)) return written
    this.wanted.add(path)
    return written + STAND_IN_ENDING
  }
}
