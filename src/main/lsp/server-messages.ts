import type { MessageConnection } from 'vscode-jsonrpc'
import type {
  ConfigurationParams,
  LogMessageParams,
  Registration,
  RegistrationParams,
  UnregistrationParams,
} from 'vscode-languageserver-protocol'
import { child } from '../base'
import { workspaceFolders } from './handshake'
import type { Waiter } from './waiter'

const NEED_NO_ACTION = [
  'window/workDoneProgress/create',
  'window/showMessageRequest',
  'workspace/codeLens/refresh',
  'workspace/diagnostic/refresh',
  'workspace/foldingRange/refresh',
  'workspace/inlayHint/refresh',
  'workspace/inlineValue/refresh',
  'workspace/semanticTokens/refresh',
]

/** What a server has said of itself since the handshake. */
export interface ServerState {
  registrations: Map<string, Registration>
  /** Work under way, such as indexing, by its token. */
  work: Map<unknown, { title: string; overdue?: boolean }>
}

interface Client {
  root: string
  settings: unknown
  onLog: (message: string) => void
  waiter: Waiter
}

/** Answers a server's own requests. Many servers serve nothing until these succeed. */
export function answerServer(rpc: MessageConnection, { root, settings, onLog, waiter }: Client): ServerState {
  const state: ServerState = { registrations: new Map(), work: new Map() }

  for (const method of NEED_NO_ACTION) rpc.onRequest(method, () => null)
  rpc.onRequest('workspace/workspaceFolders', () => workspaceFolders(root))
  rpc.onRequest('workspace/applyEdit', () => ({ applied: false, failureReason: 'This client only reads.' }))
  rpc.onRequest('window/showDocument', () => ({ success: false }))
  rpc.onRequest('workspace/configuration', ({ items }: ConfigurationParams) =>
    items.map(({ section }) => (section ? sectionOf(settings, section) : settings) ?? null),
  )
  rpc.onRequest('client/registerCapability', ({ registrations }: RegistrationParams) => {
    for (const registration of registrations) state.registrations.set(registration.id, registration)
    waiter.wake()
  })
  rpc.onRequest('client/unregisterCapability', ({ unregisterations }: UnregistrationParams) => {
    for (const { id } of unregisterations) state.registrations.delete(id)
  })

  for (const method of ['window/logMessage', 'window/showMessage']) {
    rpc.onNotification(method, ({ message }: LogMessageParams) => onLog(message))
  }
  rpc.onUnhandledProgress(({ token, value }) => {
    const { kind, title } = value as { kind?: string; title?: string }
    if (kind === 'begin') state.work.set(token, { title: title || 'working' })
    if (kind === 'end') state.work.delete(token)
    waiter.wake()
  })
  return state
}

/** Settings may be nested, or keyed by the dotted name. */
function sectionOf(settings: unknown, section: string): unknown {
  return child(settings, section) ?? section.split('.').reduce(child, settings)
}
