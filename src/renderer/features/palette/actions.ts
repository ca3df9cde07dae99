import type { CommandId } from '../../../shared/commands'
import { showAgents } from '../../places/agents'
import { showDiagnostics } from '../../places/diagnostics'
import { openInstallDialog } from '../../places/install'
import { navigate } from '../../places/navigation'
import { addServer } from '../../places/tools'
import { copyReport, restartGateways } from '../diagnostics/actions'
import { usePalette } from './store'

export const ACTIONS: Record<CommandId, () => unknown> = {
  palette: () => usePalette.setState({ isOpen: true }),
  search: focusSearch,
  plugins: () => navigate('plugins'),
  discover: () => navigate('discover'),
  tools: () => navigate('tools'),
  agents: () => navigate('agents'),
  diagnostics: () => navigate('diagnostics'),
  settings: () => navigate('settings'),
  install: openInstallDialog,
  addServer,
  team: () => showAgents('team'),
  restartGateways,
  doctor: () => showDiagnostics('problems'),
  logs: () => showDiagnostics('logs'),
  copyReport,
}

export const isDialogOpen = (): boolean => Boolean(document.querySelector('dialog[open]'))

/** A dialog is a question, and waits for its answer. */
export function runCommand(id: CommandId): void {
  if (!isDialogOpen()) ACTIONS[id]()
}

function focusSearch(): void {
  const field = document.querySelector<HTMLInputElement>('main input[type=search]')
  if (!field) return void ACTIONS.palette()
  field.focus()
  field.select()
}
