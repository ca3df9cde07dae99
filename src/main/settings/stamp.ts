import { stampOf } from '../base'
import type { Home } from '../store'
import { possibleSettingsFiles } from './workspace'

/** The files that the user writes, and that may hold a deny list. */
export function policyFiles(home: Home, workspace?: string): string[] {
  return [home.config, ...(workspace ? possibleSettingsFiles(workspace) : [])]
}

/** Its result differs whenever a file that `readSetup` reads, or a secret, has changed. It is cheap enough for every call. */
export function setupStamper(home: Home, workspace?: string): () => string {
  const files = [...policyFiles(home, workspace), home.index, home.secrets, home.trust]
  return () => files.map(stampOf).join('|')
}
