import type { Diagnostic } from '../../shared/components'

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
