import { create } from 'zustand'

export type ScreenId = 'plugins' | 'discover' | 'tools' | 'agents' | 'diagnostics' | 'settings'

export const useNavigation = create<{ screen: ScreenId }>(() => ({ screen: 'plugins' }))

export function navigate(screen: ScreenId): void {
  useNavigation.setState({ screen })
}
