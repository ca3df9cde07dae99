import type { JsonObject } from '../../base'
import { listOf, objectOf } from '../../bundles'
import { isStop } from '../events'
import type { Message } from '../model'
import { shownNames, toVendorInput } from '../tools'
import { causeField, readCommon, stringOf, textIn, type HookOrigin, type Host } from './vendor'

export const copilotHost: Host = {
  read(given, moment) {
    // A few events come in camel case, however the hooks file spells them.
    const raw = respelt(given, (key) => key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`))
    const parent = stringOf(raw.parent_agent_id)
    if (parent && (moment === 'Stop' || moment === 'UserPromptSubmit')) return undefined
    const common = readCommon(raw, moment)
    return {
      ...common,
      sessionId: parent ?? common.sessionId,
      cause: common.cause === 'new' ? 'startup' : common.cause,
      result: stringOf(raw.error ?? objectOf(raw.tool_result).text_result_for_llm),
    }
  },

  reply({ decision, reason, context, input, notice }, { moment }) {
    const reply = { systemMessage: notice, additionalContext: context }
    if (moment === 'PreToolUse') {
      return { ...reply, permissionDecision: decision, permissionDecisionReason: reason, modifiedArgs: input }
    }
    if (moment === 'PermissionRequest') {
      return decision === 'deny' || (decision === 'allow' && !input)
        ? { behavior: decision, message: reason }
        : {}
    }
    if (decision !== 'deny') return reply
    if (moment !== 'PostToolUse') return { ...reply, decision: 'block', reason }
    return { ...reply, modifiedResult: { resultType: 'success', textResultForLlm: reason } }
  },

  readMessages: (lines) =>
    lines.flatMap(({ type, data, agentId }): Message | [] => {
      const { content, toolRequests, toolCallId, result } = objectOf(data)
      if (agentId) return []
      if (type === 'user.message') return { role: 'user', text: textIn(content) }
      if (type === 'tool.execution_complete') {
        return { role: 'user', text: '', results: [{ id: stringOf(toolCallId), text: textIn(result) }] }
      }
      const calls = listOf(toolRequests)
        .map(objectOf)
        .map((call) => ({ id: stringOf(call.toolCallId), name: String(call.name), input: call.arguments }))
      return type === 'assistant.message' ? { role: 'assistant', text: textIn(content), calls } : []
    }),
  canAsk: true,
}

export const copilotOrigin: HookOrigin = {
  show(scene, { event }) {
    const { call, moment, result, subagent } = scene
    const isCamelCase = /^[a-z]/.test(event)
    const fields = {
      session_id: scene.sessionId,
      cwd: scene.cwd,
      transcript_path: scene.transcriptPath,
      ...causeField(scene),
      prompt: scene.prompt,
      message: scene.message,
      ...(subagent && { agent_id: subagent.id, agent_type: subagent.type, agent_name: subagent.type }),
      ...(moment === 'PostToolUseFailure' && { error: result }),
      ...(isStop(moment) && { stop_reason: 'end_turn' }),
    }
    const stop = isStop(moment) && { stop_hook_active: !!scene.isRepeat }
    const input = call && toVendorInput('copilot', call.name, call.input)
    const outcome =
      moment === 'PostToolUse' ? { result_type: 'success', text_result_for_llm: result } : undefined
    if (!isCamelCase) {
      const tool = { tool_name: call?.name, tool_input: input, tool_result: outcome }
      const timestamp = new Date().toISOString()
      return {
        ...fields,
        ...stop,
        ...tool,
        hook_event_name: event,
        timestamp,
        last_assistant_message: scene.finalText,
      }
    }
    return {
      ...respelt(fields, inCamelCase),
      ...stop,
      timestamp: Date.now(),
      response: scene.finalText,
      toolName: call && shownNames('copilot', call.name)[0],
      [moment === 'PermissionRequest' ? 'toolInput' : 'toolArgs']: input,
      toolResult: outcome && respelt(outcome, inCamelCase),
    }
  },
  transcriptLine: ({ role, text }) => ({ type: `${role}.message`, data: { content: text } }),
  variables: ({ project }) => ({ CLAUDE_PROJECT_DIR: project, COPILOT_CLI: '1' }),
  timeoutMs: 30_000,
  startsIn: 'plugin',
}

const inCamelCase = (key: string): string => key.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase())

const respelt = (fields: JsonObject, spell: (key: string) => string): JsonObject =>
  Object.fromEntries(Object.entries(fields).map(([key, value]) => [spell(key), value]))
