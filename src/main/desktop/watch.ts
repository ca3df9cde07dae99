import { dirname } from 'node:path'
import type { SendEvent, Topic } from '../../shared/contract/bridge'
import { activityFolder } from '../activity'
import { throttled } from '../base'
import { gatewaysFolder, orReport } from '../gateway'
import { addedFolder } from '../marketplaces'
import { serverCacheFolder } from '../mcp'
import { seenProjectsFile, workspaceSettingsFile } from '../settings'
import { watchFolders, type Home } from '../store'

/** A busy agent writes to the logs with every call, so those changes are passed on in batches. */
const BATCH_MS: Record<Topic, number> = { setup: 0, marketplaces: 0, activity: 250 }

/** The system has a limit on watches, and the window must work when other programs have used them up. */
function watchIfPossible(folders: string[], onChange: () => void): void {
  void orReport(() => watchFolders(folders, onChange))
}

/** Tells the window what the command line and the gateways change. Nothing is polled. */
export function watchState(home: Home, send: SendEvent): void {
  const watch = (topic: Topic, folders: string[]): void => {
    const tell = throttled(BATCH_MS[topic], () => send('changed', topic))
    watchIfPossible(folders, tell)
  }
  watch('setup', [home.dir, serverCacheFolder(home), dirname(seenProjectsFile(home).path)])
  watch('marketplaces', [addedFolder(home)])
  watch('activity', [gatewaysFolder(home), activityFolder(home)])
}

const watchedProjects = new Set<string>()

/** From now on, the window is told when this project's settings change. */
export function watched<Folder extends string | undefined>(project: Folder, send: SendEvent): Folder {
  if (project && !watchedProjects.has(project)) {
    watchIfPossible([dirname(workspaceSettingsFile(project))], () => send('changed', 'setup'))
    watchedProjects.add(project)
  }
  return project
}
