import { realpathSync, statSync } from 'node:fs'
import { homedir } from 'node:os'
import { dirname } from 'node:path'
import { isInside, PlugboardError } from '../base'

/**
 * The first that is a folder, but not one where a program merely happens to start: the home folder, the root
 * of a file system, or Windows' own, in whose System32 a desktop app starts its servers.
 */
export function chooseWorkspace(...candidates: (string | undefined)[]): string | undefined {
  const userHome = realFolder(homedir())
  const windows = realFolder(process.env.SYSTEMROOT)
  const isSystems = (folder: string): boolean => !!windows && isInside(windows, folder)
  return candidates
    .map(realFolder)
    .find((folder) => folder && folder !== userHome && folder !== dirname(folder) && !isSystems(folder))
}

/** Serving on without a workspace that was asked for would leave out its deny list. */
export function assertFolder(workspace: string | undefined): void {
  if (workspace !== undefined && !realFolder(workspace)) {
    throw new PlugboardError('not-found', `The workspace ${workspace} is not a folder.`)
  }
}

function realFolder(path: string | undefined): string | undefined {
  try {
    return path && statSync(path).isDirectory() ? realpathSync.native(path) : undefined
  } catch {
    return undefined
  }
}
