// One start of the adapter: the host's payload in, the host's reply out.
import type { JsonObject } from '../../base'
import { CONTEXT_WAITS_FOR, isStop, isToolMoment } from '../events'
import type { Answer, Moment, Occurrence, HookPlan } from '../model'
import { HOSTS } from '../vendors'
import { joined } from '../vendors/vendor'
import { notesOf, type Notes } from './notes'
import { jobsFor, runJobs, type Job } from './run-hooks'

const TAKES_NO_CONTEXT = /Stop$|Compact$|^(SessionEnd|Notification|PermissionRequest)$/
const CANNOT_BE_REFUSED = /^(SessionStart|SessionEnd|SubagentStart|PostCompact|Notification)$/

const isInBackground = ({ hook }: Job): boolean => hook.written.async === true

/** `startBackground` is called where there are hooks that the agent is not to wait for. */
export async function adapt(
  plan: HookPlan,
  moment: Moment,
  raw: JsonObject,
  startBackground: () => Promise<void>,
): Promise<JsonObject> {
  const host = HOSTS[plan.host]
  const occurrence = host.read(raw, moment)
  if (!occurrence) return {}
  const notes = notesOf(plan.dataDir, occurrence.sessionId)

  if (plan.host === 'cursor' && moment === 'Stop') {
    const earlier = notes.take('final-text')
    if (raw.hook_event_name === 'afterAgentResponse') {
      notes.add('final-text', occurrence.finalText ?? '')
      return {}
    }
    occurrence.finalText = earlier || undefined
  }

  // Some hosts report what a stop hook told the model as a prompt of the user's.
  const followUp = moment === 'UserPromptSubmit' && notes.take('follow-up')
  if (followUp && occurrence.prompt?.includes(followUp)) return {}

  const jobs = jobsFor(plan, occurrence)
  if (jobs.some(isInBackground)) await startBackground()
  const awaited = jobs.filter((job) => !isInBackground(job))
  const answer = fitted(await runJobs(plan, occurrence, awaited, notes), plan, moment)
  if (moment === 'Stop') {
    notes.take('follow-up')
    if (answer.decision === 'deny') notes.add('follow-up', answer.reason!)
  }
  return host.reply(withContextInItsPlace(answer, plan, occurrence, notes), occurrence)
}

export async function adaptInBackground(plan: HookPlan, moment: Moment, raw: JsonObject): Promise<void> {
  const occurrence = HOSTS[plan.host].read(raw, moment)!
  const jobs = jobsFor(plan, occurrence).filter(isInBackground)
  await runJobs(plan, occurrence, jobs, notesOf(plan.dataDir, occurrence.sessionId))
}

export function startContextReply(plan: HookPlan, raw: JsonObject, part: number): JsonObject {
  const host = HOSTS[plan.host]
  return host.reply({ context: plan.startContext[part] }, host.read(raw, 'SessionStart')!)
}

/** Where the host cannot do what was asked, it does the next stricter thing. */
function fitted(wanted: Answer, { host }: HookPlan, moment: Moment): Answer {
  const answer = { ...wanted }
  const isGuard = /^(PreToolUse|PermissionRequest|UserPromptSubmit)$/.test(moment)
  if (answer.halt && isGuard) Object.assign(answer, { decision: 'deny', reason: answer.halt })
  if (answer.halt && isStop(moment)) delete answer.decision
  if (answer.decision === 'ask' && moment === 'PreToolUse' && !HOSTS[host].canAsk) {
    const note = 'A hook wants the user to confirm this, and this agent cannot ask for it.'
    Object.assign(answer, { decision: 'deny', reason: joined(answer.reason, note) })
  }
  if (answer.decision === 'deny' && CANNOT_BE_REFUSED.test(moment)) {
    Object.assign(answer, { decision: undefined, notice: joined(...new Set([answer.notice, answer.reason])) })
  }
  if (answer.decision === 'deny') delete answer.input
  if (TAKES_NO_CONTEXT.test(moment)) delete answer.context
  return answer
}

function withContextInItsPlace(
  answer: Answer,
  { host }: HookPlan,
  occurrence: Occurrence,
  notes: Notes,
): Answer {
  const { moment } = occurrence
  const waits = CONTEXT_WAITS_FOR[host] ?? {}
  const later = waits[moment]
  // Nothing follows a tool call that was refused.
  if (answer.decision === 'deny' && isToolMoment(moment) && later) {
    return { ...answer, reason: joined(answer.reason, answer.context), context: undefined }
  }
  if (later) {
    if (answer.context) notes.add(later, answer.context)
    return { ...answer, context: undefined }
  }
  if (answer.decision === 'deny' || !Object.values(waits).includes(moment)) return answer
  return { ...answer, context: joined(notes.take(moment), answer.context) }
}
