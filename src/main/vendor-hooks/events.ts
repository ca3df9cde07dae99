// Which event of each vendor stands for which moment.
import { own } from '../base'
import type { Dialect } from '../bundles'
import { MOMENTS, type HookHost, type Moment } from './model'

type Events = Partial<Record<Moment, string>>

const asInClaude = (...lacking: Moment[]): Events =>
  Object.fromEntries(MOMENTS.filter((moment) => !lacking.includes(moment)).map((moment) => [moment, moment]))

/** The event at which each host starts the adapter. */
export const HOST_EVENTS: Record<HookHost, Events> = {
  claude: asInClaude(),
  codex: asInClaude('PostToolUseFailure', 'Notification'),
  copilot: asInClaude('PostCompact'),
  opencode: asInClaude('PermissionRequest', 'PostToolUseFailure', 'Notification'),
  gemini: {
    SessionStart: 'SessionStart',
    UserPromptSubmit: 'BeforeAgent',
    PreToolUse: 'BeforeTool',
    PostToolUse: 'AfterTool',
    PostToolUseFailure: 'AfterTool',
    Stop: 'AfterAgent',
    SubagentStart: 'BeforeTool',
    SubagentStop: 'AfterTool',
    PreCompact: 'PreCompress',
    Notification: 'Notification',
    SessionEnd: 'SessionEnd',
  },
  cursor: {
    SessionStart: 'sessionStart',
    UserPromptSubmit: 'beforeSubmitPrompt',
    PreToolUse: 'preToolUse',
    PostToolUse: 'postToolUse',
    PostToolUseFailure: 'postToolUseFailure',
    Stop: 'stop',
    SubagentStart: 'subagentStart',
    SubagentStop: 'subagentStop',
    PreCompact: 'preCompact',
    SessionEnd: 'sessionEnd',
  },
}

/** Events that a hook may name besides those above. */
const OTHER_EVENTS: Partial<Record<Dialect, Record<string, Moment>>> = {
  cursor: {
    beforeShellExecution: 'PreToolUse',
    beforeMCPExecution: 'PreToolUse',
    beforeReadFile: 'PreToolUse',
    afterShellExecution: 'PostToolUse',
    afterMCPExecution: 'PostToolUse',
    afterFileEdit: 'PostToolUse',
    afterAgentResponse: 'Stop',
  },
  copilot: {
    ...Object.fromEntries(MOMENTS.map((moment) => [moment[0]!.toLowerCase() + moment.slice(1), moment])),
    userPromptSubmitted: 'UserPromptSubmit',
    agentStop: 'Stop',
  },
}

export function momentOf(dialect: Dialect, event: string): Moment | undefined {
  // A Codex plugin often shares its hooks file with Claude Code.
  const events = HOST_EVENTS[dialect === 'codex' ? 'claude' : dialect]
  return own(OTHER_EVENTS[dialect], event) ?? MOMENTS.find((moment) => events[moment] === event)
}

export const isToolMoment = (moment: Moment): boolean => /ToolUse|^PermissionRequest$/.test(moment)

export const isStop = (moment: Moment): boolean => moment === 'Stop' || moment === 'SubagentStop'

/** Where a host cannot take context at one moment, the adapter holds it until another. */
export const CONTEXT_WAITS_FOR: Partial<Record<HookHost, Partial<Record<Moment, Moment>>>> = {
  // Start context would stand before a headless prompt, which then is no longer taken for a command.
  gemini: { SessionStart: 'UserPromptSubmit', PreToolUse: 'PostToolUse' },
  cursor: { PreToolUse: 'PostToolUse' },
}
