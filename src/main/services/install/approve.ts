import { lstatSync } from 'node:fs'
import { join } from 'node:path'
import type { PluginView } from '../../../shared/views/plugin'
import type { Review } from '../../../shared/views/review'
import { effectsOf } from '../../bundles'
import { bundleOf } from '../../settings'
import { findById, ownerOf, readFingerprints, readRecords, rootOf, type Home } from '../../store'
import { allowedAutomation } from './automation'
import { changeRecord } from './change-record'
import { reviewOf } from './review'

/** What an installed plugin runs, contacts and reads, for the user to see before `approvePlugin`. */
export function reviewInstalled(home: Home, typed: string): Promise<Review> {
  const record = findById(readRecords(home), typed)
  const { id, origin, current } = record
  const root = rootOf(home, record)
  const files = readFingerprints(home, id, current.key) ?? []
  const bytes = files.reduce(
    (sum, [path]) => sum + (lstatSync(join(root, path), { throwIfNoEntry: false })?.size ?? 0),
    0,
  )
  return reviewOf(
    home,
    { id, origin, bundle: bundleOf(home, { record }), version: current, root, files, bytes },
    record,
    { owner: ownerOf(record) },
  )
}

/** `reviewedRoot` is the review's `plugin.root`: a yes is for the version that the user saw. */
export function approvePlugin(
  home: Home,
  typed: string,
  reviewedRoot?: string,
  automation?: boolean,
): Promise<PluginView> {
  return changeRecord(
    home,
    typed,
    (record) => {
      const bundle = bundleOf(home, { record })
      return {
        ...record,
        current: { ...record.current, approved: Object.values(effectsOf(bundle)) },
        automation: allowedAutomation(bundle, record.automation, automation),
      }
    },
    reviewedRoot,
  )
}
