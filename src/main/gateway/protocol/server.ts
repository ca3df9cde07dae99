import { ProtocolErrorCode, Server, type RequestId, type Transport } from '@modelcontextprotocol/server'
import * as z from 'zod/mini'
import { APP_VERSION, isObject, type JsonObject } from '../../base'
import { UpstreamError, type Era } from '../../mcp'
import { listedTools } from '../catalogue/search-mode'
import { completeArgument } from '../requests/completion'
import { instructionsOf } from '../requests/instructions'
import { getPrompt, listPrompts } from '../requests/prompts'
import { listResources, listTemplates, readResource, setSubscribed } from '../requests/resources'
import { answerCall } from '../requests/tools'
import type { Notice } from '../session/notices'
import type { Visit } from '../visit'
import { Exchanges } from './exchanges'
import type { RootFinder } from './roots'
import { serveSkills, SKILLS_CAPABILITY } from './skills'

const jsonObject = <T = JsonObject>(): z.ZodMiniType<T> => z.custom<T>(isObject, 'it must be an object')

// The SDK's own schemas would drop the fields that they do not know.
const NAMED = { params: z.looseObject({ name: z.string(), arguments: z.optional(jsonObject()) }) }
const ADDRESSED = { params: z.looseObject({ uri: z.string() }) }

/** Without what concerns only the hop to the gateway, and without `task`: the gateway runs none. */
function forwarded<Params extends JsonObject>({ _meta, task, ...params }: Params): Params {
  return params as Params
}

/** Undoes what the SDK does to the answers of a server, which a relay must leave as they are. */
class RelayServer extends Server {
  era?: Era
  instructions?: () => Promise<string | undefined>
  private readonly notFound = new Set<RequestId | undefined>()

  protected override _wrapHandler(...[method, handler]: Parameters<Server['_wrapHandler']>): typeof handler {
    // The SDK would rebuild a tool's result from the fields that it knows, and fail one with a newer kind of content.
    const wrapped = method === 'tools/call' ? handler : super._wrapHandler(method, handler)
    if (method === 'initialize' || method === 'server/discover')
      return async (request, context) => ({
        ...(await wrapped(request, context)),
        instructions: await this.instructions?.(),
      })
    return (request, context) =>
      wrapped(request, context).catch((error: unknown) => {
        const isNotFound =
          error instanceof UpstreamError && error.code === Number(ProtocolErrorCode.ResourceNotFound)
        if (isNotFound && this.era === 'legacy' && !context.mcpReq.signal.aborted)
          this.notFound.add(request.id)
        throw error
      })
  }

  /** The SDK would give a missing resource the code of 2026-07-28 in every era. */
  override connect(transport: Transport): Promise<void> {
    const send = transport.send.bind(transport)
    transport.send = (message, options) => {
      if ('error' in message && this.notFound.delete(message.id))
        message.error.code = ProtocolErrorCode.ResourceNotFound
      return send(message, options)
    }
    return super.connect(transport)
  }
}

/** Before 2026-07-28 a structured result had to be an object. */
function forEra(era: Era, result: JsonObject): JsonObject {
  const { structuredContent: value } = result
  return era === 'modern' || value == null || isObject(value)
    ? result
    : { ...result, structuredContent: { result: value } }
}

/** One protocol object: for a stdio client, an HTTP session, or one HTTP request of 2026-07-28. */
export function createServer(visit: Visit, era: Era, roots?: RootFinder): Server {
  const { session } = visit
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
  server.era = era
  server.instructions = () => instructionsOf(session)
  const exchanges = new Exchanges(visit, server, era, roots)

  server.setRequestHandler('tools/list', (_, context) =>
    exchanges.answer(context, async () => ({ tools: await session.list(listedTools) })),
  )
  server.setRequestHandler('tools/call', NAMED, (params, context) =>
    exchanges.converse(context, async (caller) =>
      forEra(era, await answerCall(session, forwarded(params), caller)),
    ),
  )
  server.setRequestHandler('prompts/list', (_, context) =>
    exchanges.answer(context, async () => ({ prompts: await listPrompts(session) })),
  )
  server.setRequestHandler('prompts/get', NAMED, (params, context) =>
    exchanges.converse(context, (caller) => getPrompt(session, forwarded(params), caller)),
  )
  server.setRequestHandler('resources/list', (_, context) =>
    exchanges.answer(context, async () => ({ resources: await listResources(session, visit.client) })),
  )
  server.setRequestHandler('resources/templates/list', (_, context) =>
    exchanges.answer(context, async () => ({
      resourceTemplates: await listTemplates(session),
    })),
  )
  server.setRequestHandler('resources/read', ADDRESSED, (params, context) =>
    exchanges.converse(context, (caller) => readResource(session, forwarded(params), caller)),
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
export function forwardNotices({ session }: Visit, server: Server, era: Era): () => void {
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
