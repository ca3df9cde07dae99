import { Server } from '@modelcontextprotocol/server'
import { APP_VERSION } from '../../base/app-files'
import { listedTools } from '../catalogue/search-mode'
import type { Connection } from '../connection'
import { completeArgument } from '../requests/completion'
import { getPrompt, listPrompts } from '../requests/prompts'
import { listResources, listTemplates, readResource, setSubscribed } from '../requests/resources'
import { answerCall } from '../requests/tools'
import type { Notice } from '../session/notices'
import { Exchanges, type Era, type RootFinder } from './exchanges'
import { serveSkills, SKILLS_CAPABILITY } from './skills'

/** The SDK would rebuild each tool result from the fields that it knows, and fail one with a newer kind of content. */
class RelayServer extends Server {
  protected override _wrapHandler(...[method, handler]: Parameters<Server['_wrapHandler']>): typeof handler {
    return method === 'tools/call' ? handler : super._wrapHandler(method, handler)
  }
}

/** One protocol object: for a stdio client, an HTTP session, or one HTTP request of 2026-07-28. */
export function createServer(connection: Connection, era: Era, roots?: RootFinder): Server {
  const { session } = connection
  const server = new RelayServer(
    { name: 'plugboard', title: 'Plugboard', version: APP_VERSION },
    {
      capabilities: {
        tools: { listChanged: true },
        prompts: { listChanged: true },
        // The SDK answers the newer era's subscriptions itself, so there we could not pass them on.
        resources: { listChanged: true, subscribe: era === 'legacy' },
        completions: {},
        logging: {},
        extensions: SKILLS_CAPABILITY,
      },
    },
  )
  const exchanges = new Exchanges(connection, server, era, roots)

  server.setRequestHandler('tools/list', (_, context) =>
    exchanges.answer(context, async () => ({ tools: await session.list(listedTools) })),
  )
  server.setRequestHandler('tools/call', ({ params }, context) =>
    exchanges.converse(context, (caller) => answerCall(session, params.name, params.arguments, caller)),
  )
  server.setRequestHandler('prompts/list', (_, context) =>
    exchanges.answer(context, async () => ({ prompts: await listPrompts(session) })),
  )
  server.setRequestHandler('prompts/get', ({ params }, context) =>
    exchanges.converse(context, (caller) => getPrompt(session, params.name, params.arguments, caller)),
  )
  server.setRequestHandler('resources/list', (_, context) =>
    exchanges.answer(context, async () => ({ resources: await listResources(session) })),
  )
  server.setRequestHandler('resources/templates/list', (_, context) =>
    exchanges.answer(context, async () => ({
      resourceTemplates: await listTemplates(session),
    })),
  )
  server.setRequestHandler('resources/read', ({ params }, context) =>
    exchanges.converse(context, (caller) => readResource(session, params.uri, caller)),
  )
  for (const method of ['resources/subscribe', 'resources/unsubscribe'] as const) {
    server.setRequestHandler(method, ({ params }, context) =>
      exchanges.answer(context, async (caller) => {
        await setSubscribed(session, method, params.uri, caller)
        return {}
      }),
    )
  }
  server.setRequestHandler('completion/complete', ({ params }, context) =>
    exchanges.answer(context, (caller) => completeArgument(session, params, caller)),
  )
  serveSkills(server, session, exchanges)
  return server
}

/** For a protocol object that lasts. Returns what stops it. */
export function forwardNotices({ session }: Connection, server: Server, era: Era): () => void {
  const send = async (notice: Notice): Promise<void> => {
    if (notice.kind === 'list')
      await server.notification({ method: `notifications/${notice.list}/list_changed` })
    else if (notice.kind === 'relayed')
      await server.notification({ method: notice.method, params: notice.params })
    else if (era === 'legacy') await server.sendLoggingMessage(notice.message, server.transport?.sessionId)
  }
  // The agent may have gone, or may not take such a notice.
  return session.listen((notice) => void send(notice).catch(() => {}))
}
