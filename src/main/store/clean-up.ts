import { existsSync, readdirSync, rmSync } from 'node:fs'
import { dirname, join, relative, sep } from 'node:path'
import { own } from '../base'
import type { Config } from './config-schema'
import { versionsFolder, type Home } from './home'
import { leasedVersions } from './leases'
import type { StoreLock } from './lock'
import type { InstallRecord } from './model'
import { noteFinder, RECORD_COPY, storedIds } from './record-copies'
import { dropRemovalNotes } from './removals'
import { stagingFolder, surveyScratch } from './scratch'
import { keptKeys, rescueUserFiles } from './versions'

/** What a write under the store's lock leaves when it is killed. */
const HALF_WRITTEN = /^(installed|config|removed)\.json\.(\d+-\w+|spare)\.tmp$/

const VERSION_KEY = /^[\da-f]+$/

const remove = (path: string): void => rmSync(path, { recursive: true, force: true })

/** Stored files that no record, running gateway or possible undo needs. Call it under the store's lock. */
export function unusedFiles(
  home: Home,
  records: InstallRecord[],
  config: Config,
  passedOver?: Set<string>,
): string[] {
  const leased = leasedVersions(home)
  const noteOn = noteFinder(home)
  const byId = new Map(records.map((record) => [record.id, record]))

  const unusedOf = (id: string): string[] => {
    const folder = versionsFolder(home, id)
    const names = readdirSync(folder)
    const record = byId.get(id)
    const note = record ? undefined : noteOn(id)
    // With neither a record nor a note, it is either an install that was cut short or one that the index lost.
    const mayReturn = note
      ? note.undoUntil > Date.now()
      : names.includes(RECORD_COPY) || own(config.plugins?.entries, id)
    if (!record && mayReturn) return []
    const kept = keptKeys(record)
    const unused = names.filter((name) => {
      const key = name.replace(/(\.files)?\.json$/, '')
      return !(kept.includes(key) || leased.has(`${id}/${key}`) || (record && name === RECORD_COPY))
    })
    return !record && unused.length === names.length ? [folder] : unused.map((name) => join(folder, name))
  }

  const halfWritten = readdirSync(home.dir).filter((name) => HALF_WRITTEN.test(name))
  return [
    ...storedIds(home)
      .filter((id) => !passedOver?.has(id))
      .flatMap(unusedOf),
    ...halfWritten.map((name) => join(home.dir, name)),
  ]
}

export function cleanUp(
  lock: StoreLock,
  records: InstallRecord[],
  config: Config,
  passedOver?: Set<string>,
): void {
  const { home } = lock
  surveyScratch(stagingFolder(home), { sweep: true })
  const unused = unusedFiles(home, records, config, passedOver)
  const noteOn = noteFinder(home)
  for (const path of unused) {
    const [id = '', name] = relative(versionsFolder(home, ''), path).split(sep)
    // A half-written file lies outside the plugins' folders, and a purge keeps nothing of the user's.
    if (id === '..' || noteOn(id)?.purge) continue
    for (const key of name ? [name] : readdirSync(path))
      if (VERSION_KEY.test(key)) rescueUserFiles(home, id, key)
  }
  // A version's files go before its fingerprints, without which what a kill leaves of them would look like the user's.
  for (const path of unused.toSorted()) {
    if (dirname(path) === versionsFolder(home, ''))
      for (const name of readdirSync(path).sort()) remove(join(path, name))
    remove(path)
  }
  dropRemovalNotes(lock, ({ record, purge, settled }) => {
    const isReplaced = (): boolean => records.some(({ id }) => id === record.id)
    return purge && settled && (!existsSync(versionsFolder(home, record.id)) || isReplaced())
  })
}
