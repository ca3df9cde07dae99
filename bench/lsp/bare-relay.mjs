// The least that a gateway can do: a hover in, a hover out. It checks nothing and uses no library.
// Its argument is a JSON file with the server's command and the messages that begin its session.
import { spawn } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { pathToFileURL } from 'node:url'

const { command, args, initialize, notifications } = JSON.parse(readFileSync(process.argv[2], 'utf8'))
const server = spawn(command, args, { stdio: ['pipe', 'pipe', 'ignore'] })
const root = pathToFileURL('.').href
const waiting = new Map()
let lastId = 0
let unread = Buffer.alloc(0)

function tell(message) {
  const body = JSON.stringify({ jsonrpc: '2.0', ...message })
  server.stdin.write(`Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`)
}

function ask(method, params) {
  tell({ id: ++lastId, method, params })
  return new Promise((resolve) => waiting.set(lastId, resolve))
}

server.stdout.on('data', (chunk) => {
  unread = unread.length > 0 ? Buffer.concat([unread, chunk]) : chunk
  for (let blank; (blank = unread.indexOf('\r\n\r\n')) >= 0;) {
    const end = blank + 4 + parseInt(unread.toString('ascii', 'Content-Length:'.length, blank))
    if (unread.length < end) return
    const { id, method, params, result } = JSON.parse(unread.toString('utf8', blank + 4, end))
    unread = unread.subarray(end)
    if (!method) waiting.get(id)(result)
    else if (id !== undefined) tell({ id, result: params?.items?.map(() => null) ?? null })
  }
})

const methods = {
  async initialize({ protocolVersion }) {
    await ask('initialize', initialize)
    for (const [method, params] of notifications) tell({ method, params })
    return { protocolVersion, capabilities: { tools: {} }, serverInfo: { name: 'relay', version: '1' } }
  },
  async 'tools/call'({ arguments: { path, line, column } }) {
    const position = { line: line - 1, character: column - 1 }
    const found = await ask('textDocument/hover', { textDocument: { uri: `${root}/${path}` }, position })
    return { content: [{ type: 'text', text: found?.contents.value.trim() ?? '' }] }
  },
}

process.stdin.on('end', () => server.stdin.end())
process.stdin.on('data', async (chunk) => {
  const { id, method, params } = JSON.parse(String(chunk).trim().split('\n').at(-1))
  if (id === undefined) return
  process.stdout.write(`${JSON.stringify({ jsonrpc: '2.0', id, result: await methods[method](params) })}\n`)
})
