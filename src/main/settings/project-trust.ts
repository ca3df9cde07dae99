import { existsSync, realpathSync } from 'node:fs'
import { own } from '../base/json'
import type { Home } from '../store/home'
import { readTrust } from '../store/trust'
import type { Effective } from './model'

/** Stands for the hash of a settings file that is not there, so that one which appears ends the trust. */
export const NO_SETTINGS = 'no-settings'

export function isTrusted(home: Home, folder: string, settingsHash = NO_SETTINGS): boolean {
  return existsSync(folder) && own(readTrust(home), realpathSync.native(folder)) === settingsHash
}

export function inProject<Spec>(servers: Effective<Spec>[], project: Effective<Spec>['project']): Effective<Spec>[] {
  return project ? servers.map((server) => ({ ...server, project })) : servers
}
