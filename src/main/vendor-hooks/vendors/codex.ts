import { objectOf } from '../../bundles'
import { patchOf } from '../adapter/patch'
import type { Message } from '../model'
import { shownNames, toVendorInput } from '../tools'
import { replyAsToClaude, showAsClaude } from './claude'
import { readCommon, stringOf, textIn, type HookOrigin, type Host } from './vendor'

export const codexHost: Host = {
  read: readCommon,

  // Codex discards a whole answer for one field that it does not support at that event.
  reply(answer, occurrence) {
    if (occurrence.moment === 'PermissionRequest') {
      const { decision, reason, input } = answer
      return replyAsToClaude({ decision: input ? undefined : decision, reason }, occurrence)
    }
    if (occurrence.moment !== 'PreToolUse') return replyAsToClaude(answer, occurrence)
    // It takes `allow` only as the mark of a changed input.
    const decision = answer.decision === 'deny' ? 'deny' : answer.input && 'allow'
    return replyAsToClaude({ ...answer, decision, halt: undefined }, occurrence)
  },

  readMessages: (lines) =>
    lines.flatMap((line): Message | [] => {
      if (line.type !== 'response_item') return []
      const { type, role, content, name, input, output, ...rest } = objectOf(line.payload)
      const id = stringOf(rest.call_id)
      if (role === 'user' || role === 'assistant') return { role, text: textIn(content) }
      if (typeof name === 'string' && String(type).endsWith('_call')) {
        return { role: 'assistant', text: '', calls: [{ id, name, input: input ?? rest.arguments }] }
      }
      return output ? { role: 'user', text: '', results: [{ id, text: textIn(output) }] } : []
    }),
}

export const codexOrigin: HookOrigin = {
  show(scene) {
    const { call, moment, result, raw } = scene
    const shown = { ...showAsClaude(scene), model: raw.model ?? '', turn_id: raw.turn_id ?? scene.sessionId }
    if (!call) return shown
    const name = shownNames('codex', call.name)[0]
    const input = toVendorInput('codex', call.name, call.input)
    return {
      ...shown,
      tool_name: name,
      tool_input: name === 'apply_patch' ? { ...input, command: patchOf(call) } : input,
      ...(moment === 'PostToolUse' && { tool_response: result }),
    }
  },
  transcriptLine: ({ role, text }) => ({
    type: 'response_item',
    payload: {
      type: 'message',
      role,
      content: [{ type: role === 'user' ? 'input_text' : 'output_text', text }],
    },
  }),
  // Codex sets none, but its plugins often share their hooks with Claude Code.
  variables: ({ project }) => ({ CLAUDE_PROJECT_DIR: project }),
  timeoutMs: 600_000,
  startsIn: 'project',
}
