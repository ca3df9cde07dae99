import { listOf, objectOf } from '../../bundles'
import type { Message } from '../model'
import { shownNames, toVendorInput } from '../tools'
import { causeField, joined, readCommon, stringOf, textIn, type HookOrigin, type Host } from './vendor'

export const geminiHost: Host = {
  read(raw, moment) {
    const { llmContent, error } = objectOf(raw.tool_response)
    const result = textIn(llmContent).replace(/^<untrusted_context>\n|\n<\/untrusted_context>$/g, '')
    const occurrence = { ...readCommon(raw, moment), result, finalText: stringOf(raw.prompt_response) }
    if (moment.startsWith('PostToolUse') && !!error !== (moment === 'PostToolUseFailure')) return undefined
    // It announces a compression before every call of the model, whether or not one follows.
    if (moment === 'PreCompact' && raw.trigger !== 'manual') return undefined
    if (!moment.startsWith('Subagent')) return occurrence
    if (raw.tool_name !== 'invoke_agent') return undefined
    const { agent_name: type, prompt } = objectOf(raw.tool_input)
    const subagent = { id: stringOf(type), type: stringOf(type) }
    return { ...occurrence, tool: undefined, subagent, prompt: stringOf(prompt), finalText: result }
  },

  reply({ decision, reason, context, input, notice, halt }, { moment, prompt, raw }) {
    const reply = { systemMessage: notice, ...(halt && { continue: false, stopReason: halt }) }
    // A refusal here would hide the subagent's report.
    if (moment === 'SubagentStop') {
      return { ...reply, hookSpecificOutput: { additionalContext: decision === 'deny' ? reason : undefined } }
    }
    // This replaces the whole input, and is not merged into it.
    if (moment === 'SubagentStart' && context)
      input = { ...objectOf(raw.tool_input), prompt: joined(context, prompt) }
    return {
      ...reply,
      ...(decision === 'deny' && { decision, reason }),
      hookSpecificOutput: { additionalContext: context, tool_input: input },
    }
  },

  readMessages(lines) {
    // A message is written again each time it grows.
    const latest = new Map(lines.filter(({ id }) => id).map((line) => [line.id, line]))
    return [...latest.values()].flatMap(({ type, content, toolCalls }): Message | [] => {
      const text = textIn(content)
      const calls = listOf(toolCalls)
        .map(objectOf)
        .map(({ id, name, args }) => ({ id: stringOf(id), name: String(name), input: args }))
      const results = listOf(content).flatMap((part) => {
        const { id, response } = objectOf(objectOf(part).functionResponse)
        return response ? { id: stringOf(id), text: textIn(objectOf(response).output) } : []
      })
      if (type === 'gemini') return { role: 'assistant', text, calls }
      return type === 'user' ? { role: 'user', text, results } : []
    })
  },
}

export const geminiOrigin: HookOrigin = {
  show(scene, { event }) {
    const { call, result, moment } = scene
    return {
      session_id: scene.sessionId,
      transcript_path: scene.transcriptPath,
      cwd: scene.cwd,
      hook_event_name: event,
      timestamp: new Date().toISOString(),
      ...causeField(scene),
      prompt: scene.prompt,
      message: scene.message,
      ...(call && {
        tool_name: shownNames('gemini', call.name)[0],
        tool_input: toVendorInput('gemini', call.name, call.input),
      }),
      ...(moment === 'PostToolUse' && { tool_response: { llmContent: result, returnDisplay: result } }),
      ...(moment === 'Stop' && { prompt_response: scene.finalText, stop_hook_active: !!scene.isRepeat }),
    }
  },
  transcriptLine: ({ role, text }, index) =>
    role === 'user'
      ? { id: String(index), type: 'user', content: [{ text }] }
      : { id: String(index), type: 'gemini', content: text },
  variables: ({ project, cwd, sessionId }) => ({
    GEMINI_PROJECT_DIR: project,
    CLAUDE_PROJECT_DIR: project,
    GEMINI_CWD: cwd,
    GEMINI_SESSION_ID: sessionId,
  }),
  timeoutMs: 60_000,
  startsIn: 'project',
}
