import type { Task } from '../../../shared/views/common'
import type { ToolCallView } from '../../../shared/views/tools'
import { PlugboardError } from '../../base/errors'
import type { JsonObject } from '../../base/json'
import { redactText } from '../../base/redact'
import type { Caller } from '../../gateway/caller'
import { callTool as callInSession } from '../../gateway/requests/tools'
import type { Audience } from '../../gateway/scope'
import { AgentSession } from '../../gateway/session/session'
import { UpstreamError } from '../../runtime/mcp/messages'
import type { Home } from '../../store/home'

/** Each of the user's env values counts as a secret, but `text` or `true` also has an honest place in a result. */
const SHORTEST_SECRET = 8

export interface ToolCall extends Audience {
  /** An exposed name. */
  tool: string
  args?: JsonObject
}

export interface Playground {
  call(request: ToolCall, task?: Task): Promise<ToolCallView>
  /** Stops the servers that it has started. */
  close(): Promise<void>
}

/** One call under the same policy as an agent's. Its server is stopped afterwards. */
export async function callTool(home: Home, request: ToolCall, task?: Task): Promise<ToolCallView> {
  const playground = openPlayground(home)
  try {
    return await playground.call(request, task)
  } finally {
    await playground.close()
  }
}

/** Keeps the servers that it calls running, with their state, until it is closed. */
export function openPlayground(home: Home): Playground {
  const sessions = new Map<string, AgentSession>()
  return {
    async call({ tool: name, args, agent, workspace }, task = {}) {
      const key = JSON.stringify([agent, workspace])
      const session = sessions.get(key) ?? new AgentSession(home, { agent, workspace })
      sessions.set(key, session)
      // It watches no files, and a sign-in or a probe may have come since the last call.
      await session.catalogue.reload()
      const began = performance.now()
      const { tool, result } = await callInSession(session, name, args, callerFor(task)).catch(inOurWords)
      const {
        content,
        structuredContent,
        isError = false,
      } = withoutSecrets(result, tool.server ? session.pool.secretsOf(tool.server.id) : [])
      return {
        tool: tool.name,
        isError,
        content: Array.isArray(content) ? content : [],
        structuredContent,
        durationMs: Math.round(performance.now() - began),
      }
    },
    async close() {
      const open = [...sessions.values()]
      sessions.clear()
      await Promise.all(open.map((session) => session.close()))
    },
  }
}

function callerFor({ signal = new AbortController().signal, onProgress }: Task): Caller {
  const number = (value: unknown): number | undefined => (typeof value === 'number' ? value : undefined)
  return {
    signal,
    onProgress: ({ progress, total }) =>
      onProgress?.({ message: 'Working', done: number(progress), total: number(total) }),
  }
}

/** Text that holds no secret stays exactly as it is, URLs and all: it is what the user asked for. */
function withoutSecrets<T>(result: T, secrets: string[]): T {
  const telling = secrets.filter(({ length }) => length >= SHORTEST_SECRET)
  const marks = telling.flatMap((secret) => [secret, JSON.stringify(secret).slice(1, -1)])
  return JSON.parse(JSON.stringify(result), (_, value: unknown) =>
    typeof value === 'string' && marks.some((mark) => value.includes(mark))
      ? redactText(value, telling)
      : value,
  ) as T
}

function inOurWords(error: unknown): never {
  throw error instanceof UpstreamError
    ? new PlugboardError('server-error', `The server refused the call: ${error.message}`)
    : error
}
