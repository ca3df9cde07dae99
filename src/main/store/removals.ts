import { rmSync } from 'node:fs'
import { join } from 'node:path'
import * as z from 'zod/mini'
import type { PluginEntry } from './config-schema'
import { editLockedConfig } from './edit-config'
import { dataFolder, type Home } from './home'
import type { StoreLock } from './lock'
import { recordOfVersion1, recordSchema, type InstallRecord } from './records'
import { storedFile } from './stored-file'

/**
 * Written before a plugin leaves the index, and kept until its files are gone. While the index lists the
 * plugin the note means nothing; once it does not, whoever comes next can finish the removal.
 */
interface RemovalNote {
  record: InstallRecord
  /** What the config held, for an undo. */
  entry?: PluginEntry
  purge: boolean
  undoUntil: number
  /** Whether the config entry, and on a purge the data folder, are gone. */
  settled: boolean
}

export const removalsFile = storedFile<[Home], { notes: RemovalNote[] }>({
  path: (home) => join(home.dir, 'removed.json'),
  version: 2,
  migrations: {
    1: ({ notes }: { notes: RemovalNote[] }, home) => ({
      notes: notes.map((note) => ({ ...note, record: recordOfVersion1(note.record, home) })),
    }),
  },
  schema: z.object({
    notes: z.array(
      z.object({ record: recordSchema, purge: z.boolean(), undoUntil: z.number(), settled: z.boolean() }),
    ),
  }),
})

/** By plugin id. */
export function readRemovalNotes(home: Home): Map<string, RemovalNote> {
  const notes = removalsFile(home).readIfWhole()?.notes ?? []
  return new Map(notes.map((note) => [note.record.id, note]))
}

export function addRemovalNotes(lock: StoreLock, added: RemovalNote[]): void {
  const notes = readRemovalNotes(lock.home)
  for (const note of added) notes.set(note.record.id, note)
  writeNotes(lock, [...notes.values()])
}

export function dropRemovalNotes(lock: StoreLock, isDone: (note: RemovalNote) => boolean): void {
  const notes = [...readRemovalNotes(lock.home).values()]
  if (notes.some(isDone))
    writeNotes(
      lock,
      notes.filter((note) => !isDone(note)),
    )
}

/** Forgets each removal that the index has not seen, and finishes each that it has. */
export function settleRemovals(lock: StoreLock, records: InstallRecord[]): void {
  const listed = new Set(records.map(({ id }) => id))
  dropRemovalNotes(lock, ({ record }) => listed.has(record.id))
  const open = [...readRemovalNotes(lock.home).values()].filter(({ settled }) => !settled)
  if (open.length === 0) return
  editLockedConfig(lock, () => open.map(({ record }) => [['plugins', 'entries', record.id], undefined]))
  for (const { record, purge } of open) {
    if (purge) rmSync(dataFolder(lock.home, record.id), { recursive: true, force: true })
  }
  addRemovalNotes(
    lock,
    open.map((note) => ({ ...note, settled: true })),
  )
}

function writeNotes({ home }: StoreLock, notes: RemovalNote[]): void {
  if (notes.length > 0) removalsFile(home).write({ notes })
  else removalsFile(home).remove()
}
