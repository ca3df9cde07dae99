import { existsSync } from 'node:fs'
import type { Task } from '../../../shared/views/common'
import type { PluginView } from '../../../shared/views/plugin'
import type { RemovedPlugin } from '../../../shared/views/versions'
import { PlugboardError, valueOf } from '../../base'
import {
  bareName,
  changeStore,
  ownerOf,
  readRemovalNotes,
  rootOf,
  type Home,
  type InstallRecord,
} from '../../store'
import { describeOrigin } from '../plugins/origin'
import { viewPlugins } from '../plugins/view'
import { Catalogues } from './catalogues'
import { prepare, type PreparedInstall } from './plan'
import { stage } from './stage'
import { succeed } from './succession'

/** The plugins whose options, switches, secrets and data are kept, the latest first. */
export function listRemoved(home: Home): RemovedPlugin[] {
  return removedRecords(home).map((record) => ({
    key: ownerOf(record),
    id: record.id,
    version: record.current.version,
    origin: describeOrigin(record.origin),
  }))
}

/** Fetches and reviews what a removed plugin's origin holds now. Installing that gives it all that was kept. */
export function prepareRestore(home: Home, typed: string, task: Task = {}): Promise<PreparedInstall> {
  const record = findRemoved(home, typed)
  return prepare(home, {}, task, async ({ scratch, installed }) => {
    const wanted = await new Catalogues(home, [...installed.values()], task).latest(record)
    return (await stage([wanted], scratch, task)).map(valueOf)
  })
}

/** Brings back the very version that was just removed, with its approvals. */
export async function undoUninstall(home: Home, id: string): Promise<PluginView> {
  await changeStore(home, (store) => {
    const note = [...readRemovalNotes(home).values()].find(
      ({ record, undoUntil }) => record.id === id && undoUntil > Date.now(),
    )
    if (!note || store.records.some((record) => record.id === id) || !existsSync(rootOf(home, note.record))) {
      throw new PlugboardError('too-late', `The removal of ${id} can no longer be undone.`, {
        hint: 'Restore it from the removed plugins.',
      })
    }
    succeed(store, [{ next: note.record }])
  })
  return (await viewPlugins(home, [id]))[0]!
}

function removedRecords(home: Home): InstallRecord[] {
  return [...readRemovalNotes(home).values()].flatMap(({ record, purge }) => (purge ? [] : record)).reverse()
}

function findRemoved(home: Home, typed: string): InstallRecord {
  const wanted = typed.trim().toLowerCase()
  const records = removedRecords(home)
  const exact = records.find((record) => ownerOf(record) === wanted)
  const [match, ...others] = exact ? [exact] : records.filter(({ id }) => [id, bareName(id)].includes(wanted))
  if (!match) {
    throw new PlugboardError('not-removed', `Nothing is kept of a plugin called "${typed}".`, {
      hint: 'See `plugboard plugins restore`.',
    })
  }
  if (others.length > 0) {
    throw new PlugboardError('ambiguous-name', `Several removed plugins are called "${typed}".`, {
      hint: `Name one of: ${[match, ...others].map(ownerOf).join(', ')}.`,
    })
  }
  return match
}
