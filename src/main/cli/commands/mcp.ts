import type { Command } from '@commander-js/extra-typings'
import { currentHome } from '../../store'
import { canAsk } from '../ask'
import { examples, print, wantsJson } from '../output/print'
import { withProgress } from '../output/progress'
import { showLog, showProbes, showSaved, showServers } from '../output/servers'
import { registerCall } from './mcp/call'
import { currentWorkspace, parseArgument } from './mcp/input'
import { registerSignIn } from './mcp/sign-in'

export function register(program: Command): void {
  const mcp = program.command('mcp').description('add, check, sign in to and call MCP servers')

  mcp
    .command('list')
    .description('list the effective servers, without starting any')
    .action(async (_, command) => {
      const { listServers } = await import('../../services/mcp/list')
      print(command, await listServers(currentHome(), currentWorkspace()), showServers)
    })

  mcp
    .command('set')
    .description('add a server of your own, or replace the one of that name')
    .argument('<name>')
    .argument('<json>', 'its entry, or - to read that from stdin')
    .addHelpText(
      'after',
      examples(
        `mcp set memory '{"command": "npx", "args": ["-y", "@modelcontextprotocol/server-memory"]}'`,
        `mcp set docs '{"url": "https://example.com/mcp", "headers": {"Authorization": "Bearer \${DOCS_KEY}"}}'`,
        `mcp set slack '{"enabled": false}'`,
      ),
    )
    .action(async (name, json, _, command) => {
      const { setServer } = await import('../../services/mcp/edit')
      const server = await setServer(currentHome(), name, await parseArgument(json, 'The entry'))
      print(command, { server }, ({ server }) => showSaved(server))
      if (server.remedy?.action === 'configure' && canAsk() && !wantsJson(command))
        await (await import('./plugins/configure-options')).configure(command, server.id, [])
    })

  mcp
    .command('unset')
    .description('remove a server of your own')
    .argument('<name>')
    .action(async (name, _, command) => {
      const { unsetServer } = await import('../../services/mcp/edit')
      await unsetServer(currentHome(), name)
      print(command, { removed: name }, ({ removed }) => `Removed ${removed}.`)
    })

  mcp
    .command('probe')
    .description('start servers, ask what they offer, and stop them again')
    .argument('[name...]', 'servers or plugins; all that are switched on by default')
    .addHelpText('after', examples('mcp probe', 'mcp probe memory'))
    .action(async (names, _, command) => {
      const { probeServers } = await import('../../services/mcp/probe')
      const servers = await withProgress((task) =>
        probeServers(currentHome(), names, task, currentWorkspace()),
      )
      const failed = servers.find(({ error }) => error)
      // Scripts find `error` in every failure.
      print(command, { servers, error: failed?.error }, ({ servers }) => showProbes(servers))
      if (failed) process.exitCode = 1
    })

  registerSignIn(mcp)
  registerCall(mcp)

  mcp
    .command('logs')
    .description("show the end of an MCP or language server's log")
    .argument('<name>')
    .action(async (name, _, command) => {
      const { readServerLog } = await import('../../services/mcp/log')
      print(command, { lines: readServerLog(currentHome(), name, currentWorkspace()) }, showLog)
    })
}
