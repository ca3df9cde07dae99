import { create } from 'zustand'
import { navigate } from './navigation'

export type ToolFilter = 'all' | 'off' | 'destructive'

interface ToolsState {
  search: string
  filter: ToolFilter
  /** Whose view of the tools is shown and switched; absent for all agents. */
  agent?: string
  /** The key of a list entry. */
  selected?: string
  /** Where the playground's servers work. */
  workspace?: string
  isAddingServer: boolean
}

export const OVERVIEW = 'overview'
export const toolKey = (name: string): string => `tool:${name}`
export const sourceKey = (id: string): string => `source:${id}`

export const useTools = create<ToolsState>(() => ({
  search: '',
  filter: 'all',
  isAddingServer: false,
}))

function show(selected: string): void {
  useTools.setState({ selected, search: '', filter: 'all' })
  navigate('tools')
}

export const showTool = (name: string): void => show(toolKey(name))
export const showServer = (id: string): void => show(sourceKey(id))

export function showToolsOf(agent: string): void {
  useTools.setState({ agent })
  show(OVERVIEW)
}

export function addServer(): void {
  useTools.setState({ isAddingServer: true })
  navigate('tools')
}
