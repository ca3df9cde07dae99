import type { Change } from './agents'

export interface ProjectView {
  root: string
  name: string
  /** False where the folder was moved or deleted. */
  exists: boolean
  /** The user's choices there, by plugin. */
  plugins: Record<string, boolean>
  /** The rules of its `tools.deny`. */
  denied: string[]
}

export interface ProjectSwitchPreview {
  project: string
  changes: Change[]
  /** Files of the project that were there before, so that git may show the edit. */
  sharedFiles: string[]
}
