// How an action turned out, worded once for the window and the command line.
import { counted } from './labels'
import type { ImportItem, ImportOffer, ImportResult } from './views/agents'
import type { MoveInPreview } from './views/move-in'
import type { Verdict } from './views/common'
import type { Difference, SyncResult } from './views/team'
import type { KnownUpdates } from './views/versions'

const WHY_HELD: Partial<Record<Difference['kind'], string>> = {
  switch:
    'A sync for one project changes no switch that others share, and none in the project’s own settings.',
  policy: 'Rules of your own are replaced only with your yes.',
  names: 'Tool names move only with your yes, and never from a server that the file does not list.',
}

export function syncVerdict({ file, project, held }: Pick<SyncResult, 'file' | 'project' | 'held'>): Verdict {
  const subject = project ? `The project ${project}` : 'This machine'
  if (held.length === 0) return { ok: true, message: `${subject} matches ${file}.` }
  return {
    ok: false,
    message: `${subject} differs from ${file} in ${counted(held.length, 'way')}.`,
    undone: held.map(({ subject, change }) => ({ subject, text: change })),
    hint: [...new Set(held.flatMap(({ kind }) => WHY_HELD[kind] ?? []))].join(' ') || undefined,
  }
}

export function restartVerdict({ restarted }: { restarted: number }): Verdict {
  return restarted > 0
    ? { ok: true, message: `Restarted ${counted(restarted, 'gateway')}.` }
    : { ok: false, message: 'No gateway is running. An agent starts its own.' }
}

export function differencesOf({ ranAutomation, differences = [] }: ImportItem): string[] {
  return ranAutomation
    ? ['Its hooks and standing rules work only once you switch on its automation.', ...differences]
    : differences
}

/** `offer` is what the user said yes to. */
export function importVerdict(offer: ImportOffer, result: ImportResult): Verdict {
  const skipped = (['plugins', 'marketplaces', 'servers', 'policy'] as const).flatMap((kind) =>
    result[kind]
      .filter(
        ({ id, state }) =>
          state === 'skipped' && offer[kind].some((item) => item.id === id && item.state === 'new'),
      )
      .map(({ id, reason = 'skipped' }) => ({ subject: id, text: reason })),
  )
  const unread = offer.diagnostics.map(({ message }) => ({ subject: offer.name, text: message }))
  const undone = [...unread, ...skipped]
  const names = result.withheld.map(({ name }) => name).join(', ')
  const hint = names
    ? `What ${names} already had is withheld from it, so that nothing arrives twice.`
    : undefined
  return undone.length === 0
    ? { ok: true, message: `Imported from ${offer.name}.`, hint }
    : { ok: false, message: `Not everything was imported from ${offer.name}.`, undone, hint }
}

export function updatesVerdict({ available, unchecked }: KnownUpdates): Verdict {
  const sentences = [
    available.length > 0 && `${counted(available.length, 'update')} found.`,
    unchecked.length > 0 && `${counted(unchecked.length, 'plugin')} could not be checked.`,
  ]
  return {
    ok: unchecked.length === 0,
    message: sentences.filter(Boolean).join(' ') || 'No updates.',
    undone: unchecked.map(({ id, error }) => ({ subject: id, text: error.message.replace(`${id}: `, '') })),
  }
}

export function moveInVerdict({ name, items }: MoveInPreview): Verdict {
  const left = items.filter(({ stays }) => stays)
  const hint =
    left.length < items.length
      ? `Restart ${name}. Disconnecting it switches its own copies back on.`
      : undefined
  if (left.length === 0) return { ok: true, message: `${name} now uses Plugboard’s copies.`, hint }
  return {
    ok: false,
    message: `${name} keeps some of its own copies.`,
    hint,
    undone: left.map(({ id, stays }) => ({ subject: id, text: stays! })),
  }
}
