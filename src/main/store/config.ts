import { orEmptyObject, parseJson } from '../base/json'
import { LIMITS } from '../base/limits'
import { ifExists, readText } from '../base/read-file'
import { validate } from '../base/validate'
import { configSchema, type Config } from './config-schema'
import type { Home } from './home'

/** Throws where the file does not parse or holds a wrong value, so that no deny list is ever ignored. */
export function readConfig(home: Home): Config {
  return checkConfig(parseJson(readConfigText(home), home.config), home.config)
}

export function readConfigText(home: Home): string {
  return orEmptyObject(ifExists(() => readText(home.config, LIMITS.manifestBytes)) ?? '')
}

export function checkConfig(written: unknown, file: string): Config {
  return validate(configSchema, written, file, 'invalid-config')
}
