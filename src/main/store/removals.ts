import { rmSync } from 'node:fs'
import { join } from 'node:path'
import * as z from 'zod/mini'
import { editJson, own, type JsonObject } from '../base'
import type { Config, PluginEntry } from './config-schema'
import { editLockedConfig, type ConfigEdit } from './edit-config'
import { dataFolder, keptFolder, ownerOf, type Home } from './home'
import type { StoreLock } from './lock'
import type { InstallRecord } from './model'
import { recordOfVersion1, recordSchema } from './records'
import { storedFile } from './stored-file'
import { carryAddedFiles, editedFiles, setAside } from './user-files'
import { asideFolder, placedVersion } from './versions'

/**
 * Written before a plugin leaves the index, and kept until it comes back or is purged. Whoever next holds
 * the lock can finish from it: a removal where the index lacks the plugin, a return where it lists it.
 */
export interface RemovalNote {
  record: InstallRecord
  /** What the config held for it. */
  entry?: PluginEntry
  /** The user's changes to its servers, from `mcp.servers`. */
  amendments?: Record<string, JsonObject>
  purge: boolean
  /** Its files stay until then. */
  undoUntil: number
  /** Whether its config entry and added files are out of the way, and on a purge its data gone. */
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

/** By `ownerOf` its record, the latest removal last. */
export function readRemovalNotes(home: Home): Map<string, RemovalNote> {
  const notes = removalsFile(home).read()?.notes ?? []
  return new Map(notes.map((note) => [ownerOf(note.record), note]))
}

export function addRemovalNotes(lock: StoreLock, added: RemovalNote[]): void {
  if (added.length === 0) return
  const notes = readRemovalNotes(lock.home)
  for (const note of added) notes.set(ownerOf(note.record), note)
  writeNotes(lock, [...notes.values()])
}

export function dropRemovalNotes(lock: StoreLock, isDone: (note: RemovalNote) => boolean): void {
  const notes = [...readRemovalNotes(lock.home).values()]
  const staying = notes.filter((note) => !isDone(note))
  if (staying.length < notes.length) writeNotes(lock, staying)
}

/** The ids that `settleRemovals` has work to do for. */
export function unfinishedRemovals(home: Home, records: InstallRecord[]): string[] {
  const listed = new Set(records.map(ownerOf))
  return [...readRemovalNotes(home)].flatMap(([owner, { record, settled }]) =>
    settled && !listed.has(owner) ? [] : record.id,
  )
}

/** Gives each listed plugin what its note kept, and finishes the removal of each that is not listed. */
export function settleRemovals(lock: StoreLock, records: InstallRecord[]): void {
  const { home } = lock
  const notes = [...readRemovalNotes(home)]
  if (notes.length === 0) return
  const listed = new Map(records.map((record) => [ownerOf(record), record]))
  const back = notes.filter(([owner]) => listed.has(owner))
  const open = notes.filter(([owner, { settled }]) => !listed.has(owner) && !settled)
  if (back.length + open.length === 0) return

  const ids = new Set(records.map(({ id }) => id))
  editLockedConfig(lock, (config) => [
    ...choiceEdits(
      config,
      new Set(open.flatMap(([, { record, purge }]) => (purge && !ids.has(record.id) ? record.id : []))),
    ),
    // The entry under its id may be a namesake's by now.
    ...open.flatMap(([, note]) => (ids.has(note.record.id) ? [] : removalEdits(note))),
    ...back.flatMap(([, note]) => returnEdits(config, note)),
  ])
  for (const [owner] of back) returnKeptFiles(home, listed.get(owner)!)
  for (const [owner, { record, purge }] of open) {
    if (purge)
      for (const folder of [dataFolder, keptFolder])
        rmSync(folder(home, owner), { recursive: true, force: true })
    else if (!ids.has(record.id)) keepUserFiles(home, record)
  }
  writeNotes(
    lock,
    notes.filter(([owner]) => !listed.has(owner)).map(([, note]) => ({ ...note, settled: true })),
  )
}

/** The config as it is once `settleRemovals` has run, for those who read after a change that was killed half-way. */
export function withKeptValues(home: Home, config: Config, records: InstallRecord[]): Config {
  const notes = removalsFile(home).readIfWhole()?.notes ?? []
  if (notes.length === 0) return config
  const listed = new Set(records.map(ownerOf))
  const edits = notes.flatMap((note) => (listed.has(ownerOf(note.record)) ? returnEdits(config, note) : []))
  return edits.length > 0 ? (JSON.parse(editJson(JSON.stringify(config), edits)) as Config) : config
}

function returnEdits(
  { plugins, mcp }: Config,
  { record, entry, amendments = {} }: RemovalNote,
): ConfigEdit[] {
  return [
    ...Object.entries(entry?.options ?? {})
      .filter(([key]) => own(own(plugins?.entries, record.id)?.options, key) === undefined)
      .map(([key, value]): ConfigEdit => [['plugins', 'entries', record.id, 'options', key], value]),
    ...Object.entries(amendments)
      .filter(([key]) => !own(mcp?.servers, key))
      .map(([key, value]): ConfigEdit => [['mcp', 'servers', key], value]),
  ]
}

export function removalEdits({ record, amendments = {} }: RemovalNote): ConfigEdit[] {
  return [
    [['plugins', 'entries', record.id], undefined],
    ...Object.keys(amendments).map((key): ConfigEdit => [['mcp', 'servers', key], undefined]),
  ]
}

/** Its switches in projects and its pin stay in the config while it is removed, and go with a purge. */
function choiceEdits({ projects = {}, context }: Config, purged: Set<string>): ConfigEdit[] {
  const edits = Object.entries(projects).flatMap(([root, { plugins = {} }]) =>
    Object.keys(plugins)
      .filter((id) => purged.has(id))
      .map((id): ConfigEdit => [['projects', root, 'plugins', id], undefined]),
  )
  const pinned = context?.pinned?.filter((id) => !purged.has(id))
  return pinned?.length === context?.pinned?.length ? edits : [...edits, [['context', 'pinned'], pinned]]
}

/** Takes what was added to a leaving plugin's folder into safe keeping, and sets aside what was edited. */
export function keepUserFiles(home: Home, record: InstallRecord): void {
  const placed = placedVersion(home, record)
  if (!placed) return
  const aside = asideFolder(home, record.id, record.current.key)
  setAside(placed.root, editedFiles(placed), aside)
  carryAddedFiles(placed, { root: keptFolder(home, ownerOf(record)), files: [] }, aside)()
}

function returnKeptFiles(home: Home, record: InstallRecord): void {
  const placed = placedVersion(home, record)
  if (!placed) return
  const kept = keptFolder(home, ownerOf(record))
  carryAddedFiles({ root: kept, files: [] }, placed, asideFolder(home, record.id, record.current.key))
  rmSync(kept, { recursive: true, force: true })
}

function writeNotes({ home }: StoreLock, notes: RemovalNote[]): void {
  if (notes.length > 0) removalsFile(home).write({ notes })
  else removalsFile(home).remove()
}
