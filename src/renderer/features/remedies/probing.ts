import { create } from 'zustand'
import { act } from '../../bridge/act'

/** The ids of the plugins and servers that are being asked for their tools. */
export const useProbing = create<{ ids: string[] }>(() => ({ ids: [] }))

/** Goes on when the user looks elsewhere. What a server answers, or why it does not, shows in its row. */
export async function probe(ids: string[]): Promise<void> {
  if (ids.length === 0) return
  useProbing.setState((state) => ({ ids: [...state.ids, ...ids] }))
  await act('servers.probe', { ids })
  useProbing.setState((state) => ({ ids: state.ids.filter((id) => !ids.includes(id)) }))
}
