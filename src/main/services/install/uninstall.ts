import { existsSync } from 'node:fs'
import type { Removal } from '../../../shared/views/versions'
import {
  addRemovalNotes,
  bareName,
  changeStore,
  dataFolder,
  idFinder,
  keptFolder,
  ownerOf,
  readRemovalNotes,
  recoveredFolder,
  removalEdits,
  type Home,
  type InstallRecord,
  type RemovalNote,
} from '../../store'
import { idsFor } from './dependencies'
import { notesOn } from './succession'

const UNDO_MS = 10 * 60_000

interface UninstallOptions {
  /** Also deletes its options, data and secrets, for good. It may name a plugin that was removed before. */
  purge?: boolean
  /** False deletes its files at once, where no gateway uses them. */
  undoable?: boolean
}

export async function uninstallPlugin(
  home: Home,
  typed: string,
  options?: UninstallOptions,
): Promise<Removal> {
  return (await uninstallPlugins(home, [typed], options))[0]!
}

/** Removes all of them or none. */
export async function uninstallPlugins(
  home: Home,
  typed: string[],
  options: UninstallOptions = {},
): Promise<Removal[]> {
  const { purge = false } = options
  const undoable = !purge && (options.undoable ?? true)
  const { notes, staying } = await changeStore(home, (store) => {
    const { lock, records, commit } = store
    const earlier = purge ? removedBefore(home, records, typed) : new Map<string, RemovalNote[]>()
    const leaving = new Set(typed.filter((name) => !earlier.has(name)).map(idFinder(records)))
    const staying = records.filter((record) => !leaving.has(record))
    const undoUntil = undoable ? Date.now() + UNDO_MS : 0
    const fresh = notesOn(store, [...leaving])
    const notes = [...fresh, ...[...earlier.values()].flat()].map((note) => ({
      ...note,
      purge,
      undoUntil,
      settled: false,
    }))
    addRemovalNotes(lock, notes)
    commit(staying, fresh.flatMap(removalEdits))
    return { notes, staying }
  })
  if (purge)
    await (
      await import('../options/forget')
    ).forgetSecrets(
      home,
      notes.map(({ record }) => ownerOf(record)),
    )

  const neededBy = dependants(staying)
  const ifKept = (folder: string): string | undefined => (!purge && existsSync(folder) ? folder : undefined)
  return notes.map(({ record }) => ({
    id: record.id,
    purged: purge,
    keptData: ifKept(dataFolder(home, ownerOf(record))),
    keptFiles: ifKept(keptFolder(home, ownerOf(record))),
    setAside: ifKept(recoveredFolder(home, record.id)),
    undoable,
    neededBy: neededBy.get(record.id) ?? [],
  }))
}

/** Deletes for good what was kept of one removed plugin. */
export async function forgetRemoved(home: Home, key: string): Promise<void> {
  const isKept = await changeStore(home, ({ lock }) => {
    const note = readRemovalNotes(home).get(key)
    if (note) addRemovalNotes(lock, [{ ...note, purge: true, undoUntil: 0, settled: false }])
    return !!note
  })
  if (isKept) await (await import('../options/forget')).forgetSecrets(home, [key])
}

/** For each name that no installed plugin answers to, the notes of the removed plugins that do. */
function removedBefore(home: Home, records: InstallRecord[], typed: string[]): Map<string, RemovalNote[]> {
  const notes = [...readRemovalNotes(home).values()].filter(({ purge }) => !purge)
  const installed = new Set(records.map(({ id }) => id))
  const removed = [...new Set(notes.map(({ record }) => record.id))].filter((id) => !installed.has(id))
  const names = new Set(records.flatMap(({ id }) => [id, bareName(id)]))
  const find = idFinder([...records, ...removed.map((id) => ({ id }))])
  return new Map(
    typed
      .filter((name) => !names.has(name))
      .map((name) => [name, find(name).id] as const)
      .filter(([, id]) => !installed.has(id))
      .map(([name, id]) => [name, notes.filter(({ record }) => record.id === id)]),
  )
}

function dependants(records: InstallRecord[]): Map<string, string[]> {
  const byId = new Map<string, string[]>()
  for (const { id, summary, origin } of records) {
    for (const needed of new Set(
      summary.dependencies.flatMap((dependency) => idsFor(dependency, { origin })),
    ))
      byId.set(needed, [...(byId.get(needed) ?? []), id])
  }
  return byId
}
