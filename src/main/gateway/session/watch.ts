import { dirname } from 'node:path'
import { serverCacheFolder } from '../../mcp'
import { workspaceSettingsFile } from '../../settings'
import { watchFolders } from '../../store'
import { explain, report } from '../report'
import type { AgentSession } from './session'

/** Brings toggles, installs, sign-ins and other processes' listings to a session. Returns what stops it. */
export function watchForChanges(session: AgentSession): () => void {
  const { home, workspace } = session
  const settingsFolders = workspace ? [home.dir, dirname(workspaceSettingsFile(workspace))] : [home.dir]
  const stops: (() => void)[] = []
  try {
    stops.push(watchFolders(settingsFolders, () => void session.catalogue.reload()))
    stops.push(watchFolders([serverCacheFolder(home)], () => session.catalogue.relist()))
  } catch (error) {
    // The system has a limit on watches.
    report(`Changes will be seen only at the next request. ${explain(error)}`)
  }
  return () => stops.forEach((stop) => stop())
}
