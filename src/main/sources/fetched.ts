import type { Source } from '../store'

/** A source's files, on this disk. Nothing in them has run, and their links are as they were written. */
export interface Fetched {
  folder: string
  /** The repository or archive that its links may point into. */
  within?: string
  /** What to call a bundle that does not name itself. */
  name: string
  commit?: string
  /** What the address of a web page turned out to mean. */
  resolved?: Source
}
