import { create } from 'zustand'
import { navigate } from './navigation'

export const DIAGNOSTICS_TABS = {
  overview: 'Overview',
  problems: 'Problems',
  gateways: 'Gateways',
  timeline: 'Timeline',
  logs: 'Logs',
}

type DiagnosticsTab = keyof typeof DIAGNOSTICS_TABS

interface DiagnosticsState {
  tab: DiagnosticsTab
  /** The server or plugin whose log is shown; absent for all. */
  logSubject?: string
}

export const useDiagnostics = create<DiagnosticsState>(() => ({ tab: 'overview' }))

export function showDiagnostics(tab: DiagnosticsTab, logSubject?: string): void {
  useDiagnostics.setState({ tab, logSubject })
  navigate('diagnostics')
}
