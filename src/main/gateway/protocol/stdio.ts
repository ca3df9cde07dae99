import { setImmediate as nextTurn } from 'node:timers/promises'
import { serveStdio } from '@modelcontextprotocol/server/stdio'
import type { Home } from '../../store/home'
import { Connection } from '../connection'
import { explain, report } from '../report'
import type { Audience } from '../scope'
import { chooseWorkspace } from '../workspace'
import { RootFinder } from './roots'
import { createServer, forwardNotices } from './server'
import { StdioTransport } from './stdio-transport'

/** An agent that will not wait sends a signal. One that has died cannot, so the wait has an end. */
const LAST_ANSWERS_MS = 5000

/** Serves the agent on stdin and stdout until it leaves or `interrupted` resolves, and stops every server. */
export async function serveOnStdio(
  home: Home,
  { agent, workspace }: Audience,
  interrupted: Promise<unknown>,
): Promise<void> {
  const named = chooseWorkspace(workspace, process.env.CLAUDE_PROJECT_DIR)
  const connection = new Connection(home, { agent, workspace: named ?? chooseWorkspace('.') }, 'stdio')
  const roots = named ? undefined : new RootFinder(connection.session)

  if (process.stdin.isTTY)
    report(
      'Waiting for MCP messages on stdin. Agents start this command themselves: see `plugboard agents connect`.',
    )

  const transport = new StdioTransport(process.stdin, process.stdout)
  const handle = serveStdio(
    ({ era }) => {
      const server = createServer(connection, era, { roots, transport })
      server.onclose = forwardNotices(connection, server, era)
      return server
    },
    { transport, onerror: (error) => report(explain(error).slice(0, 300)) },
  )
  const answered = transport.ended.then(async () => {
    // The SDK takes a turn to hand a request over, and another to send its answer.
    await nextTurn()
    await connection.drain(LAST_ANSWERS_MS)
    await nextTurn()
  })

  await Promise.race([answered, interrupted])
  // In this order, a call that is cut short gets an error as its answer.
  await connection.close()
  await nextTurn()
  await handle.close()
}
