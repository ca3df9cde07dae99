// The files that give an agent one plugin's hooks. The same input gives the same bytes.
import type { JsonObject } from '../base'
import type { HookSet } from '../bundles'
import { quoteForSh } from './command-line'
import { directEntry, type HooksFileEntry } from './direct'
import { CONTEXT_WAITS_FOR, HOST_EVENTS, isToolMoment, momentOf } from './events'
import { toolsWanted } from './matchers'
import { PLAN_FILE } from './model'
import type { Command, HookHost, Moment, HookPlan, PlannedHook, PluginPlaces } from './model'
import { hooksFor } from './route'
import { namesOf } from './tools'

export interface HookDelivery extends PluginPlaces {
  /** The folder that the host loads the plugin from, if its hooks are to see another as their `root`. */
  loadedFrom?: string
  hookSets: HookSet[]
  /** Starts `hook.entry.ts`. */
  adapterCommand: Command
  /** Markdown that reaches the model whole at the start of each session. */
  startContext?: string
  /**
   * What the host calls the gateway's tool for `mcp__plugin_P_S__T`. For a matcher that takes a whole
   * server it gets `mcp__plugin_P_S__`, and gives what those names start with.
   */
  renameMcpTool: (name: string) => string | undefined
  platform?: NodeJS.Platform
}

/** When the host starts the adapter. Without `tools`, for every tool. */
interface Subscription {
  moment: Moment
  tools?: string[]
}

const HOOKS_FILE = 'hooks/hooks.json'
const MCP_NAME = /mcp__plugin_[\w-]+/g

/** Claude Code cuts a hook's context at 10,000 characters, and Copilot at 10 KB. */
const CONTEXT_PART_BYTES = 9000

/** Room for a patch of many files. The adapter itself holds each hook to its own limit. */
const SPARE_SECONDS = 600

export function renderHooks(host: HookHost, delivery: HookDelivery): Record<string, string> {
  const { name, root, dataDir, optionValues, renameMcpTool, startContext = '' } = delivery
  const routes = hooksFor(host, delivery.hookSets)
  const hooks = routes.flatMap(({ hook, dialect, route }) =>
    route === 'translated' ? { ...hook, dialect, moment: momentOf(dialect, hook.event)! } : [],
  )
  const plan: HookPlan = {
    version: 1,
    host,
    name,
    root,
    dataDir,
    optionValues: Object.fromEntries(Object.entries(optionValues).sort()),
    hooks,
    mcpNames: mcpNamesIn(hooks, renameMcpTool),
    startContext: inParts(startContext),
  }
  const subscriptions = subscriptionsOf(plan)
  const needsAdapter = subscriptions.length > 0 || plan.startContext.length > 0
  if (host === 'opencode') {
    const { adapterCommand } = delivery
    return needsAdapter ? { [PLAN_FILE]: jsonText({ ...plan, adapterCommand, subscriptions }) } : {}
  }

  const entries = [
    ...plan.startContext.map((_, part) => adapterEntry(plan, delivery, { moment: 'SessionStart' }, part)),
    ...routes.flatMap(({ hook, route }) => (route === 'direct' ? directEntry(host, hook, delivery) : [])),
    ...subscriptions.map((subscription) => adapterEntry(plan, delivery, subscription)),
  ]
  // Cursor tells of the final text only here.
  const stop = host === 'cursor' && subscriptions.find(({ moment }) => moment === 'Stop')
  if (stop) entries.push({ ...adapterEntry(plan, delivery, stop), event: 'afterAgentResponse' })
  return {
    ...(entries.length > 0 && { [HOOKS_FILE]: jsonText(hooksFile(host, entries)) }),
    ...(needsAdapter && { [PLAN_FILE]: jsonText(plan) }),
  }
}

