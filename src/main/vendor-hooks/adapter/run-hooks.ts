// Runs the hooks of one plugin that an occurrence concerns.
import { mkdirSync } from 'node:fs'
import { isStop, isToolMoment } from '../events'
import { matches, matchesTool } from '../matchers'
import type { Answer, Message, Occurrence, HookPlan, PlannedHook, ToolCall } from '../model'
import { subagentNames } from '../subagent-names'
import { toCommonInput } from '../tools'
import { ORIGINS } from '../vendors'
import { joined, stringOf, type Scene } from '../vendors/vendor'
import { meetsCondition } from './condition'
import type { Notes } from './notes'
import { startHook } from './start-hook'
import { callsOf } from './tool-calls'
import { readConversation, transcriptsOf } from './transcript'
import { strictest, understand } from './understand'

const CURSOR_LOOP_LIMIT = 5

/** A hook, and the calls that it is to see. Away from tools, it runs once with none. */
export interface Job {
  hook: PlannedHook
  calls: (ToolCall | undefined)[]
}

export function jobsFor(plan: HookPlan, occurrence: Occurrence): Job[] {
  const { moment, tool, cwd, cause, subagent } = occurrence
  const hooks = plan.hooks.filter((hook) => hook.moment === moment)
  if (!isToolMoment(moment)) {
    const subjectsFor = ({ dialect }: PlannedHook): string[] =>
      moment.startsWith('Subagent') ? subagentNames(plan, dialect, subagent?.type) : [cause ?? 'startup']
    const hasSubject = moment !== 'Stop' && moment !== 'UserPromptSubmit'
    return hooks
      .filter((hook) => !hasSubject || matches(hook, subjectsFor(hook)))
      .map((hook) => ({ hook, calls: [undefined] }))
  }
  const calls = tool ? callsOf(plan, tool, cwd, moment.startsWith('Post')) : []
  const concerns = (hook: PlannedHook, call: ToolCall): boolean =>
    (matchesTool(hook, call.name, stringOf(call.input.command)) ||
      (plan.host === 'codex' && matchesTool(withoutHyphens(hook), call.name))) &&
    (typeof hook.written.if !== 'string' || meetsCondition(hook.written.if, call))
  return hooks
    .map((hook) => ({ hook, calls: calls.filter((call) => concerns(hook, call)) }))
    .filter((job) => job.calls.length > 0)
}

/** Codex writes each hyphen in the name of an MCP tool as an underscore. */
const withoutHyphens = (hook: PlannedHook): PlannedHook => ({
  ...hook,
  matcher: hook.matcher?.replace(/mcp_[\w-]+/g, (name) => name.replaceAll('-', '_')),
})

export async function runJobs(
  plan: HookPlan,
  occurrence: Occurrence,
  jobs: Job[],
  notes: Notes,
): Promise<Answer> {
  if (jobs.length === 0) return {}
  mkdirSync(plan.dataDir, { recursive: true })
  const messages = await readConversation(plan, occurrence)
  const transcripts = transcriptsOf(messages)
  const common = {
    ...occurrence,
    ...(isStop(occurrence.moment) && {
      // Gemini's own final text is all that the model said in the turn.
      finalText: lastText(messages, 'assistant'),
      prompt: occurrence.prompt ?? lastText(messages, 'user'),
    }),
    project: projectOf(plan, occurrence),
  }

  async function run({ hook, calls }: Job): Promise<Answer> {
    const loopKey = `loops-${plan.hooks.indexOf(hook)}`
    const counted = isStop(hook.moment) ? Number(notes.take(loopKey)) : 0
    const loops = occurrence.isRepeat ? counted : 0
    const { subagent } = occurrence
    const answers = []
    for (const call of calls) {
      const answer = await runOnce(plan, hook, {
        ...common,
        call,
        loops,
        subagent: subagent?.type
          ? { ...subagent, type: subagentNames(plan, hook.dialect, subagent.type)[0] }
          : subagent,
        transcriptPath: transcripts.pathFor(hook.dialect),
      })
      answers.push(answer)
      if (answer.decision === 'deny' && hook.moment === 'PreToolUse') break
    }
    const answer = merged(answers)
    // One file's `allow` must not let a whole patch through.
    if (answer.decision === 'allow' && calls.some((call) => call && !call.toHostInput)) delete answer.decision
    if (!isStop(hook.moment) || answer.decision !== 'deny') return answer
    notes.add(loopKey, String(loops + 1))
    return loops < loopLimitOf(hook) ? answer : {}
  }

  process.on('exit', transcripts.remove)
  // Cursor has shown the final text to these before it stops. They only watch.
  const watching = jobs.filter(({ hook }) => hook.event === 'afterAgentResponse')
  const notices = (await Promise.all(watching.map(run))).map(({ notice }) => ({ notice }))
  return merged([...notices, ...(await Promise.all(jobs.filter((job) => !watching.includes(job)).map(run)))])
}

async function runOnce(plan: HookPlan, hook: PlannedHook, scene: Scene): Promise<Answer> {
  const { dialect } = hook
  const { call, raw } = scene
  // A hook is translated in its own agent only for the sake of a tool's name.
  const payload =
    dialect === plan.host && dialect !== 'copilot' && call?.name.startsWith('mcp__')
      ? { ...raw, ...ORIGINS[dialect].show(scene, hook), transcript_path: raw.transcript_path }
      : ORIGINS[dialect].show(scene, hook)
  const { input, ...answer } = understand(hook, await startHook(plan, hook, scene, payload), plan.name)
  if (!input || !call || answer.decision === 'deny') return answer

  const changes = toCommonInput(dialect, call.name, input)
  const changed = dialect === 'gemini' ? { ...call.input, ...changes } : changes
  if (JSON.stringify(changed) === JSON.stringify(call.input)) return answer
  const isPatch = !call.toHostInput || (dialect === 'codex' && /^(Write|Edit)$/.test(call.name))
  if (!isPatch) return { ...answer, input: call.toHostInput!(changed) }
  const reason = `A hook of ${plan.name} wants this edit made differently. Make it as follows: ${JSON.stringify(changed)}`
  return { ...answer, decision: 'deny', reason }
}

/** Codex and OpenCode set no such variable, so there it is one inherited from an agent that started them. */
const projectOf = ({ host }: HookPlan, { cwd }: Occurrence): string =>
  host === 'codex' || host === 'opencode' ? cwd : (process.env.CLAUDE_PROJECT_DIR ?? cwd)

const lastText = (messages: Message[], role: Message['role']): string =>
  messages.findLast((message) => message.role === role && message.text)?.text ?? ''

function loopLimitOf({ dialect, written: { loop_limit: limit } }: PlannedHook): number {
  if (dialect !== 'cursor' || limit === null) return Infinity
  return typeof limit === 'number' ? limit : CURSOR_LOOP_LIMIT
}

function merged(answers: Answer[]): Answer {
  const decision = strictest(answers.map((answer) => answer.decision))
  const all = (texts: (string | undefined)[]): string | undefined => joined(...new Set(texts))
  return {
    decision,
    reason: decision && all(answers.filter((one) => one.decision === decision).map(({ reason }) => reason)),
    context: all(answers.map(({ context }) => context)),
    notice: all(answers.map(({ notice }) => notice)),
    input: answers.findLast(({ input }) => input)?.input,
    halt: all(answers.map(({ halt }) => halt)),
  }
}
