// A server of the SDK's newer line that refuses every revision before 2026-07-28.
import { appendFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { toNodeHandler } from '@modelcontextprotocol/node'
import { createMcpHandler, McpServer } from '@modelcontextprotocol/server'
import { serveStdio } from '@modelcontextprotocol/server/stdio'
import * as z from 'zod'

const [, , transport, journal] = process.argv
const text = (value) => ({ content: [{ type: 'text', text: value }] })
const QUESTION = {
  method: 'elicitation/create',
  params: { message: 'Who?', requestedSchema: { type: 'object', properties: { name: { type: 'string' } } } },
}
let hasGrown = false
let handler

function build() {
  const server = new McpServer({ name: 'modern', version: '1' }, { instructions: 'Be brief.' })
  const addLater = () => server.registerTool('later', {}, () => text('later'))
  const region = z.string().meta({ 'x-mcp-header': 'Region' })
  server.registerTool('where', { inputSchema: z.object({ region }) }, (input) => text(input.region))
  server.registerTool('primes', {}, () => ({ ...text('2 3'), structuredContent: [2, 3] }))
  server.registerTool('greet', {}, ({ mcpReq }) =>
    mcpReq.inputResponses
      ? text(`Hello, ${mcpReq.inputResponses.who.content.name}`)
      : { resultType: 'input_required', inputRequests: { who: QUESTION } },
  )
  server.registerTool('grow', {}, () => {
    hasGrown = true
    if (handler) handler.notify.toolsChanged()
    else addLater()
    return text('grown')
  })
  if (hasGrown) addLater()
  return server
}

if (transport === 'http') {
  handler = createMcpHandler(build, { legacy: 'reject' })
  const server = createServer(toNodeHandler(handler))
  server.listen(0, '127.0.0.1', () => process.stdout.write(String(server.address().port)))
} else {
  if (journal) appendFileSync(journal, `start ${process.pid}\n`)
  serveStdio(build, { legacy: 'reject' })
}
