import type { ErrorView } from './common'

/** One kept version of an installed plugin. */
export interface VersionView {
  key: string
  /** The one in use. The other is what a rollback goes back to. */
  current: boolean
  version?: string
  commit?: string
  installedAt: string
  approved: boolean
}

export interface UpdateCheck {
  id: string
  /** Pinned and linked plugins are not fetched. */
  state: 'available' | 'current' | 'pinned' | 'linked' | 'failed'
  /** Of what the origin holds now. */
  version?: string
  commit?: string
  error?: ErrorView
}

/** A plugin whose options, switches, secrets and data are kept. */
export interface RemovedPlugin {
  /** Names it for a restore. It is the id, unless namesakes share that. */
  key: string
  id: string
  version?: string
  origin: string
}

export interface Removal {
  id: string
  /** The data folder, where one was left in place. */
  keptData?: string
  /** Where the files wait that were added to its folder. */
  keptFiles?: string
  /** Where its edited files are. */
  setAside?: string
  purged: boolean
  /** Whether `undoUninstall` can bring it back for the next few minutes. */
  undoable: boolean
  /** Installed plugins that name it as a dependency. */
  neededBy: string[]
}

/** What the checks so far have found. */
export interface KnownUpdates {
  /** When all plugins were last checked; absent where they never were. */
  checkedAt?: string
  available: { id: string; version?: string; commit?: string }[]
  /** Those whose last check failed. One may still have an update that an earlier check found. */
  unchecked: { id: string; error: ErrorView }[]
}
