// The same as `replay-server.cjs`, on the official SDK, as the gateway is.
import { readFileSync } from 'node:fs'
import { Server } from '@modelcontextprotocol/server'
import { serveStdio } from '@modelcontextprotocol/server/stdio'

const answers = JSON.parse(readFileSync(process.argv[2], 'utf8'))

serveStdio(() => {
  const { serverInfo, capabilities, instructions } = answers.initialize
  const server = new Server(serverInfo, { capabilities, instructions })
  server.setRequestHandler('tools/list', () => answers['tools/list'])
  return server
})
