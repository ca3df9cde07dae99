import type { CallToolResult } from '@modelcontextprotocol/server'
import { withPlainNumbers } from '../../../shared/exact-numbers'
import { recordActivity } from '../../activity'
import { errorCode, PlugboardError, type JsonObject } from '../../base'
import { UpstreamError } from '../../mcp'
import type { Caller, NamedRequest } from '../caller'
import type { Catalogue, CatalogueTool } from '../catalogue/model'
import { denied } from '../catalogue/refusals'
import { CALL_TOOL, isReadOnly, READ_TOOL, readCall, SEARCH_TOOL } from '../catalogue/search-mode'
import type { CallOutcome } from '../providers/provider'
import { explain } from '../report'
import type { AgentSession } from '../session/session'
import { relay } from './addresses'
import { findTool } from './find-tool'

/** As `callTool`, but a failure that a model can act on is a result, which is what models get to read. */
export async function answerCall(
  session: AgentSession,
  { name, arguments: args = {}, ...more }: NamedRequest,
  caller: Caller,
): Promise<CallToolResult> {
  const onlyReads = name === READ_TOOL.name
  const isIndirect = onlyReads || name === CALL_TOOL.name
  try {
    // These three answer in either mode, for an agent that listed them before a change and never lists again.
    if (name === SEARCH_TOOL.name) {
      const { searchTools } = await import('../catalogue/search-tools')
      return searchTools(await session.complete(), withPlainNumbers(args))
    }
    const call = isIndirect ? readCall(args) : { name, arguments: args }
    return (await callTool(session, call.name, call.arguments, caller, { onlyReads, more })).result
  } catch (error) {
    const isUnknown = errorCode(error) === 'unknown-tool' && !isIndirect
    if (isUnknown || error instanceof UpstreamError) throw error
    return { isError: true, content: [{ type: 'text', text: explain(error) }] }
  }
}

/** The one way by which a tool is run, so that nothing bypasses policy. */
export async function callTool(
  session: AgentSession,
  name: string,
  args: JsonObject | undefined,
  caller: Caller,
  { onlyReads = false, more = {} } = {},
): Promise<{ tool: CatalogueTool; result: CallToolResult }> {
  const { catalogue, tool } = await findTool(session, name, caller.signal)
  const began = performance.now()
  const record = (outcome: CallOutcome | 'denied', durationMs?: number): void =>
    recordActivity(session.home, {
      kind: 'call',
      agent: session.agent,
      serverId: tool.server?.id,
      tool: tool.name,
      outcome,
      durationMs,
    })
  session.onCall?.(tool.name)
  if (tool.denial) {
    record('denied')
    throw denied(tool.name, tool.denial)
  }
  if (onlyReads && !isReadOnly(tool.definition)) {
    throw new PlugboardError('denied', `${tool.name} is not marked as read-only.`, {
      hint: `Run it with ${CALL_TOOL.name}.`,
    })
  }

  let outcome: CallOutcome = 'error'
  void session.emit({ name: 'tool:before', tool: tool.name })
  try {
    const result = await run(session, catalogue, tool, { ...more, arguments: args ?? {} }, caller)
    if (!result.isError) outcome = 'ok'
    return { tool, result }
  } finally {
    if (caller.signal.aborted) outcome = 'cancelled'
    const durationMs = Math.round((performance.now() - began) * 100) / 100
    // The pool records the calls of servers.
    if (!tool.server) record(outcome, durationMs)
    void session.emit({ name: 'tool:after', tool: tool.name, outcome, durationMs })
  }
}

async function run(
  session: AgentSession,
  catalogue: Catalogue,
  tool: CatalogueTool,
  params: { arguments: JsonObject },
  caller: Caller,
): Promise<CallToolResult> {
  if (!tool.server)
    return session.leases.during(() => tool.provided.call(withPlainNumbers(params.arguments), caller.signal))
  const sent = { ...params, name: tool.originalName }
  return {
    content: [],
    ...(await relay(session, catalogue, tool.server, 'tools/call', sent, caller, tool.name)),
  }
}
