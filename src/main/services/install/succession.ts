import { own, type JsonObject } from '../../base'
import { isAmendment, serverId } from '../../settings'
import {
  addRemovalNotes,
  asideFolder,
  carryAddedFiles,
  editedFiles,
  editLockedConfig,
  keepUserFiles,
  ownerOf,
  placedVersion,
  readRemovalNotes,
  removalEdits,
  setAside,
  type ConfigEdit,
  type InstallRecord,
  type RemovalNote,
  type Store,
} from '../../store'

const SWITCHES = ['enabled', 'disabled']

export interface Succession {
  /** What the index lists under that id now. */
  installed?: InstallRecord
  next: InstallRecord
  /** Puts the files of `next` into the store. */
  place?: () => void
}

interface FollowingEdits {
  /** Edits that apply only where a removed plugin does not get its old switch back. */
  defaults?: ConfigEdit[]
  edits?: ConfigEdit[]
}

/**
 * Commits each `next` in place of what is installed. Another version of the same plugin takes over all that the
 * user and its servers have added; a namesake gets nothing; a plugin that was removed gets back what was kept.
 */
export function succeed(
  store: Store,
  changes: Succession[],
  { defaults = [], edits = [] }: FollowingEdits = {},
): void {
  const { lock, records, commit } = store
  const { home } = lock
  const isSame = ({ installed, next }: Succession): boolean =>
    !!installed && ownerOf(installed) === ownerOf(next)
  const newcomers = changes.filter((change) => !isSame(change))
  const displaced = notesOn(
    store,
    newcomers.flatMap(({ installed }) => installed ?? []),
  )
  const kept = readRemovalNotes(home)
  const returning = newcomers
    .flatMap(({ next }) => kept.get(ownerOf(next)) ?? [])
    .filter(({ purge }) => !purge)

  // Before the index: no namesake may find another's values, and what was switched off is never on.
  // The notes come first, and from them the next change undoes this if the index does not follow.
  addRemovalNotes(lock, [
    ...displaced.map((note) => ({ ...note, settled: true })),
    ...returning.map((note) => ({ ...note, settled: false })),
  ])
  const switches = returning.flatMap((note) => switchesOf(store, note))
  if (displaced.length + switches.length > 0)
    editLockedConfig(lock, () => [...displaced.flatMap(valuesOf), ...switches])
  // A namesake with the very same files takes over the folder, so that is cleared first.
  const nextKeys = new Map(changes.map(({ next }) => [next.id, next.current.key]))
  const sharesFolder = ({ record }: RemovalNote): boolean => nextKeys.get(record.id) === record.current.key
  for (const { record } of displaced.filter(sharesFolder)) keepUserFiles(home, record)

  for (const { place } of changes) place?.()
  const deleteOriginals = changes.filter(isSame).flatMap(({ installed, next }) => {
    if (installed!.current.key === next.current.key) return []
    const [from, to] = [placedVersion(home, installed!), placedVersion(home, next)]
    if (!from) return []
    const aside = asideFolder(home, next.id, installed!.current.key)
    setAside(from.root, editedFiles(from), aside)
    return to ? carryAddedFiles(from, to, aside) : []
  })

  const byId = new Map([...records, ...changes.map(({ next }) => next)].map((record) => [record.id, record]))
  const restored = new Set(switches.map(([path]) => path.join('/')))
  commit(
    [...byId.values()].sort((a, b) => (a.order ?? 0) - (b.order ?? 0)),
    [...defaults.filter(([path]) => !restored.has(path.join('/'))), ...edits],
  )
  for (const finish of deleteOriginals) finish()
  for (const note of displaced) if (!sharesFolder(note)) keepUserFiles(home, note.record)
}

/** What the config holds for each plugin that is about to leave. */
export function notesOn({ records, config }: Store, leaving: InstallRecord[]): RemovalNote[] {
  const gone = new Set(leaving)
  const namesInUse = new Set(
    records.flatMap((record) => (gone.has(record) ? [] : record.summary.mcpServers.map(({ name }) => name))),
  )
  return leaving.map((record) => {
    const keys = record.summary.mcpServers.flatMap(({ name }) => [
      serverId(record.id, name),
      ...(namesInUse.has(name) ? [] : [name]),
    ])
    const amendments = keys.flatMap((key): [string, JsonObject][] => {
      const entry = own(config.mcp?.servers, key)
      // A mere switch holds no value, and may be meant for any server of that name.
      const holdsValues =
        entry && isAmendment(entry) && Object.keys(entry).some((field) => !SWITCHES.includes(field))
      return holdsValues ? [[key, entry]] : []
    })
    const entry = own(config.plugins?.entries, record.id)
    return {
      record,
      entry,
      amendments: Object.fromEntries(amendments),
      purge: false,
      undoUntil: 0,
      settled: false,
    }
  })
}

/** The edits that remove a displaced plugin's values. Its switches stay, since they give a namesake nothing. */
function valuesOf(note: RemovalNote): ConfigEdit[] {
  return removalEdits(note).map(([path]) => [path[0] === 'plugins' ? [...path, 'options'] : path, undefined])
}

/**
 * The edits that give a removed plugin its switches back, unless the config has switched it on or off since.
 */
function switchesOf({ config }: Store, { record: { id }, entry = {} }: RemovalNote): ConfigEdit[] {
  if (own(config.plugins?.entries, id)?.enabled !== undefined) return []
  return Object.entries(entry)
    .filter(([key]) => key !== 'options')
    .map(([key, value]) => [['plugins', 'entries', id, key], value])
}
