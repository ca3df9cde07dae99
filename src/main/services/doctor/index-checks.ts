import { copyFileSync } from 'node:fs'
import { basename } from 'node:path'
import { counted } from '../../../shared/labels'
import { attempt, errorCode, own, renamePatiently } from '../../base'
import { ledgerFile } from '../../delivery'
import { grantsFile } from '../../gateway'
import { secretsFile } from '../../secrets'
import {
  editLockedConfig,
  indexFile,
  inInstallOrder,
  noteFinder,
  readConfig,
  readRecordCopy,
  readRecords,
  recordFromNewestReceipt,
  recoveryPath,
  removalsFile,
  storedIds,
  trustFile,
  withStoreLock,
  writeRecords,
  type Home,
  type InstallRecord,
  type StoredFile,
  type StoreLock,
} from '../../store'
import { together, type Check } from './check'

type AnyFile = Pick<StoredFile<unknown>, 'path' | 'read'>

/** The stored files that exist once for each state folder, and that are no mere caches. */
const CHECKED_KINDS = [indexFile, secretsFile, trustFile, removalsFile, grantsFile, ledgerFile]

/** The index is rebuilt. Any other of our files holds what only the user can give again, so it is set aside. */
export const damagedFiles: Check<AnyFile> = {
  find: (home) =>
    CHECKED_KINDS.map((kind) => kind(home))
      .filter(isDamaged)
      .map((file) => ({
        subject: file,
        finding: {
          id: `damaged-store:${basename(file.path)}`,
          severity: 'error',
          code: 'damaged-store',
          message: `${file.path} is damaged.`,
          path: file.path,
          repair: file.path === home.index ? 'Rebuild it' : 'Set it aside',
        },
      })),

  mend: (home, files) =>
    Promise.all(files.map((file) => attempt(() => withStoreLock(home, (lock) => replace(lock, file))))),
}

/** Plugins that lie in the store although the index does not list them. */
export const unlistedPlugins: Check<string> = {
  find: (home) =>
    unlisted(home, readRecords(home)).map(({ id }) => ({
      subject: id,
      finding: {
        id: `unlisted:${id}`,
        plugin: id,
        severity: 'error',
        code: 'unlisted',
        message: `${id} is in the store, but the index does not list it.`,
        repair: 'List it again',
      },
    })),

  mend: together((home, ids) =>
    withStoreLock(home, (lock) => {
      const records = readRecords(home)
      relist(
        lock,
        records,
        unlisted(home, records).filter(({ id }) => ids.includes(id)),
      )
    }),
  ),
}

export function isDamaged(file: AnyFile): boolean {
  try {
    file.read()
    return false
  } catch (error) {
    if (errorCode(error) === 'damaged-store') return true
    throw error
  }
}

function replace(lock: StoreLock, stored: AnyFile): string | undefined {
  const { home } = lock
  const file = stored.path
  // Another process may have mended it first.
  if (!isDamaged(stored)) return undefined
  const kept = recoveryPath(home, basename(file))
  if (file !== home.index) {
    renamePatiently(file, kept)
    return `What it held must be set again. The damaged file is kept as ${kept}`
  }
  const found = unlisted(home, [])
  copyFileSync(file, kept)
  relist(lock, [], found)
  return `It lists ${counted(found.length, 'plugin')} again. The damaged file is kept as ${kept}`
}

export function unlisted(home: Home, records: InstallRecord[]): InstallRecord[] {
  const entries = readConfig(home).plugins?.entries
  const noteOn = noteFinder(home)
  const listed = new Set(records.map(({ id }) => id))
  return storedIds(home).flatMap((id) => {
    if (listed.has(id)) return []
    const note = noteOn(id)
    const isNamed = own(entries, id) !== undefined
    // A removed plugin is wanted again only if the config has named it since.
    if (note && !(note.settled && isNamed)) return []
    return readRecordCopy(home, id) ?? (isNamed ? recordFromNewestReceipt(home, id) : undefined) ?? []
  })
}

/** One that the config does not name comes back switched off. */
function relist(lock: StoreLock, records: InstallRecord[], found: InstallRecord[]): void {
  editLockedConfig(lock, ({ plugins }) =>
    found
      .filter(({ id }) => !own(plugins?.entries, id))
      .map(({ id }) => [['plugins', 'entries', id, 'enabled'], false]),
  )
  writeRecords(lock, inInstallOrder([...records, ...found]))
}
