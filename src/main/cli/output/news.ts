import { setAsideSentence } from '../../../shared/labels'
import type { Refreshed, SetAside } from '../../../shared/views/agents'
import { inert } from './print'
import { showDiagnostic } from './status'

export const showSetAside = (entries: SetAside[]): string[] => entries.map(setAsideSentence)

export function showNews({ setAside, diagnostics }: Refreshed): string {
  return [...showSetAside(setAside), ...diagnostics.map(showDiagnostic)].join('\n')
}

/** On stderr, since the command has printed its own document by now. */
export function printNews(news: Refreshed): void {
  const text = showNews(inert(news))
  if (text) process.stderr.write(`${text}\n`)
}
