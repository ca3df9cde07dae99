import { InvalidArgumentError, type Command } from '@commander-js/extra-typings'
import { restartVerdict } from '../../../shared/verdicts'
import { PlugboardError } from '../../base'
import type { serveGateway } from '../../services'
import { currentHome } from '../../store'
import { examples, print } from '../output/print'

const serveOnceLoaded: typeof serveGateway = async (...args) =>
  (await import('../../services/gateway/serve')).serveGateway(...args)

export function register(program: Command, serve = serveOnceLoaded): void {
  const gateway = program.command('gateway').description('serve every enabled plugin to agents, over MCP')

  gateway
    .command('serve')
    .description('run the gateway, on stdin and stdout or over HTTP')
    .option('--agent <id>', "apply this agent's rules")
    .option('--workspace <dir>', 'the project folder that the agent works in')
    .option('--http', 'listen on loopback, behind a token')
    .option('--port <number>', 'for --http; 0 takes any free one (default: 7584)', readPort)
    .addHelpText('after', examples('gateway serve --agent codex', 'gateway serve --http --agent my-script'))
    .action(async ({ agent, workspace, http, port }, command) => {
      if (port !== undefined && !http) throw new PlugboardError('usage', '--port needs --http.')
      const home = currentHome()
      // The listeners stay, so that a second signal cannot cut the stopping of servers short.
      const interrupted = new Promise((resolve) => {
        for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, resolve)
      })
      if (http) {
        const { httpToken, startHttpGateway } = await import('../../services/gateway/http')
        const token = await httpToken(home, { agent, workspace: workspace ?? defaultWorkspace() })
        const listener = await startHttpGateway(home, port)
        print(
          command,
          { url: listener.url, token },
          ({ url }) => `Serving at ${url}\nAuthorization: Bearer ${token}`,
        )
        await interrupted
        await listener.close()
      } else {
        await serve(home, { agent, workspace }, interrupted)
      }
      // An input that is still open would keep the process alive.
      process.stdout.write('', () => process.exit())
    })

  gateway
    .command('token')
    .description("print an agent's bearer token for the HTTP gateway")
    .option('--agent <id>', 'whose rules apply to it')
    .option('--workspace <dir>', 'the project folder that it works in')
    .option('--renew', 'replace it; the old one stops working')
    .addHelpText('after', examples('gateway token --agent cursor --workspace .'))
    .action(async ({ agent, workspace, renew }, command) => {
      const { httpToken } = await import('../../services/gateway/http')
      print(
        command,
        { token: await httpToken(currentHome(), { agent, workspace }, { renew }) },
        ({ token }) => token,
      )
    })

  gateway
    .command('tokens')
    .description("list the HTTP gateway's tokens, by id")
    .addHelpText('after', examples('gateway tokens'))
    .action(async (_, command) => {
      const { listTokens } = await import('../../services/gateway/http')
      const { showTokens } = await import('../output/gateways')
      print(command, listTokens(currentHome()), showTokens)
    })

  gateway
    .command('revoke')
    .description('make a token stop working, and stop its servers')
    .argument('<id>', 'as `gateway tokens` shows it')
    .addHelpText('after', examples('gateway revoke 3fa85f64'))
    .action(async (id, _, command) => {
      const { revokeToken } = await import('../../services/gateway/http')
      print(
        command,
        { revoked: await revokeToken(currentHome(), id) },
        ({ revoked }) => `Revoked ${revoked.id}.`,
      )
    })

  gateway
    .command('status')
    .description('show the running gateways and their servers')
    .addHelpText('after', examples('gateway status'))
    .action(async (_, command) => {
      const { gatewayStatus } = await import('../../services/gateway/status')
      const { showGateways } = await import('../output/gateways')
      print(command, gatewayStatus(currentHome()), showGateways)
    })

  gateway
    .command('restart')
    .description('make every running gateway reload and restart its servers; agents stay connected')
    .addHelpText('after', examples('gateway restart'))
    .action(async (_, command) => {
      const { restartGateways } = await import('../../services/gateway/control')
      print(command, await restartGateways(currentHome()), (result) => restartVerdict(result).message)
    })
}

function defaultWorkspace(): string {
  return process.env.CLAUDE_PROJECT_DIR || '.'
}

function readPort(typed: string): number {
  if (!/^\d+$/.test(typed) || Number(typed) > 65535)
    throw new InvalidArgumentError('Give a number from 0 to 65535.')
  return Number(typed)
}
