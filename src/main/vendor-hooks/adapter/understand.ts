// What a hook's exit code and output would mean to its own agent.
import { isObject, type JsonObject } from '../../base'
import { objectOf } from '../../bundles'
import { isStop } from '../events'
import type { Answer, PlannedHook } from '../model'
import { joined } from '../vendors/vendor'
import type { HookExit } from './start-hook'

export function understand(hook: PlannedHook, outcome: HookExit, pluginName: string): Answer {
  const { dialect, moment, event } = hook
  const who = `The ${event} hook of ${pluginName}`
  const printed = parsed(outcome.stdout, hook)
  let answer = printed ? answerIn(printed, hook) : {}

  if (outcome.status === 0) {
    const text = printed ? undefined : outcome.stdout.trim() || undefined
    const takesPlainText =
      /^(claude|codex)$/.test(dialect) && /^(SessionStart|UserPromptSubmit)$/.test(moment)
    if (takesPlainText) answer.context ??= text
    if (dialect === 'gemini') answer.notice ??= text
  } else if (blocks(hook, outcome, printed)) {
    const reason = answer.reason ?? (outcome.stderr.trim() || (printed ? undefined : outcome.stdout.trim()))
    answer = { decision: 'deny', reason }
  } else if (answer.decision !== 'deny') {
    const what = outcome.status === 'timed-out' ? 'took too long and was ended.' : `failed. ${outcome.stderr}`
    return { notice: `${who} ${what}`.trim().slice(0, 2000) }
  }

  // Only these two agents take an `allow` as a reason not to ask the user. Elsewhere it means "no objection".
  const grants = dialect === 'claude' || dialect === 'copilot' || moment === 'PermissionRequest'
  if (answer.decision === 'allow' && !grants) answer.decision = undefined
  if (answer.decision === 'deny' || answer.decision === 'ask') {
    answer.reason ||= answer.notice ?? `${who} objected, and gave no reason.`
  }
  // After a tool has run, these agents add the reason to its result. Codex and Gemini replace the result.
  if (answer.decision === 'deny' && moment.startsWith('PostToolUse') && !/^(codex|gemini)$/.test(dialect)) {
    return {
      ...answer,
      decision: undefined,
      reason: undefined,
      context: joined(answer.reason, answer.context),
    }
  }
  return answer
}

function blocks({ dialect, moment, written }: PlannedHook, outcome: HookExit, printed?: JsonObject): boolean {
  const { status, stdout, stderr } = outcome
  const isGuard = moment === 'PreToolUse' || moment === 'UserPromptSubmit'
  if (isGuard && (written.failClosed === true || written.onFailure === 'block')) return true
  if (status === 'timed-out') return false
  if (dialect === 'copilot')
    return moment === 'PreToolUse' || (moment === 'PermissionRequest' && status === 2)
  if (dialect === 'gemini' && status !== 1 && !printed && (stdout + stderr).trim()) return true
  return status === 2 && !(dialect === 'cursor' && isStop(moment))
}

function parsed(stdout: string, { dialect }: PlannedHook): JsonObject | undefined {
  const text = dialect === 'copilot' ? stdout.replace(/^\s*\{.*"type": ?"progress".*\}\s*$/gm, '') : stdout
  try {
    const value: unknown = JSON.parse(text.trim())
    return isObject(value) ? value : undefined
  } catch {
    return undefined
  }
}

const DECISIONS = new Map<unknown, Answer['decision']>([
  ['deny', 'deny'],
  ['block', 'deny'],
  ['ask', 'ask'],
  ['allow', 'allow'],
  ['approve', 'allow'],
])

const firstText = (...values: unknown[]): string | undefined =>
  values.find((value): value is string => typeof value === 'string' && value.trim() !== '')

/** No two vendors use one field in different senses, so every spelling is read, whatever the dialect. */
function answerIn(printed: JsonObject, { dialect }: PlannedHook): Answer {
  const all = { ...printed, ...objectOf(printed.hookSpecificOutput) }
  const fields = { ...all, ...objectOf(all.decision) }
  const followUp = firstText(fields.followup_message)
  const said = [fields.permissionDecision, fields.permission, fields.behavior, printed.decision]
  const decisions = [...said.map((word) => DECISIONS.get(word)), followUp && 'deny']
  const reason = firstText(
    followUp,
    fields.permissionDecisionReason,
    fields.reason,
    fields.agent_message ?? fields.agentMessage,
    fields.message,
    fields.user_message ?? fields.userMessage,
  )
  const input = fields.updatedInput ?? fields.updated_input ?? fields.modifiedArgs ?? fields.tool_input
  const halt =
    fields.continue === false ? (firstText(fields.stopReason, reason) ?? 'A hook stopped this.') : undefined
  const refusesPrompt = dialect === 'cursor' && halt
  return {
    decision: refusesPrompt ? 'deny' : strictest(decisions),
    reason,
    context: firstText(fields.additionalContext, fields.additional_context),
    notice: firstText(fields.systemMessage),
    input: isObject(input) ? input : undefined,
    halt: refusesPrompt ? undefined : halt,
  }
}

export const strictest = (decisions: unknown[]): Answer['decision'] =>
  (['deny', 'ask', 'allow'] as const).find((decision) => decisions.includes(decision))
