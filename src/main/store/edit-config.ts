import { editJson, inMiB, LIMITS, parseJson, PlugboardError, writeFileAtomically } from '../base'
import { configIn, readConfigText } from './config'
import type { Config } from './config-schema'
import type { Home } from './home'
import { withStoreLock, type StoreLock } from './lock'

/** A path of keys and its new value; `undefined` removes the key. */
export type ConfigEdit = [path: string[], value: unknown]

const NEW_VALUE = 'The new value'

type Plan = (config: Config) => ConfigEdit[]

/** Edits the config as it is now, keeping its comments. A config that does not parse is left alone. */
export function editConfig(home: Home, plan: Plan): Promise<void> {
  return withStoreLock(home, (lock) => editLockedConfig(lock, plan))
}

export function editLockedConfig({ home }: StoreLock, plan: Plan): void {
  const before = readConfigText(home)
  const written = parseJson(before, home.config)
  const edits = plan(configIn(before, home.config))
  const after = editJson(before, withIdsAsWritten(edits, written as Config))
  if (after === before) return
  if (Buffer.byteLength(after) > LIMITS.manifestBytes) {
    throw new PlugboardError(
      'too-large',
      `The config would pass its limit of ${inMiB(LIMITS.manifestBytes)}.`,
    )
  }
  configIn(after, NEW_VALUE)
  writeFileAtomically(home.config, after, { mode: 0o600 })
}

/** An edit goes to the entry that is there, however its id is spelt. */
function withIdsAsWritten(edits: ConfigEdit[], { plugins, agents }: Config): ConfigEdit[] {
  const spellings = (entries = {}): Map<string, string> =>
    new Map(Object.keys(entries).map((key) => [key.toLowerCase(), key]))
  const sections = new Map([
    ['plugins', spellings(plugins?.entries)],
    ['agents', spellings(agents?.entries)],
  ])
  return edits.map(([path, value]) => {
    const [section = '', group, id = ''] = path
    const written = group === 'entries' && sections.get(section)?.get(id.toLowerCase())
    return [written ? path.with(2, written) : path, value]
  })
}
