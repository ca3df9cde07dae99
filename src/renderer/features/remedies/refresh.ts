import { setAsideSentence } from '../../../shared/labels'
import type { Refreshed } from '../../../shared/views/agents'
import { act, actFor } from '../../bridge/act'
import { toast, toastError } from '../../ui/toasts'

/** What bringing the agents up to date set aside, and what it could not do. */
export function tellOfRefresh({
  setAside,
  diagnostics = [],
}: Pick<Refreshed, 'setAside'> & Partial<Refreshed>): void {
  for (const one of setAside) {
    toast(setAsideSentence(one), { label: 'Show', run: () => act('desktop.showInFolder', { path: one.to }) })
  }
  diagnostics.forEach(toastError)
}

export async function refreshAgents(): Promise<void> {
  const result = await actFor('agents.refresh')
  if (result) tellOfRefresh(result.value)
}
