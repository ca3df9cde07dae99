import {
  child,
  editJson,
  rewriteJson,
  inMiB,
  LIMITS,
  parseJson,
  PlugboardError,
  writeFileAtomically,
} from '../base'
import { noteAttemptedChange } from './choices-stamp'
import { configIn, readConfigText } from './config'
import type { Config } from './config-schema'
import type { Home } from './home'
import { withStoreLock, type StoreLock } from './lock'

/** A path of keys and its new value; `undefined` removes the key. */
export type ConfigEdit = [path: string[], value: unknown]

type Plan = (config: Config) => ConfigEdit[]

/** Edits the config as it is now, keeping its comments. A config that does not parse is left alone. */
export function editConfig(home: Home, plan: Plan): Promise<void> {
  return withStoreLock(home, (lock) => editLockedConfig(lock, plan))
}

export function editLockedConfig({ home }: StoreLock, plan: Plan): void {
  noteAttemptedChange()
  const before = readConfigText(home)
  const written = parseJson(before, home.config)
  const edits = withIdsAsWritten(plan(configIn(before, home.config)), written)
  const after = rewriteJson(before, written, edits) ?? editJson(before, edits)
  if (after === before) return
  if (Buffer.byteLength(after) > LIMITS.manifestBytes) {
    throw new PlugboardError(
      'too-large',
      `The config would pass its limit of ${inMiB(LIMITS.manifestBytes)}.`,
    )
  }
  // Throws before a value that the schema refuses is saved.
  configIn(after, 'The new value')
  writeFileAtomically(home.config, after, { mode: 0o600 })
}

/** The places where `configSchema` reads keys `byId`. */
const MAPS_BY_ID = [
  ['plugins', 'entries'],
  ['agents', 'entries'],
  ['settings', 'plugins', 'entries'],
  ['projects', '*', 'plugins'],
  ['projects', '*', 'agents', 'entries'],
]

/** An edit goes to the entry that is there, however its id is spelt. */
function withIdsAsWritten(edits: ConfigEdit[], written: unknown): ConfigEdit[] {
  const spellings = new Map<unknown, Map<string, string>>()
  return edits.map(([path, value]) => {
    const depth = MAPS_BY_ID.find((steps) =>
      steps.every((step, at) => step === '*' || step === path[at]),
    )?.length
    if (!depth || path.length === depth) return [path, value]
    const entries = path.slice(0, depth).reduce(child, written)
    if (!spellings.has(entries))
      spellings.set(entries, new Map(Object.keys(entries ?? {}).map((key) => [key.toLowerCase(), key])))
    const id = spellings.get(entries)!.get(path[depth]!.toLowerCase())
    return [id ? path.with(depth, id) : path, value]
  })
}
