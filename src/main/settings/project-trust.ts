import { existsSync, realpathSync } from 'node:fs'
import { homedir } from 'node:os'
import { isCheckout, isInside, own } from '../base'
import { readTrust, type Home } from '../store'
import type { Effective, ProjectTrust } from './model'
import { foldersAbove, inMainCheckout } from './projects'

/** Stands for the hash of a settings file that is not there, so that one which appears ends the trust. */
export const NO_SETTINGS = 'no-settings'

/** `ofSettings` says whether its settings file is trusted, where it has one. */
export function projectTrust(home: Home, workspace: string, ofSettings?: boolean): ProjectTrust {
  const real = existsSync(workspace) ? realpathSync.native(workspace) : workspace
  // Programs such as npx look in parent folders, so trust covers the whole checkout, unless that is the home folder.
  const folder = foldersAbove(real).find((above) => isCheckout(above) && !isInside(above, homedir())) ?? real
  const trust = readTrust(home)
  const trusted =
    ofSettings ?? [folder, inMainCheckout(folder)].some((key) => own(trust, key) === NO_SETTINGS)
  return { workspace, folder, trusted }
}

export function inProject<Spec>(servers: Effective<Spec>[], project?: ProjectTrust): Effective<Spec>[] {
  return project ? servers.map((server) => ({ ...server, project })) : servers
}
