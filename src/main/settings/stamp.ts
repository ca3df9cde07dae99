import { statSync } from 'node:fs'
import { stampOf } from '../base/stamp'
import type { Home } from '../store/home'
import { trustFile } from '../store/trust'
import { workspaceSettingsFile } from './workspace'

const LONGEST_SAVE_MS = 1000

/** Differs whenever a file that `readSetup` reads, or a secret, has changed. Cheap enough to take on every call. */
export function setupStamp(home: Home, workspace?: string): string {
  const stamp = stampOf(home.config) + stampOf(home.index) + stampOf(home.secrets)
  const workspaceStamp = workspace ? stampOf(workspaceSettingsFile(workspace)) : ''
  return workspaceStamp ? `${stamp}|${workspaceStamp}${stampOf(trustFile(home).path)}` : stamp
}

/** A file that is saved in place is empty for a moment, which must not pass for one without rules. */
export function isBeingSaved(home: Home, workspace?: string): boolean {
  return [home.config, ...(workspace ? [workspaceSettingsFile(workspace)] : [])].some((file) => {
    const stats = statSync(file, { throwIfNoEntry: false })
    return stats?.size === 0 && Math.abs(Date.now() - stats.ctimeMs) < LONGEST_SAVE_MS
  })
}
