// An MCP server that never parses what it relays. It answers each request with the JSON text in its
// `_meta.reply`, where SEEN stands for the request as it came. Its first argument is a file of its lists.
import { readFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { createInterface } from 'node:readline'
import { text } from 'node:stream/consumers'

const [, , file, transport = 'stdio'] = process.argv
const fixed = JSON.parse(readFileSync(file, 'utf8'))

function answer(request) {
  const { id, method, params } = JSON.parse(request)
  if (id === undefined) return undefined
  const reply = params?._meta?.reply?.replace('SEEN', () => JSON.stringify(request))
  return `{"jsonrpc":"2.0","id":${id},${reply ?? `"result":${fixed[method]}`}}`
}

if (transport === 'stdio') {
  createInterface({ input: process.stdin }).on('line', (line) => {
    const reply = answer(line)
    if (reply) process.stdout.write(`${reply}\n`)
  })
} else {
  let stream
  const server = createServer(async (request, response) => {
    const events = () => response.writeHead(200, { 'content-type': 'text/event-stream' })
    if (request.method === 'GET' && transport === 'sse')
      return (stream = events()).write('event: endpoint\ndata: /messages\n\n')
    if (request.method !== 'POST') return response.writeHead(405).end()
    const reply = answer(await text(request))
    if (reply && transport === 'sse') stream.write(`data: ${reply}\n\n`)
    if (!reply || transport === 'sse') return response.writeHead(202).end()
    if (transport === 'events') return events().end(`data: ${reply}\n\n`)
    response.writeHead(200, { 'content-type': 'application/json' }).end(reply)
  })
  server.listen(0, '127.0.0.1', () => process.stdout.write(String(server.address().port)))
}
