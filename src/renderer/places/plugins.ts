import { create } from 'zustand'
import { navigate } from './navigation'

export type PluginFilter = 'all' | 'attention' | 'updates' | 'off'

export const PLUGIN_TABS = {
  capabilities: 'Capabilities',
  readme: 'Readme',
  files: 'Files',
  options: 'Options',
  logs: 'Logs',
  versions: 'Versions',
}

type PluginTab = keyof typeof PLUGIN_TABS

interface PluginsState {
  search: string
  filter: PluginFilter
  selectedId?: string
  tab: PluginTab
  /** The file open in the Files tab. */
  file?: string
}

export const usePlugins = create<PluginsState>(() => ({ search: '', filter: 'all', tab: 'capabilities' }))

export function showPlugin(id: string, tab: PluginTab = 'capabilities', file?: string): void {
  usePlugins.setState({ selectedId: id, tab, file, search: '', filter: 'all' })
  navigate('plugins')
}

export function selectPlugin(id: string): void {
  usePlugins.setState({ selectedId: id, file: undefined })
}

export function showUpdates(): void {
  usePlugins.setState({ search: '', filter: 'updates' })
  navigate('plugins')
}