const jsonText = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`

function mcpNamesIn(hooks: PlannedHook[], rename: HookDelivery['renameMcpTool']): HookPlan['mcpNames'] {
  const written = hooks.flatMap(({ matcher }) => matcher?.match(MCP_NAME) ?? [])
  // A pattern may go on where the plain name ends, so each name's server is mapped too.
  const servers = written.map((name) => `${/^mcp__.+?(?=__|$)/.exec(name)![0]}__`)
  return [...new Set([...written.filter((name) => /^mcp__.+?__./.test(name)), ...servers])].flatMap((own) => {
    const inHost = rename(own)
    return inHost ? [[own, inHost]] : []
  })
}

/** Cuts between lines where it can. The host may reorder the parts, so each says which it is. */
function inParts(text: string): string[] {
  if (!text.trim()) return []
  const parts = ['']
  let size = 0
  for (const piece of text.match(/[^\n]{1,2000}\n?|\n/gu)!) {
    size += Buffer.byteLength(piece)
    if (size > CONTEXT_PART_BYTES) {
      parts.push('')
      size = Buffer.byteLength(piece)
    }
    parts[parts.length - 1] += piece
  }
  if (parts.length === 1) return parts
  return parts.map((part, index) => `(Part ${index + 1} of ${parts.length})\n${part}`)
}

function subscriptionsOf({ host, hooks }: HookPlan): Subscription[] {
  const wanted = hooks.flatMap((hook) => {
    // Gemini has no events for subagents, only the tool that calls one.
    const viaTool = host === 'gemini' && hook.moment.startsWith('Subagent') ? ['Agent'] : undefined
    const tools = isToolMoment(hook.moment) ? toolsWanted(hook) : viaTool
    const later = CONTEXT_WAITS_FOR[host]?.[hook.moment]
    return [hook.moment, ...(later ? [later] : [])].map((moment) => ({ moment, tools }))
  })
  return [...new Set(wanted.map(({ moment }) => moment))].map((moment) => {
    const lists = wanted.filter((one) => one.moment === moment).map(({ tools }) => tools)
    if (lists.includes(undefined)) return { moment }
    return { moment, tools: [...new Set(lists.flatMap((tools) => tools!.flatMap((t) => namesOf(host, t))))] }
  })
}

function adapterEntry(
  { host, root, hooks }: HookPlan,
  { adapterCommand, loadedFrom = root, platform = process.platform }: HookDelivery,
  { moment, tools }: Subscription,
  contextPart?: number,
): HooksFileEntry {
  const args = [...adapterCommand.args, `${loadedFrom}/${PLAN_FILE}`, moment]
  if (contextPart !== undefined) args.push(String(contextPart))
  const limits = hooks.map((hook) => (hook.moment === moment ? (hook.timeoutMs ?? 0) : 0))
  const seconds = Math.ceil(Math.max(0, ...limits) / 1000) + SPARE_SECONDS
  const handler: JsonObject = {
    type: 'command',
    ...commandFields(host, adapterCommand.command, args, platform),
  }
  // A limit here would hold up the agent's exit, or be refused.
  if (moment !== 'SessionEnd') handler.timeout = host === 'gemini' ? seconds * 1000 : seconds
  if (host === 'codex' && /^(SessionStart|UserPromptSubmit)$/.test(moment)) handler.additionalContextLimit = 0
  if (host === 'cursor' && /Stop$/.test(moment)) handler.loop_limit = null
  return { event: HOST_EVENTS[host][moment]!, matcher: tools?.join('|'), handler }
}

function commandFields(host: HookHost, command: string, args: string[], platform: string): JsonObject {
  if (platform !== 'win32') {
    const line = [command, ...args].map(quoteForSh).join(' ')
    // Gemini takes "command not found" for a refusal, so a deleted state folder would block every tool.
    return { command: host === 'gemini' ? `${line} || exit 1` : line }
  }
  // Claude Code's shell may be Git Bash, which turns `/c` into a path.
  if (host === 'claude') return { command, args }
  // This form means the same to cmd and PowerShell.
  return { command: [command, ...args].map((word) => (/^\/?\w+$/.test(word) ? word : `"${word}"`)).join(' ') }
}

function hooksFile(host: HookHost, entries: HooksFileEntry[]): JsonObject {
  const isFlat = host === 'cursor' || host === 'copilot'
  const events = new Map<string, JsonObject[]>()
  for (const { event, matcher, handler } of entries) {
    const item = isFlat ? { ...handler, matcher } : { matcher, hooks: [handler] }
    if (!events.has(event)) events.set(event, [])
    events.get(event)!.push(item)
  }
  return { ...(isFlat && { version: 1 }), hooks: Object.fromEntries(events) }
}
