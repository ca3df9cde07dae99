import { stampOf } from '../base/stamp'
import type { Home } from '../store/home'
import { trustFile } from '../store/trust'
import { workspaceSettingsFile } from './workspace'

/** Differs whenever a file that `readSetup` reads, or a secret, has changed. Cheap enough to take on every call. */
export function setupStamp(home: Home, workspace?: string): string {
  const stamp = stampOf(home.config) + stampOf(home.index) + stampOf(home.secrets)
  return workspace
    ? `${stamp}|${stampOf(workspaceSettingsFile(workspace))}|${stampOf(trustFile(home).path)}`
    : stamp
}

/** The files that the user writes, and that may hold a deny list. */
export function policyFiles(home: Home, workspace?: string): string[] {
  return [home.config, ...(workspace ? [workspaceSettingsFile(workspace)] : [])]
}
