import { existsSync } from 'node:fs'
import type { PluginView } from '../../../shared/views/plugin'
import type { VersionView } from '../../../shared/views/versions'
import { PlugboardError } from '../../base'
import {
  awaitsApproval,
  findById,
  readAgain,
  readRecords,
  receiptFile,
  rootOf,
  type Home,
  type InstallRecord,
} from '../../store'
import { changeRecord } from './change-record'
import { ownerFinder } from './owners'
import { isSameOrigin } from './replacement'

/** The version in use, then the one that a rollback goes back to. */
export function listVersions(home: Home, typed: string): VersionView[] {
  const record = findById(readRecords(home), typed)
  const earlier = earlierVersionOf(home, record)
  return [record, ...(earlier ? [earlier] : [])].map(
    ({ current: { contentHash, approved, ...version }, summary }) => ({
      ...version,
      approved: !awaitsApproval(approved, summary.effects),
      current: version.key === record.current.key,
    }),
  )
}

/** Swaps the two kept versions. Each keeps its own approval, so one that was held back stays so. */
export function rollbackPlugin(home: Home, typed: string): Promise<PluginView> {
  return changeRecord(home, typed, (record) => {
    const earlier = earlierVersionOf(home, record)
    if (earlier && existsSync(rootOf(home, earlier))) return earlier
    throw new PlugboardError(
      'no-previous-version',
      record.previous
        ? `The files of the earlier version of ${record.id} are gone.`
        : `${record.id} has no earlier version to go back to.`,
    )
  })
}

function earlierVersionOf(home: Home, record: InstallRecord): InstallRecord | undefined {
  const { id, current, previous } = record
  const origin = previous && receiptFile(home, id, previous.key).readIfWhole()?.origin
  if (!origin) return undefined
  const earlier = readAgain(home, { ...record, origin, current: previous, previous: current })
  if (isSameOrigin(origin, record.origin)) return earlier
  const { owner } = ownerFinder(home)(earlier, record)
  return { ...earlier, owner, automation: undefined, pinned: undefined }
}

/** A pinned plugin is left out of updates. */
export function setPinned(home: Home, typed: string, pinned: boolean): Promise<PluginView> {
  return changeRecord(home, typed, (record) => ({ ...record, pinned }))
}
