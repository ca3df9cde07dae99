// Two ways to a hover's text. Each has a server of its own, with the same options and open files.
import { spawn } from 'node:child_process'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { createMessageConnection } from 'vscode-jsonrpc/node'
import { initializeParams } from '../../src/main/lsp/handshake'
import { withTypeScriptDefaults } from '../../src/main/lsp/typescript-options'
import { LANGUAGE_SERVERS } from '../../test/lsp/real-servers'
import { connectGateway } from '../../test/support/gateway'

function openingOf({ workspace, env }, { name, files }) {
  const server = LANGUAGE_SERVERS[name]
  const languageId = Object.values(server.extensionToLanguage)[0]
  const opened = Object.entries(files).map(([path, text]) => [
    'textDocument/didOpen',
    { textDocument: { uri: pathToFileURL(join(workspace, path)).href, languageId, version: 1, text } },
  ])
  return {
    ...server,
    initialize: initializeParams(
      workspace,
      withTypeScriptDefaults(server, { ...server, env, cwd: workspace }, workspace),
    ),
    notifications: [['initialized', {}], ...opened],
  }
}

export async function directly(machine, sample) {
  const { command, args, initialize, notifications } = openingOf(machine, sample)
  const child = spawn(command, args, {
    env: machine.env,
    cwd: machine.workspace,
    stdio: ['pipe', 'pipe', 'ignore'],
  })
  const rpc = createMessageConnection(child.stdout, child.stdin)
  rpc.onRequest((_, params) => params?.items?.map(() => null) ?? null)
  rpc.listen()
  await rpc.sendRequest('initialize', initialize)
  for (const [method, params] of notifications) await rpc.sendNotification(method, params)

  const textDocument = { uri: pathToFileURL(join(machine.workspace, sample.path)).href }
  return {
    async hover({ line, column }) {
      const position = { line: line - 1, character: column - 1 }
      return (await rpc.sendRequest('textDocument/hover', { textDocument, position }))?.contents.value.trim()
    },
    close: () => child.stdin.end(),
  }
}

export async function throughGateway(machine, { files }) {
  const { text, close } = await connectGateway(machine)
  for (const path of Object.keys(files)) await text('lsp_hover', { path, line: 1, column: 1 })
  return { hover: (place) => text('lsp_hover', place), close }
}
