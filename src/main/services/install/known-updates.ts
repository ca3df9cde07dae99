import { join } from 'node:path'
import * as z from 'zod/mini'
import type { ErrorView } from '../../../shared/views/common'
import type { KnownUpdates, UpdateCheck } from '../../../shared/views/versions'
import { anyObject, readRecords, storedFile, type Home, type InstallRecord } from '../../store'

const DAY_MS = 24 * 60 * 60 * 1000

const text = z.optional(z.string())

const note = z.object({
  id: z.string(),
  /** The installed version that was checked. With another one in use, the note says nothing. */
  key: z.string(),
  offered: z.optional(z.object({ version: text, commit: text })),
  error: z.optional(anyObject<ErrorView>()),
})

const updatesFile = storedFile({
  path: (home: Home) => join(home.dir, 'updates.json'),
  version: 1,
  schema: z.object({ checkedAt: text, notes: z.array(note) }),
  cache: true,
})

const readNotes = (home: Home): { checkedAt?: string; notes: z.infer<typeof note>[] } =>
  updatesFile(home).readIfWhole() ?? { notes: [] }

/** Contacts no origin. */
export function knownUpdates(home: Home): KnownUpdates {
  const { checkedAt, notes } = readNotes(home)
  const records = notes.length > 0 ? readRecords(home) : []
  const keys = new Map(records.filter(({ pinned }) => !pinned).map(({ id, current }) => [id, current.key]))
  const standing = notes.filter(({ id, key }) => keys.get(id) === key)
  return {
    checkedAt,
    available: standing.flatMap(({ id, offered }) => (offered ? { id, ...offered } : [])),
    unchecked: standing.flatMap(({ id, error }) => (error ? { id, error } : [])),
  }
}

/** `records` are those that the checks were made against. */
export function noteChecks(home: Home, records: InstallRecord[], checks: UpdateCheck[]): void {
  if (checks.length === 0) return
  const before = readNotes(home)
  const notes = new Map(before.notes.map((note) => [note.id, note]))
  const keys = new Map(records.map(({ id, current }) => [id, current.key]))
  for (const { id, state, version, commit, error } of checks) {
    const key = keys.get(id)!
    const earlier = notes.get(id)
    if (state === 'available') notes.set(id, { id, key, offered: { version, commit } })
    else if (state === 'failed') notes.set(id, { ...(earlier?.key === key && earlier), id, key, error })
    else if (state === 'current') notes.delete(id)
  }
  const checkedAt = checks.length === records.length ? new Date().toISOString() : before.checkedAt
  const kept = [...notes.values()].filter(({ id }) => keys.has(id))
  updatesFile(home).write({ checkedAt, notes: kept })
}

export function isCheckDue(home: Home): boolean {
  const { checkedAt } = readNotes(home)
  return !checkedAt || Math.abs(Date.now() - Date.parse(checkedAt)) >= DAY_MS
}
