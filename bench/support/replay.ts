// MCP servers that do no work, and only repeat what a gateway answered. They are floors for its start.
import { copyFileSync } from 'node:fs'
import { join } from 'node:path'
import { build } from 'rolldown'
import { CLI } from '../../test/support/environment'
import { connectGateway } from '../../test/support/gateway'

/** The entries of two such servers: one on bare Node, and one on the official SDK. */
export async function replayServers(machine, agent) {
  const { client, close } = await connectGateway(machine, { agent })
  const initialize = {
    capabilities: { tools: {} },
    serverInfo: client.getServerVersion(),
    instructions: client.getInstructions(),
  }
  const folder = machine.folder('replay', {
    'answers.json': { initialize, 'tools/list': await client.listTools() },
    'main.cjs': "require('./server-00000000.cjs')",
  })
  await close()

  // It is bundled and has its compiled code kept, by the very loader that starts the gateway.
  await build({
    input: join(import.meta.dirname, 'replay-server-on-sdk.ts'),
    platform: 'node',
    output: { file: join(folder, 'server-00000000.cjs'), format: 'cjs', minify: true, codeSplitting: false },
  })
  copyFileSync(CLI, join(folder, 'loader.cjs'))
  return [join(import.meta.dirname, 'replay-server.cjs'), join(folder, 'loader.cjs')].map((script) => ({
    command: process.execPath,
    args: [script, join(folder, 'answers.json')],
  }))
}
