import type { JsonObject } from '../base'
import type { BundleSummary } from '../bundles'

/** Where a bundle's files are fetched from. */
export type Source =
  | { kind: 'folder'; path: string; /** The repository that its links may point into. */ within?: string }
  | { kind: 'link'; path: string }
  | { kind: 'archive'; /** A file or a URL. */ location: string; sha256?: string }
  | {
      kind: 'git'
      url: string
      ref?: string
      sha?: string
      path?: string
      /** `REF/PATH` as in a web page's address. Only the repository can tell where the one ends. */
      page?: string
    }
  | { kind: 'npm'; spec: string; registry?: string }

export type SourceOf<Kind extends Source['kind']> = Extract<Source, { kind: Kind }>

export interface Origin {
  source: Source
  /** `source` is the marketplace as the user typed it, with a path made absolute. */
  marketplace?: { name: string; source: string }
  /** The catalogue entry as it was written, since it can be part or all of the manifest. */
  entry?: JsonObject
  /** For an instance under a name of the user's, the id that the plugin has by itself. */
  instanceOf?: string
}

export interface VersionRef {
  /** Names the version's folder and receipt. */
  key: string
  /** See `localHashOf`. */
  contentHash: string
  commit?: string
  version?: string
  installedAt: string
  /** The effects that the user has said yes to. A server or hook pack with any other is held back. */
  approved: string[]
}

export interface InstallRecord {
  id: string
  /** What its secrets and data are stored under, where that is not its id. Read it with `ownerOf`. */
  owner?: string
  origin: Origin
  /** Rises with each new plugin, so that install order outlasts the index. */
  order?: number
  pinned?: boolean
  current: VersionRef
  previous?: VersionRef
  /** Digests of the automation items that the user has switched on. Absent while automation is off. */
  automation?: string[]
  summary: BundleSummary
}
