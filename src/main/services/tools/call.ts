import type { Task } from '../../../shared/views/common'
import type { ToolCallView } from '../../../shared/views/tools'
import { isObject, PlugboardError, type JsonObject } from '../../base'
import { AgentSession, callTool as callInSession, type Audience, type Caller } from '../../gateway'
import { hideInResult, UpstreamError } from '../../mcp'
import type { Home } from '../../store'

export interface TrialCall extends Audience {
  /** An exposed name. */
  tool: string
  args?: JsonObject
}

export interface Playground {
  call(request: TrialCall, task?: Task): Promise<ToolCallView>
  /** Stops the servers that it has started. */
  close(): Promise<void>
}

/** One call under the same policy as an agent's. Its server is stopped afterwards. */
export async function callTool(home: Home, request: TrialCall, task?: Task): Promise<ToolCallView> {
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
      session.triedTool = name
      // It watches no files, and a sign-in or a probe may have come since the last call.
      await session.catalogue.reload()
      // A person who tries again has probably mended something, and should not wait out a back-off.
      for (const { id, phase } of session.pool.states()) if (phase === 'failed') await session.pool.stop(id)
      const began = performance.now()
      const { tool, result } = await callInSession(session, name, args, callerFor(task)).catch(inOurWords)
      const { content, structuredContent, isError = false } = result
      const secrets = tool.server ? session.pool.secretsOf(tool.server.id) : []
      const blocks = Array.isArray(content) ? content.filter(isObject) : []
      return {
        tool: tool.name,
        isError,
        content: blocks.map((block) => withoutSecrets(block, secrets)) as ToolCallView['content'],
        structuredContent: hideInResult(structuredContent, secrets),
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

/** A block's kind and its binary data are no place for a secret, and a mask there would make it unreadable. */
function withoutSecrets({ type, data, ...rest }: JsonObject, secrets: string[]): JsonObject {
  const shown = Object.entries(rest).map(([key, value]) => [key, hideInResult(value, secrets)] as const)
  return { type, ...Object.fromEntries(shown), ...(data !== undefined && { data }) }
}

function inOurWords(error: unknown): never {
  throw error instanceof UpstreamError
    ? new PlugboardError('server-error', `The server refused the call: ${error.message}`)
    : error
}
