import type { Diagnostic } from '../../shared/components'
import type { JsonObject } from '../base'
import type { Source } from '../store'

/** Where an entry's files are, or why they cannot be had. */
export type EntryFiles = { source: Source } | { reason: string }

export interface Entry {
  name: string
  /** The entry as its catalogue wrote it. */
  written: JsonObject
  /** Looked for on demand, since an install or update wants few of them. */
  files: () => EntryFiles
}

/** A folder's catalogues, read as one. */
export interface MarketplaceCatalogue {
  name: string
  displayName?: string
  description?: string
  /** By the slug of each name, in the catalogue's order. */
  entries: Map<string, Entry>
  /** From the slug of an old name to the new name. A plugin that was withdrawn has none. */
  renames: Map<string, string | undefined>
  allowCrossMarketplaceDependenciesOn: string[]
  diagnostics: Diagnostic[]
}

export interface Marketplace extends MarketplaceCatalogue {
  /** Opens it again, from any folder. Not redacted. */
  source: string
  builtIn: boolean
  /** These two describe a fetched copy; a folder is read in place. */
  commit?: string
  fetchedAt?: string
  refreshError?: string
}
