import { create } from 'zustand'
import type { UpdateCheck } from '../../../shared/views/versions'

interface UpdatesState {
  /** Origins are contacted only when the user asks, so nothing is known before. */
  wasChecked: boolean
  available: Set<string>
}

export const useUpdates = create<UpdatesState>(() => ({ wasChecked: false, available: new Set() }))

export function noteUpdates(checks: Pick<UpdateCheck, 'id' | 'state'>[]): void {
  const available = new Set(useUpdates.getState().available)
  for (const { id, state } of checks) {
    if (state === 'available') available.add(id)
    else available.delete(id)
  }
  useUpdates.setState({ available })
}
