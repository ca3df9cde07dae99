// The server that the official conformance suite tests: the HTTP gateway, with a fixture server behind it.
import { once } from 'node:events'
import { createServer, request } from 'node:http'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { grantToken } from '../../src/main/gateway/http/tokens'
import { configure } from '../gateway/servers'
import { connectGateway, serveHttp } from '../support/gateway'
import { createMachine } from '../support/machine'

let token

/** The suite sends no token and calls fixed names, so this adds the one and the prefix of the others. */
async function adapterTo(url) {
  const prefixed = (name) => name.replace(/^(test_|json_schema_)/, 'fixture__$1')
  const server = createServer(async (incoming, outgoing) => {
    const body = (await text(incoming)).replace(/(?<="name":")\w+/g, prefixed)
    const headers = {
      ...incoming.headers,
      authorization: `Bearer ${token}`,
      'content-length': Buffer.byteLength(body),
    }
    delete headers['transfer-encoding']
    if (headers['mcp-name']) headers['mcp-name'] = prefixed(headers['mcp-name'])
    const forwarded = request(url, { method: incoming.method, headers }, (answer) => {
      delete answer.headers['content-length']
      outgoing.writeHead(answer.statusCode, answer.headers).flushHeaders()
      answer.setEncoding('utf8').on('data', (chunk) => outgoing.write(chunk.replaceAll('fixture__', '')))
      answer.on('close', () => outgoing.end())
    })
    outgoing.on('close', () => forwarded.destroy())
    forwarded.on('error', () => outgoing.destroy()).end(body)
  })
  await once(server.listen(0, '127.0.0.1').unref(), 'listening')
  return `http://127.0.0.1:${server.address().port}/mcp`
}

export async function startGateway() {
  const machine = createMachine()
  configure(machine, {
    fixture: { command: process.execPath, args: [join(import.meta.dirname, 'fixture-server.mjs')] },
  })
  const kit = machine.folder('kit', {
    'skills/tidy/SKILL.md': '---\nname: tidy\ndescription: Tidy a folder\n---\nSee references/rules.md.\n',
    'skills/tidy/references/rules.md': 'Sort by kind.\n',
  })
  await machine.json('plugins', 'install', kit, '--yes')
  const gateway = await serveHttp(machine)
  const url = await adapterTo(gateway.url)
  return {
    /** Each scenario is another agent, with capabilities and so with server processes of its own. */
    async urlForNextAgent(scenario) {
      token = await grantToken(machine.home, {}, { renew: true })
      // This one gives a call 600 ms, which is too little to start a server on a busy machine.
      if (scenario === 'server-stateless') {
        const answers = { 'elicitation/create': () => ({ action: 'decline' }) }
        const agent = await connectGateway(machine, { era: 'modern', url: gateway.url, token, answers })
        await agent.text('fixture__test_simple_text').finally(agent.close)
      }
      return url
    },
    close: () => gateway.close().finally(machine.remove),
  }
}
