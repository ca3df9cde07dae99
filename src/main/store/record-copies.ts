import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { ifExists } from '../base'
import type { BundleSummary } from '../bundles'
import { ownerOf, versionsFolder, type Home } from './home'
import type { StoreLock } from './lock'
import type { InstallRecord } from './model'
import { receiptFile } from './receipts'
import { readAgain, recordOfVersion1, recordSchema } from './records'
import { readRemovalNotes, type RemovalNote } from './removals'
import { storedFile } from './stored-file'

// Each plugin's folder holds a copy of its record, from which a lost index is rebuilt.

export const RECORD_COPY = 'record.json'

const recordCopyFile = storedFile({
  path: (home: Home, id: string) => join(versionsFolder(home, id), RECORD_COPY),
  version: 2,
  migrations: { 1: (record: InstallRecord, home) => recordOfVersion1(record, home) },
  cache: true,
  schema: recordSchema,
})

export function writeRecordCopy({ home }: StoreLock, record: InstallRecord): void {
  recordCopyFile(home, record.id).write(record)
}

/** The ids that have a folder in the store, whether or not the index lists them. */
export function storedIds(home: Home): string[] {
  const entries = ifExists(() => readdirSync(versionsFolder(home, ''), { withFileTypes: true })) ?? []
  return entries.filter((entry) => entry.isDirectory()).map(({ name }) => name)
}

export function readRecordCopy(home: Home, id: string): InstallRecord | undefined {
  return recordCopyFile(home, id).readIfWhole()
}

/** Finds the note, if any, on the plugin whose files lie under an id. Notes on its namesakes do not count. */
export function noteFinder(home: Home): (id: string) => RemovalNote | undefined {
  const notes = readRemovalNotes(home)
  const byId = new Map([...notes.values()].map((note) => [note.record.id, note]))
  return (id) => {
    const copy = byId.has(id) && readRecordCopy(home, id)
    return copy ? notes.get(ownerOf(copy)) : byId.get(id)
  }
}

export function recordFromNewestReceipt(home: Home, id: string): InstallRecord | undefined {
  const [newest] = readdirSync(versionsFolder(home, id))
    .flatMap((name) => /^(\w+)\.json$/.exec(name)?.[1] ?? [])
    .flatMap((key) => receiptFile(home, id, key).readIfWhole() ?? [])
    .sort((a, b) => b.version.installedAt.localeCompare(a.version.installedAt))
  if (!newest) return undefined
  // Only the facts of an old reading are used, and only where the files cannot be read.
  const summary = newest.bundle as unknown as BundleSummary
  return readAgain(home, { id, owner: newest.owner, origin: newest.origin, current: newest.version, summary })
}

export function inInstallOrder(records: InstallRecord[]): InstallRecord[] {
  return records.toSorted((a, b) => (a.order ?? 0) - (b.order ?? 0))
}
