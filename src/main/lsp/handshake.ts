import { basename } from 'node:path'
import { pathToFileURL } from 'node:url'
import type { ClientCapabilities, InitializeParams, WorkspaceFolder } from 'vscode-languageserver-protocol'
import { APP_VERSION } from '../base'

const CAPABILITIES: ClientCapabilities = {
  window: { workDoneProgress: true },
  workspace: {
    configuration: true,
    workspaceFolders: true,
    didChangeWatchedFiles: { dynamicRegistration: true },
    symbol: {},
  },
  textDocument: {
    synchronization: { didSave: true },
    hover: { contentFormat: ['markdown', 'plaintext'] },
    definition: { linkSupport: true },
    references: {},
    documentSymbol: { hierarchicalDocumentSymbolSupport: true },
    publishDiagnostics: { versionSupport: true },
    diagnostic: { dynamicRegistration: true },
  },
}

export function workspaceFolders(root: string): WorkspaceFolder[] {
  return [{ uri: pathToFileURL(root).href, name: basename(root) }]
}

export function initializeParams(root: string, initializationOptions: unknown): InitializeParams {
  return {
    processId: process.pid,
    clientInfo: { name: 'Plugboard', version: APP_VERSION },
    rootPath: root,
    rootUri: pathToFileURL(root).href,
    workspaceFolders: workspaceFolders(root),
    capabilities: CAPABILITIES,
    initializationOptions,
  }
}
