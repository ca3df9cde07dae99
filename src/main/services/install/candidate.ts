import type { Bundle } from '../../bundles'
import type { Fingerprints, Origin, Source, VersionRef } from '../../store'

/** A plugin that is asked for. */
export interface Wanted {
  /** Taken from the bundle's name where absent. */
  id?: string
  /** The id of the instance to make of it. */
  as?: string
  origin: Origin
  /** Where to take the files from this once, in place of the origin's source. */
  from?: Source
  /** For files that are taken from a folder, such as a marketplace's own copy of its repository. */
  commit?: string
  /** The content hash that the files must have. */
  expectedHash?: string
  dependencyOf?: string
}

/** A plugin that is fetched and read, and not yet installed. */
export interface Candidate {
  id: string
  origin: Origin
  bundle: Bundle
  version: Omit<VersionRef, 'installedAt' | 'approved'>
  /** In the staging folder; for a link, the author's own folder. */
  root: string
  files: Fingerprints
  bytes: number
  dependencyOf?: string
}
