// A language server that pushes diagnostics, and serves nothing until its own requests have succeeded.
import { setTimeout as sleep } from 'node:timers/promises'
import { createMessageConnection } from 'vscode-jsonrpc/node'

const rpc = createMessageConnection(process.stdin, process.stdout)
const texts = new Map()
const languages = new Map()
const seen = { label: process.argv[2], pid: process.pid, watched: [] }
let ready

rpc.onRequest('initialize', ({ rootUri, initializationOptions }) => {
  Object.assign(seen, { rootUri, initializationOptions })
  return { capabilities: { hoverProvider: true, textDocumentSync: 1 } }
})
rpc.onNotification('initialized', () => {
  const method = 'workspace/didChangeWatchedFiles'
  const registrations = [{ id: '1', method, registerOptions: { watchers: [{ globPattern: '**/*.foo' }] } }]
  ready = Promise.all([
    rpc.sendRequest('workspace/configuration', { items: [{ section: 'foo.style' }, { section: 'bar' }] }),
    rpc.sendRequest('client/registerCapability', { registrations }),
    rpc.sendRequest('window/workDoneProgress/create', { token: 'index' }),
    rpc.sendRequest('workspace/workspaceFolders'),
    rpc.sendRequest('workspace/diagnostic/refresh'),
  ])
})
rpc.onNotification('workspace/didChangeConfiguration', ({ settings }) => (seen.settings = settings))
rpc.onNotification('workspace/didChangeWatchedFiles', async ({ changes }) => {
  // As some do, it says only after a moment that it is at work, and answers meanwhile.
  const progress = (kind) => rpc.sendNotification('$/progress', { token: 'index', value: { kind } })
  if (seen.label === 'indexer')
    await sleep(20)
      .then(() => progress('begin'))
      .then(() => sleep(400))
  seen.watched.push(...changes)
  await progress('end')
})
rpc.onNotification('textDocument/didOpen', ({ textDocument }) => {
  languages.set(textDocument.uri, textDocument.languageId)
  return check(textDocument, textDocument.text)
})
rpc.onNotification('textDocument/didChange', ({ textDocument, contentChanges }) =>
  check(textDocument, contentChanges[0].text),
)

async function check({ uri, version }, text) {
  const publish = (ofVersion, ofText) => {
    const diagnostics = ofText.split('\n').flatMap((message, line) => {
      const start = { line, character: message.indexOf('bad') }
      return start.character < 0 ? [] : { range: { start, end: start }, message }
    })
    return rpc.sendNotification('textDocument/publishDiagnostics', { uri, version: ofVersion, diagnostics })
  }
  const before = texts.get(uri)
  texts.set(uri, text)
  if (text === 'silent' || (text === 'shy' && before === undefined)) return
  // A late report on the old text comes first, as it does from a busy server.
  if (before !== undefined) await publish(version - 1, before).then(() => sleep(500))
  await publish(version, text)
}

rpc.onRequest('textDocument/hover', async ({ textDocument, position }) => {
  const [configuration] = await ready
  const text = texts.get(textDocument.uri)
  if (text === 'hang') await new Promise(() => {})
  if (text === 'crash') {
    console.error('fatal error: out of cheese')
    process.exit(3)
  }
  const languageId = languages.get(textDocument.uri)
  return { contents: JSON.stringify({ ...seen, configuration, position, text, languageId }) }
})
rpc.onRequest('shutdown', () => null)
rpc.onNotification('exit', () => process.exit())
rpc.listen()
