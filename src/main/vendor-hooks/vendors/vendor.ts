import type { JsonObject } from '../../base'
import { objectOf } from '../../bundles'
import type { Answer, Message, Moment, Occurrence, PlannedHook, ToolCall } from '../model'

/** An agent as the one that starts the adapter. */
export interface Host {
  /** Undefined where the payload is not of that moment after all. */
  read(raw: JsonObject, moment: Moment): Occurrence | undefined
  reply(answer: Answer, occurrence: Occurrence): JsonObject
  /** Takes the parsed lines of its transcript. */
  readMessages(lines: JsonObject[]): Message[]
  /** Whether it can put a hook's question to the user. */
  canAsk?: boolean
}

/** An agent as the one that a hook was written for. */
export interface HookOrigin {
  /** What the hook reads on stdin. */
  show(scene: Scene, hook: PlannedHook): JsonObject
  transcriptLine(message: Message, index: number): JsonObject
  /** The variables that name the project and session. */
  variables(scene: Scene): Record<string, string>
  timeoutMs: number
  startsIn: 'project' | 'plugin'
}

/** An occurrence as one run of a hook sees it. `transcriptPath` is in the hook's own format. */
export interface Scene extends Occurrence {
  project: string
  call?: ToolCall
  /** How often this hook has kept the turn going. */
  loops: number
}

export const stringOf = (value: unknown): string | undefined =>
  typeof value === 'string' ? value : undefined

/** The text in a string, in blocks of content, or in a result that holds either. */
export function textIn(value: unknown): string {
  if (typeof value === 'string') return value
  if (Array.isArray(value)) return value.map(textIn).filter(Boolean).join('\n')
  const { text, content, stdout, type } = objectOf(value)
  const inner = text ?? stdout ?? (type === 'tool_result' ? undefined : content)
  return inner === undefined ? '' : textIn(inner)
}

/** The fields that most agents spell as Claude Code does. */
export function readCommon(raw: JsonObject, moment: Moment): Occurrence {
  const name = stringOf(raw.tool_name)
  const id = stringOf(raw.agent_id)
  return {
    moment,
    sessionId: stringOf(raw.session_id) ?? '',
    cwd: stringOf(raw.cwd) || process.cwd(),
    transcriptPath: stringOf(raw.transcript_path),
    cause: stringOf(raw.source ?? raw.trigger ?? raw.notification_type ?? raw.reason),
    prompt: stringOf(raw.prompt),
    message: stringOf(raw.message),
    tool: name ? { name, input: raw.tool_input, id: stringOf(raw.tool_use_id) } : undefined,
    result: stringOf(raw.error) ?? textIn(raw.tool_response),
    finalText: stringOf(raw.last_assistant_message),
    isRepeat: raw.stop_hook_active === true,
    subagent: id ? { id, type: stringOf(raw.agent_type) } : undefined,
    raw,
  }
}

/** The cause, under the name that most agents give it at that moment. */
export function causeField({ moment, cause }: Occurrence): JsonObject {
  if (moment === 'SessionStart') return { source: cause ?? 'startup' }
  if (moment === 'SessionEnd') return { reason: cause ?? 'other' }
  if (moment === 'Notification') return { notification_type: cause }
  return moment.endsWith('Compact') ? { trigger: cause ?? 'auto' } : {}
}

export const joined = (...texts: (string | undefined)[]): string | undefined =>
  texts.filter(Boolean).join('\n\n') || undefined
