import { homedir } from 'node:os'
import { join, resolve, sep } from 'node:path'
import { realPathOf } from '../base'
import type { InstallRecord } from './model'

/** The state folder, where the app, the CLI and the gateways meet. */
export interface Home {
  dir: string
  config: string
  index: string
  names: string
  secrets: string
  trust: string
}

export function homeAt(folder: string): Home {
  const dir = resolve(folder)
  return {
    dir,
    config: join(dir, 'config.json'),
    index: join(dir, 'installed.json'),
    names: join(dir, 'names.json'),
    secrets: join(dir, 'secrets.json'),
    trust: join(dir, 'trust.json'),
  }
}

export function currentHome(): Home {
  return homeAt(process.env.PLUGBOARD_HOME || join(homedir(), '.plugboard'))
}

/** Holds each kept version of a plugin as `KEY/`, with its receipt beside it as `KEY.json`. */
export function versionsFolder(home: Home, id: string): string {
  return join(home.dir, 'plugins', id)
}

export function rootOf(
  home: Home,
  { id, origin, current }: Pick<InstallRecord, 'id' | 'origin' | 'current'>,
): string {
  if (origin.source.kind === 'link') return origin.source.path
  // Not `join`, which is felt when it runs for each of thousands of plugins.
  return `${home.dir}${sep}plugins${sep}${id}${sep}${current.key}`
}

export function ownerOf({ id, owner }: InstallRecord): string {
  return owner ?? id
}

export function dataFolder(home: Home, owner: string): string {
  return join(home.dir, 'data', owner)
}

/** Holds the files that were added to a removed plugin's folder, until it comes back. */
export function keptFolder(home: Home, owner: string): string {
  return join(home.dir, 'kept', owner)
}

/** Holds edited and damaged files that Plugboard has replaced, as they may be someone's work. Only the user empties it. */
export function recoveredFolder(home: Home, id = ''): string {
  return join(home.dir, 'recovered', id)
}

/** With links resolved, so that what is written for agents does not depend on how the folder was reached. */
export const withRealPaths = (home: Home): Home => homeAt(realPathOf(home.dir))
