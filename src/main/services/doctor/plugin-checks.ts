import { existsSync } from 'node:fs'
import { setImmediate } from 'node:timers/promises'
import type { DiagnosticCode } from '../../../shared/codes'
import { counted } from '../../../shared/labels'
import { own } from '../../base'
import { pluginId, someOf } from '../../bundles'
import {
  alteredFiles,
  readConfig,
  readFingerprints,
  readRecords,
  readRemovalNotes,
  receiptFile,
  rootOf,
  type Home,
  type InstallRecord,
} from '../../store'
import { together, type Check, type Defect } from './check'
import { unlisted } from './index-checks'
import type { Lost } from './refetch'

const PLUGINS_BETWEEN_GAPS = 20

/** Records whose files are gone and which the config does not name. */
export const staleRecords: Check<string> = {
  find: (home) =>
    readRecords(home)
      .filter(isStale(home))
      .map(({ id }) =>
        fault(
          id,
          id,
          'stale-record',
          `${id} is on record, but its files are gone and the config does not name it.`,
          'Remove the record',
        ),
      ),

  mend: together(async (home, ids) => {
    const { uninstallPlugins } = await import('../install/uninstall')
    await uninstallPlugins(home, ids, { undoable: false })
  }),
}

/** Plugins that are wanted but whose files are gone, altered or never came. */
export const lostFiles: Check<Lost> = {
  find: async (home, seenWhole) => {
    const records = readRecords(home)
    const stale = isStale(home)
    const known = new Set(records.map(({ id }) => id))
    const leaving = [...readRemovalNotes(home).values()].flatMap(({ record, settled }) =>
      settled ? [] : record.id,
    )
    const absent = Object.keys(readConfig(home).plugins?.entries ?? {}).filter(
      (id) => !known.has(id) && !leaving.includes(id),
    )
    const stored = new Set(unlisted(home, records).map(({ id }) => id))
    return [
      ...(await examineEach(
        home,
        records.filter((record) => !stale(record)),
        seenWhole,
      )),
      ...absent.filter((id) => !stored.has(id)).map(notInstalled),
    ]
  },

  mend: async (home, lost, task) => (await import('./refetch')).refetch(home, lost, task),
}

function isStale(home: Home): (record: InstallRecord) => boolean {
  const entries = readConfig(home).plugins?.entries
  return (record) => !own(entries, record.id) && !existsSync(rootOf(home, record))
}

async function examineEach(
  home: Home,
  records: InstallRecord[],
  seenWhole = new Set<string>(),
): Promise<Defect<Lost>[]> {
  const defects: Defect<Lost>[] = []
  let examined = 0
  for (const record of records) {
    const version = `${rootOf(home, record)} ${record.current.installedAt}`
    if (seenWhole.has(version)) continue
    // The window's other calls must get through meanwhile.
    if (++examined % PLUGINS_BETWEEN_GAPS === 0) await setImmediate()
    const defect = examine(home, record)
    if (defect) defects.push(defect)
    else if (record.origin.source.kind !== 'link') seenWhole.add(version)
  }
  return defects
}

function examine(home: Home, record: InstallRecord): Defect<Lost> | undefined {
  const { id, origin, current } = record
  const root = rootOf(home, record)
  const lost = { id, record }
  if (origin.source.kind === 'link') {
    if (existsSync(root)) return undefined
    const gone = fault(lost, id, 'files-gone', `The folder that ${id} is linked to is gone: ${root}`)
    return withHint(gone, `Bring it back, or run \`plugboard plugins uninstall ${id}\`.`)
  }
  if (!existsSync(root))
    return fault(lost, id, 'files-gone', `The files of ${id} are gone.`, 'Fetch them again')

  const files = readFingerprints(home, id, current.key)
  const altered = alteredFiles(root, files ?? [])
  if (altered.length > 0) {
    const message = `${counted(altered.length, 'file')} of ${id} changed or went missing since it was installed: ${someOf(altered, 3)}`
    return fault({ ...lost, damage: 'files' }, id, 'files-altered', message, 'Restore them')
  }
  if (files && receiptFile(home, id, current.key).readIfWhole()) return undefined
  return fault(
    { ...lost, damage: 'receipt' },
    id,
    'damaged-receipt',
    `The record of what ${id} holds is damaged.`,
    'Rebuild it',
  )
}

function notInstalled(id: string): Defect<Lost> {
  const [name = '', marketplace] = id.split('@')
  const canFetch = marketplace !== undefined && id === pluginId(name, marketplace)
  const message = `The config names ${id}, which is not installed.`
  if (canFetch) return fault({ id }, id, 'not-installed', message, 'Fetch it')
  return withHint(
    fault({ id }, id, 'not-installed', message),
    'Its origin is unknown. Install it, or remove it from plugins.entries.',
  )
}

function fault<Subject>(
  subject: Subject,
  plugin: string,
  code: DiagnosticCode,
  message: string,
  repair?: string,
): Defect<Subject> {
  return { subject, finding: { id: `${code}:${plugin}`, plugin, severity: 'error', code, message, repair } }
}

function withHint<Subject>({ subject, finding }: Defect<Subject>, hint: string): Defect<Subject> {
  return { subject, finding: { ...finding, hint } }
}
