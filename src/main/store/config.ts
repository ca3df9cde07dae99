import { lstatSync, statSync } from 'node:fs'
import {
  ifExists,
  LIMITS,
  orEmptyObject,
  parseJson,
  PlugboardError,
  readText,
  sleepSync,
  validate,
} from '../base'
import { configSchema, type Config } from './config-schema'
import type { Home } from './home'
import { refuseLostRules } from './lost-rules'
import { indexFile } from './records'

export const LONGEST_SAVE_MS = 1000

/** Throws where the file is gone, does not parse or holds a wrong value, so that no deny list is ever ignored. */
export function readConfig(home: Home): Config {
  return configIn(readConfigText(home), home.config)
}

let lastConfig: { text: string; config: Config } | undefined

/** Remembers the last text: one command asks several times, and checking thousands of entries is slow. */
export function configIn(text: string, shownAs: string): Config {
  if (lastConfig?.text !== text) {
    const config = validate(configSchema, parseJson(text, shownAs), shownAs, 'invalid-config')
    refuseLostRules(text, shownAs, 'invalid-config')
    lastConfig = { text, config }
  }
  return lastConfig.config
}

export function readConfigText(home: Home): string {
  const read = (): string | undefined => ifExists(() => readText(home.config, LIMITS.manifestBytes))
  let text = read()
  while (text === '' && isBeingSaved(home.config)) {
    sleepSync(10)
    text = read()
  }
  // A save that has just ended, or a first install, may have brought it meanwhile.
  if (text === '' || (text === undefined && shouldExist(home))) text = read() ?? refuseMissing(home)
  return orEmptyObject(text ?? '')
}

/** A file that is saved in place is empty for a moment, which must not pass for one without rules. */
export function isBeingSaved(file: string): boolean {
  const stats = statSync(file, { throwIfNoEntry: false })
  return stats?.size === 0 && Math.abs(Date.now() - stats.ctimeMs) < LONGEST_SAVE_MS
}

/** The config is made before the first plugin is installed, so only an empty store can be without one. */
function shouldExist(home: Home): boolean {
  return isLink(home.config) || Boolean(indexFile(home).readIfWhole()?.plugins.length)
}

export function isLink(file: string): boolean {
  try {
    return lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink() ?? false
  } catch {
    // A file stands where one of its folders should be, or that folder is closed to us.
    return false
  }
}

export function refuseMissing({ config }: Home): never {
  const [state, hint] = isLink(config)
    ? ['links to a file that does not exist', 'Put that file back, or remove the link.']
    : [
        'is missing',
        'Put it back. Or run `plugboard doctor --fix` for a new one with every plugin switched off.',
      ]
  throw new PlugboardError('missing-config', `${config} ${state}, and it may hold rules that deny tools.`, {
    hint,
  })
}
