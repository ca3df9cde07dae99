import { updatesVerdict } from '../../../shared/verdicts'
import type { KnownUpdates } from '../../../shared/views/versions'
import { style } from './style'
import { table } from './table'

/** Empty where the last check found nothing to tell. */
export function showKnownUpdates(updates: KnownUpdates): string {
  const { ok, message, undone = [] } = updatesVerdict(updates)
  if (ok && updates.available.length === 0) return ''
  const rows = [
    ...updates.available.map(({ id, version, commit }) => [id, version ?? commit?.slice(0, 7) ?? '']),
    ...undone.map(({ subject, text }) => [subject, style.red(text)]),
  ]
  return `At the last check: ${message}\n${table(rows, { indent: '  ' })}\n${style.cyan('plugboard plugins update --all')}`
}
