// How a server's questions, progress and logs reach the agent during its request, in each era.
import {
  CLIENT_CAPABILITIES_META_KEY,
  ProtocolError,
  ProtocolErrorCode,
  type InputRequiredResult,
  type Server,
  type ServerContext,
} from '@modelcontextprotocol/server'
import * as z from 'zod/mini'
import { isObject, unlessAborted, type JsonObject } from '../../base'
import { METHOD_NOT_FOUND } from '../../mcp'
import type { Caller, LogMessage, ServerRequest } from '../caller'

type Incoming = ServerContext['mcpReq']

export const ANY_OBJECT = z.looseObject({})

/** How long a person may take over a question. */
const ANSWER_LIMIT_MS = 600_000

/** What the client declared, with this request or, in the earlier revisions, when it connected. */
export function capabilitiesOf(server: Server, request: Incoming): JsonObject {
  const declared = (request.envelope as JsonObject | undefined)?.[CLIENT_CAPABILITIES_META_KEY]
  return isObject(declared) ? declared : (server.getClientCapabilities() ?? {})
}

function assertCanAnswer(capabilities: JsonObject, { method, params }: ServerRequest): void {
  const kind = method.split('/', 1)[0]!
  const declared = capabilities[kind]
  if (isObject(declared) && (params?.mode !== 'url' || declared.url)) return
  throw Object.assign(new Error(`The agent does not support ${kind}.`), { code: METHOD_NOT_FOUND })
}

function sendProgress(request: Incoming, progress: JsonObject): void {
  const progressToken = request._meta?.progressToken
  if (progressToken === undefined) return
  // The agent may have gone.
  request.notify({ method: 'notifications/progress', params: { ...progress, progressToken } }).catch(() => {})
}

/** The SDK leaves out what is below the level that the agent asked for. */
function sendLog(request: Incoming, { level, data, logger }: LogMessage): void {
  request.log(level, data, logger).catch(() => {})
}

export function forwardedMeta(request: Incoming): JsonObject | undefined {
  const { progressToken, ...meta } = request._meta ?? {}
  return Object.keys(meta).length > 0 ? meta : undefined
}

/** Before 2026-07-28 a question is a request of our own. */
export function legacyCaller(server: Server, request: Incoming): Caller {
  const { signal, send } = request
  return {
    signal,
    meta: forwardedMeta(request),
    onProgress: (progress) => sendProgress(request, progress),
    onLog: (message) => sendLog(request, message),
    async ask(question, withdrawn) {
      assertCanAnswer(capabilitiesOf(server, request), question)
      return send(question, ANY_OBJECT, {
        signal: AbortSignal.any([signal, withdrawn]),
        timeout: ANSWER_LIMIT_MS,
      })
    },
  }
}

export type Work<Result> = (caller: Caller) => Promise<Result>

/**
 * From 2026-07-28 a question ends the request, and the agent repeats it with the answer. Servers of
 * earlier revisions wait inside their call instead, so the call is held here from round to round.
 */
export class Conversations {
  private readonly held = new Map<string, { conversation: Conversation<unknown>; timer: NodeJS.Timeout }>()

  async serve<Result>(
    context: ServerContext,
    capabilities: JsonObject,
    work: Work<Result>,
  ): Promise<Result | InputRequiredResult> {
    const state = context.mcpReq.requestState<string>()
    const conversation =
      state === undefined ? new Conversation(context, capabilities, work) : this.take(state)
    const round = await conversation.round(context)
    if ('result' in round) return round.result as Result

    const requestState = crypto.randomUUID()
    const timer = setTimeout(() => this.take(requestState).abandon(), ANSWER_LIMIT_MS).unref()
    this.held.set(requestState, { conversation, timer })
    return {
      resultType: 'input_required',
      inputRequests: round.questions,
      requestState,
    } as InputRequiredResult
  }

  private take(state: string): Conversation<unknown> {
    const held = this.held.get(state)
    if (!held) throw new ProtocolError(ProtocolErrorCode.InvalidParams, 'Invalid or expired requestState')
    this.held.delete(state)
    clearTimeout(held.timer)
    return held.conversation
  }
}

type Round<Result> = { result: Result } | { questions: Record<string, ServerRequest> }

class Conversation<Result> {
  private readonly abort = new AbortController()
  private readonly open = new Map<string, { question: ServerRequest; answer: (answer: JsonObject) => void }>()
  private readonly outcome: Promise<Result>
  private asked = 0
  /** Absent between rounds. */
  private context?: ServerContext
  private endRound?: () => void

  constructor(context: ServerContext, capabilities: JsonObject, work: Work<Result>) {
    this.outcome = work({
      signal: this.abort.signal,
      meta: forwardedMeta(context.mcpReq),
      onProgress: (progress) => this.context && sendProgress(this.context.mcpReq, progress),
      onLog: (message) => this.context && sendLog(this.context.mcpReq, message),
      ask: async (question, withdrawn) => {
        assertCanAnswer(capabilities, question)
        const key = `question-${++this.asked}`
        const answered = new Promise<JsonObject>((answer) => this.open.set(key, { question, answer }))
        this.endRound?.()
        return unlessAborted(answered, AbortSignal.any([this.abort.signal, withdrawn])).finally(() =>
          this.open.delete(key),
        )
      },
    })
  }

  readonly abandon = (): void => this.abort.abort()

  /** Passes on the answers that came with the request, and runs to the result or to the next questions. */
  async round(context: ServerContext): Promise<Round<Result>> {
    const { inputResponses = {}, signal } = context.mcpReq
    for (const [key, answer] of Object.entries(inputResponses)) {
      this.open.get(key)?.answer(answer as JsonObject)
      this.open.delete(key)
    }
    this.context = context
    signal.addEventListener('abort', this.abandon)
    if (signal.aborted) this.abandon()
    try {
      return await new Promise((resolve, reject) => {
        this.outcome.then((result) => resolve({ result }), reject)
        this.endRound = () =>
          resolve({
            questions: Object.fromEntries([...this.open].map(([key, { question }]) => [key, question])),
          })
        if (this.open.size > 0) this.endRound()
      })
    } finally {
      this.context = undefined
      signal.removeEventListener('abort', this.abandon)
    }
  }
}
