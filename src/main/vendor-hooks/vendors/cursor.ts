import type { JsonObject } from '../../base'
import { listOf, objectOf } from '../../bundles'
import { readTail } from '../adapter/read-tail'
import { isStop } from '../events'
import { mcpPartsOf, shownNames } from '../tools'
import { blocksOf, messageOfBlocks } from './claude'
import { causeField, readCommon, stringOf, type HookOrigin, type Host, type Scene } from './vendor'

const LARGEST_SHOWN_FILE = 2 ** 24

export const cursorHost: Host = {
  read(raw, moment) {
    // A turn that failed, or that the user broke off, is not kept going.
    if (isStop(moment) && raw.status !== undefined && raw.status !== 'completed') return undefined
    const common = readCommon(raw, moment)
    const type = stringOf(raw.subagent_type)
    return {
      ...common,
      sessionId: stringOf(raw.conversation_id) ?? common.sessionId,
      cwd:
        stringOf(raw.cwd) ||
        (process.env.CURSOR_PROJECT_DIR ?? stringOf(listOf(raw.workspace_roots)[0]) ?? '.'),
      result: stringOf(raw.error_message ?? raw.tool_output),
      finalText: stringOf(raw.text ?? raw.summary),
      isRepeat: Number(raw.loop_count) > 0,
      subagent: type ? { id: stringOf(raw.subagent_id), type } : undefined,
    }
  },

  reply({ decision, reason, context, input, notice }, { moment }) {
    const isRefused = decision === 'deny'
    if (isStop(moment)) return isRefused ? { followup_message: reason } : {}
    if (moment === 'UserPromptSubmit') return { continue: !isRefused, user_message: reason ?? notice }
    if (moment === 'PreToolUse' || moment === 'SubagentStart') {
      return isRefused
        ? { permission: 'deny', user_message: reason, agent_message: reason }
        : { updated_input: input }
    }
    return { additional_context: isRefused ? reason : context }
  },

  readMessages: (lines) =>
    lines.flatMap((line) => messageOfBlocks(line.role, objectOf(line.message).content)),
}

export const cursorOrigin: HookOrigin = {
  show: (scene, { event }) => ({
    conversation_id: scene.sessionId,
    session_id: scene.sessionId,
    generation_id: scene.raw.turn_id ?? scene.sessionId,
    model: scene.raw.model ?? '',
    hook_event_name: event,
    workspace_roots: [scene.project],
    user_email: null,
    transcript_path: scene.transcriptPath,
    ...causeField(scene),
    ...(scene.call ? toolFields(scene, event) : turnFields(scene, event)),
  }),
  transcriptLine: (message) => ({ role: message.role, message: { content: blocksOf(message) } }),
  variables: ({ project }) => ({ CURSOR_PROJECT_DIR: project, CLAUDE_PROJECT_DIR: project }),
  timeoutMs: 60_000,
  startsIn: 'plugin',
}

function turnFields({ moment, prompt, finalText, loops, subagent }: Scene, event: string): JsonObject {
  if (event === 'afterAgentResponse') return { text: finalText }
  return {
    ...(moment === 'UserPromptSubmit' && { prompt, attachments: [] }),
    ...(isStop(moment) && { status: 'completed', loop_count: loops }),
    ...(subagent && {
      subagent_id: subagent.id,
      subagent_type: subagent.type,
      task: prompt,
      summary: finalText,
    }),
  }
}

function toolFields({ call, cwd, result, tool }: Scene, event: string): JsonObject {
  const { name, input } = call!
  const { file_path, old_string = '', new_string = input.content } = input
  const mcp = mcpPartsOf(name)
  const mcpFields = { tool_name: mcp?.tool, tool_input: JSON.stringify(input), mcp_server_name: mcp?.server }
  const anyTool = { tool_name: shownNames('cursor', name)[0], tool_input: input, tool_use_id: tool?.id, cwd }
  switch (event) {
    case 'beforeShellExecution':
      return { command: input.command, cwd }
    case 'afterShellExecution':
      return { command: input.command, output: result }
    case 'beforeMCPExecution':
      return mcpFields
    case 'afterMCPExecution':
      return { ...mcpFields, result_json: JSON.stringify({ content: [{ type: 'text', text: result }] }) }
    case 'beforeReadFile':
      return { file_path, content: readTail(String(file_path), LARGEST_SHOWN_FILE), attachments: [] }
    case 'afterFileEdit':
      return { file_path, edits: [{ old_string, new_string }] }
    case 'postToolUse':
      return { ...anyTool, tool_output: JSON.stringify({ stdout: result }) }
    case 'postToolUseFailure':
      return { ...anyTool, error_message: result, failure_type: 'error' }
    default:
      return anyTool
  }
}
