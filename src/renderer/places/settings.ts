import { create } from 'zustand'
import type { TrustReview } from '../../shared/views/settings'
import { navigate } from './navigation'

export const SETTINGS_TABS = {
  general: 'General',
  policy: 'Policy',
  workspace: 'Workspace',
  hooks: 'Hook packs',
  config: 'Config',
}

type SettingsTab = keyof typeof SETTINGS_TABS

interface SettingsState {
  tab: SettingsTab
  workspace?: string
  /** What the trust prompt shows. It is a copy, so that a yes is for the file as it was seen. */
  trustReview?: TrustReview
}

export const useSettings = create<SettingsState>(() => ({ tab: 'general' }))

export function showSettings(tab: SettingsTab): void {
  useSettings.setState({ tab })
  navigate('settings')
}

export function askForTrust(trustReview: TrustReview): void {
  useSettings.setState({ trustReview, workspace: trustReview.workspace })
  showSettings('workspace')
}

export function showWorkspace(workspace: string): void {
  useSettings.setState({ workspace })
  showSettings('workspace')
}
