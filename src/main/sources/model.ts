import type { Diagnostic } from '../../shared/components'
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

/** `path` is relative to the bundle's root and written with `/`. */
export type TreeEntry =
  | { kind: 'folder'; path: string }
  | { kind: 'link'; path: string; target: string }
  | { kind: 'file'; path: string; from: string; bytes: number; executable: boolean }

export interface SourceTree {
  entries: TreeEntry[]
  bytes: number
  diagnostics: Diagnostic[]
}
