import type { PluginView } from '../../../shared/views/plugin'
import type { ReviewedAutomation } from '../../../shared/views/review'
import { redactText } from '../../base'
import { automationOf, digestOf, type Bundle } from '../../bundles'
import { bundleOf } from '../../settings'
import {
  automationDigests,
  automationState,
  findById,
  readRecords,
  rootOf,
  type Home,
  type InstallRecord,
} from '../../store'
import { changeRecord } from './change-record'

/** Gives or withdraws the yes for what the plugin's automation is now. `reviewedRoot` names the version that the user saw. */
export function setAutomation(
  home: Home,
  typed: string,
  on: boolean,
  reviewedRoot?: string,
): Promise<PluginView> {
  return changeRecord(
    home,
    typed,
    (record) => ({
      ...record,
      automation: allowedAutomation(bundleOf(home, { record }), record.automation, on),
    }),
    on ? reviewedRoot : undefined,
  )
}

export function viewAutomation(home: Home, typed: string): ReviewedAutomation & { root: string } {
  const record = findById(readRecords(home), typed)
  const { state, items } = reviewAutomation(bundleOf(home, { record }), record)
  return {
    state,
    items: state === 'held' ? items : items.map(({ isNew, ...item }) => item),
    root: rootOf(home, record),
  }
}

/** What a record allows of `bundle` after the user's answer, or without one. */
export function allowedAutomation(bundle: Bundle, before?: string[], answer?: boolean): string[] | undefined {
  const summary = { automation: automationOf(bundle) }
  if (answer === false) return undefined
  if (answer && summary.automation.length > 0) return automationDigests(summary)
  // An item that an update takes out needs a new yes to come back.
  return before && automationState(before, summary) !== 'held' ? automationDigests(summary) : before
}

/** `installed` is the plugin that this is another version of. What it did not have or allow is marked. */
export function reviewAutomation(bundle: Bundle, installed?: InstallRecord): ReviewedAutomation {
  const automation = automationOf(bundle)
  const known = installed && new Set(installed.automation ?? automationDigests(installed.summary))
  const items = automation.map((item) => ({
    ...item,
    text: redactText(item.text),
    isNew: known && !known.has(digestOf(item)),
  }))
  return {
    state: automationState(installed?.automation, { automation }),
    items: items.toSorted((a, b) => Number(!a.isNew) - Number(!b.isNew)),
  }
}
