import { child, didYouMean, isObject, own, PlugboardError, redactConfig } from '../base'
import {
  bareName,
  configSchema,
  editConfig,
  findById,
  keepRemovedKey,
  readConfig,
  readRecords,
  type Config,
  type Home,
} from '../store'
import { refuseMask } from './refuse-mask'

export interface ConfigValue {
  key: string
  /** Redacted; null where it is not set. */
  value: unknown
}

/** The value at a dotted key, or the whole config. */
export function getConfig(home: Home, key = ''): ConfigValue {
  const config = readConfig(home)
  return { key, value: shownValue(config, key ? pathOf(home, key, config) : []) }
}

const shownValue = (config: Config, path: string[]): unknown =>
  path.reduce(child, redactConfig<unknown>(config)) ?? null

/** `undefined` removes the key, and `restoreKey` puts it back. */
export async function setConfig(home: Home, key: string, value: unknown): Promise<ConfigValue> {
  const meant = key.startsWith('agents') ? await import('../gateway/agent-meant') : undefined
  let path: string[] = []
  await editConfig(home, (config) => {
    path = pathOf(home, key, config)
    // Rules under a slip for an agent's id would bind nobody. An empty entry declares a client of one's own.
    const hasRules = value !== undefined && (path.length > 3 || Object.keys(value ?? {}).length > 0)
    if (meant && path[1] === 'entries' && path[2] && hasRules) path[2] = meant.agentOfToken(config, path[2])
    if (value === undefined) keepRemovedKey(home, { key, path, value: path.reduce<unknown>(child, config) })
    return [[path, refuseMask(value, key)]]
  })
  return { key, value: shownValue(readConfig(home), path) }
}

/** A plugin's bare name stands for its id, as it does in every other command. */
function pathOf(home: Home, key: string, config: Config): string[] {
  const path = parseKey(key, config)
  const [section, group, name] = path
  if (!['plugins', 'agents'].includes(section!) || group !== 'entries' || !name) return path
  const id = name.toLowerCase()
  const isWhole = section === 'agents' || own(config.plugins?.entries, id)
  const records = isWhole
    ? []
    : readRecords(home).filter((record) => [record.id, bareName(record.id)].includes(id))
  return path.with(2, records.length > 0 ? findById(records, id).id : id)
}

/** Splits at dots. A key that holds one is found where it exists already, or is written as `["a.b"]`. */
function parseKey(key: string, config: Config): string[] {
  const path: string[] = []
  let value: unknown = config
  for (let rest = key; rest;) {
    const quoted = /^\[["']?([^\]]+?)["']?\]/.exec(rest)
    const existing = Object.keys(isObject(value) ? value : {})
      .filter((name) => name.includes('.') && `${rest}.`.startsWith(`${name}.`))
      .sort((a, b) => b.length - a.length)[0]
    const step = quoted?.[1] ?? existing ?? /^[^.[]+/.exec(rest)?.[0]
    if (!step || Array.isArray(value)) {
      throw new PlugboardError('invalid-key', `"${key}" is not a config key.`, {
        hint: 'Write keys like tools.deny, and set a list as a whole.',
      })
    }
    path.push(step)
    value = child(value, step)
    rest = rest.slice((quoted?.[0] ?? step).length).replace(/^\./, '')
  }

  const sections = Object.keys(configSchema.shape)
  const [section = ''] = path
  if (!sections.includes(section) && !Object.hasOwn(config, section)) {
    throw new PlugboardError('invalid-key', `The config has no section "${section}".`, {
      hint: didYouMean(section, sections) ?? `Its sections are ${sections.join(', ')}.`,
    })
  }
  return path
}
