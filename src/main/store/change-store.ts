import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { attempt, renamePatiently, writeFileAtomically } from '../base'
import { noteAttemptedChange } from './choices-stamp'
import { cleanUp } from './clean-up'
import { readConfig } from './config'
import type { Config } from './config-schema'
import { editLockedConfig, type ConfigEdit } from './edit-config'
import type { Home } from './home'
import { withStoreLock, type StoreLock } from './lock'
import type { InstallRecord } from './model'
import { writeRecordCopy } from './record-copies'
import { renewRecords, writeRecords } from './records'
import { settleRemovals } from './removals'

/** A change tidies up after the plugins that it touched, and after this many others. */
const MOST_BYSTANDERS = 100

export interface Store {
  lock: StoreLock
  records: InstallRecord[]
  config: Config
  /** The one step that makes a change real. `edits` follow it, so the state must be right without them. */
  commit: (records: InstallRecord[], edits?: ConfigEdit[]) => void
}

/** Runs `change` under the lock, on the store as it is now, and clears away what is no longer used. */
export function changeStore<T>(home: Home, change: (store: Store) => T): Promise<T> {
  return withStoreLock(home, async (lock) => {
    noteAttemptedChange()
    const records = renewRecords(lock)
    settleRemovals(lock, records)
    const config = readConfig(home)
    let current = records

    const commit: Store['commit'] = (next, edits = []) => {
      // Installed plugins without a config count as a config that was lost.
      if (current.length === 0 && !existsSync(home.config))
        writeFileAtomically(home.config, '{}\n', { mode: 0o600 })
      if (edits.length === 0) writeRecords(lock, next)
      else
        withIndexRestoredOnFailure(home, () => {
          writeRecords(lock, next)
          editLockedConfig(lock, () => edits)
        })
      current = next
    }

    try {
      return change({ lock, records, config, commit })
    } finally {
      // The outcome is decided by now. What cannot be tidied is left for the next change, or for doctor.
      await attempt(() => {
        const untouched = new Set(records)
        for (const record of current) if (!untouched.has(record)) writeRecordCopy(lock, record)
        settleRemovals(lock, current)
        cleanUp(lock, current, config, allButSome(current.filter((record) => untouched.has(record))))
      })
    }
  })
}

/** The ids of these plugins, but for a run of them that starts anywhere. */
function allButSome(records: InstallRecord[]): Set<string> {
  const start = Math.floor(Math.random() * records.length)
  const inTurn = [...records.slice(start), ...records.slice(0, start)]
  return new Set(inTurn.slice(MOST_BYSTANDERS).map(({ id }) => id))
}

/** The old index is copied beforehand, since a full disk would not take it afterwards. */
function withIndexRestoredOnFailure(home: Home, work: () => void): void {
  const spare = `${home.index}.spare.tmp`
  const existed = existsSync(home.index)
  if (existed) writeFileSync(spare, readFileSync(home.index), { mode: 0o600 })
  try {
    work()
  } catch (error) {
    if (existed) renamePatiently(spare, home.index)
    else rmSync(home.index, { force: true })
    throw error
  }
  rmSync(spare, { force: true })
}
