import { isObject, type JsonObject } from '../../base'
import { listOf, objectOf } from '../../bundles'
import { isStop } from '../events'
import type { Answer, Message, Occurrence, ToolCall } from '../model'
import { causeField, readCommon, stringOf, textIn, type HookOrigin, type Host, type Scene } from './vendor'

export const claudeHost: Host = {
  read: readCommon,
  reply(answer, occurrence) {
    const reply = replyAsToClaude(answer, occurrence)
    if (occurrence.moment !== 'PostToolUse' || answer.decision !== 'deny') return reply
    // Its own refusal leaves the result in the model's sight, and a replacement must have the result's shape.
    const updatedToolOutput = withTextHidden(occurrence.raw.tool_response)
    const specific = {
      ...objectOf(reply.hookSpecificOutput),
      hookEventName: 'PostToolUse',
      updatedToolOutput,
    }
    return { ...reply, hookSpecificOutput: specific }
  },
  readMessages: (lines) =>
    lines.flatMap((line) => messageOfBlocks(line.type, objectOf(line.message).content)),
  canAsk: true,
}

export const claudeOrigin: HookOrigin = {
  show: showAsClaude,
  transcriptLine: (message) => ({
    type: message.role,
    message: { role: message.role, content: blocksOf(message) },
  }),
  variables: ({ project, sessionId }) => ({ CLAUDE_PROJECT_DIR: project, CLAUDE_CODE_SESSION_ID: sessionId }),
  timeoutMs: 600_000,
  startsIn: 'project',
}

const SHOWN_FIELD = /^(stdout|stderr|content|text|result|filenames)$/

function withTextHidden(value: unknown, key = 'content'): unknown {
  if (Array.isArray(value)) return value.map((item) => withTextHidden(item, key))
  if (!isObject(value)) return typeof value === 'string' && SHOWN_FIELD.test(key) ? '(hidden)' : value
  return Object.fromEntries(Object.entries(value).map(([name, field]) => [name, withTextHidden(field, name)]))
}

export function replyAsToClaude(answer: Answer, { moment }: Occurrence): JsonObject {
  const { decision, reason, context, input, notice, halt } = answer
  const reply: JsonObject = { systemMessage: notice, ...(halt && { continue: false, stopReason: halt }) }
  const specific: JsonObject = { additionalContext: context }
  if (moment === 'PreToolUse') {
    Object.assign(specific, { permissionDecision: decision, updatedInput: input })
    if (decision) specific.permissionDecisionReason = reason
  } else if (moment === 'PermissionRequest') {
    if (decision === 'deny') specific.decision = { behavior: decision, message: reason }
    if (decision === 'allow') specific.decision = { behavior: decision, updatedInput: input }
  } else if (decision === 'deny') {
    Object.assign(reply, { decision: 'block', reason })
  }
  const hasSpecific = Object.values(specific).some((value) => value !== undefined)
  return hasSpecific ? { ...reply, hookSpecificOutput: { hookEventName: moment, ...specific } } : reply
}

export function showAsClaude(scene: Scene): JsonObject {
  const { moment, call, result, subagent, transcriptPath } = scene
  return {
    session_id: scene.sessionId,
    transcript_path: transcriptPath,
    cwd: scene.cwd,
    permission_mode: scene.raw.permission_mode ?? 'default',
    hook_event_name: moment,
    ...causeField(scene),
    ...(subagent && { agent_id: subagent.id, agent_type: subagent.type }),
    ...(call && { tool_name: call.name, tool_input: call.input, tool_use_id: scene.tool?.id }),
    ...(moment === 'PostToolUse' && { tool_response: responseOf(call!, result) }),
    ...(moment === 'PostToolUseFailure' && { error: result }),
    ...(moment === 'UserPromptSubmit' && { prompt: scene.prompt }),
    ...(moment === 'Notification' && { message: scene.message }),
    ...(moment === 'SubagentStop' && { agent_transcript_path: transcriptPath }),
    ...(isStop(moment) && { stop_hook_active: !!scene.isRepeat, last_assistant_message: scene.finalText }),
  }
}

function responseOf({ name, input }: ToolCall, text = ''): unknown {
  const content = [{ type: 'text', text }]
  if (name === 'Bash') return { stdout: text, stderr: '', interrupted: false }
  if (name === 'Read') return { type: 'text', file: { filePath: input.file_path, content: text } }
  if (name === 'Write') return { filePath: input.file_path, content: input.content }
  if (name === 'Edit') {
    return { filePath: input.file_path, oldString: input.old_string, newString: input.new_string }
  }
  return name.startsWith('mcp__') ? content : { content }
}

export function messageOfBlocks(role: unknown, content: unknown): Message[] {
  if (role !== 'user' && role !== 'assistant') return []
  const blocks = (type: string): JsonObject[] =>
    listOf(content)
      .map(objectOf)
      .filter((block) => block.type === type)
  return [
    {
      role,
      text: textIn(content),
      calls: blocks('tool_use').map(({ id, name, input }) => ({
        id: stringOf(id),
        name: String(name),
        input,
      })),
      results: blocks('tool_result').map((one) => ({
        id: stringOf(one.tool_use_id),
        text: textIn(one.content),
      })),
    },
  ]
}

export function blocksOf({ text, calls = [], results = [] }: Message): JsonObject[] {
  return [
    ...results.map(({ id, text }) => ({ type: 'tool_result', tool_use_id: id, content: text })),
    ...(text ? [{ type: 'text', text }] : []),
    ...calls.map((call) => ({ type: 'tool_use', ...call })),
  ]
}
