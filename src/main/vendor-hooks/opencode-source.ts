import { PLAN_FILE } from './model'

/**
 * The source of an async function `(input, roots) => callbacks`, for a plugin file of OpenCode, which has
 * callbacks in place of hooks. It takes OpenCode's plugin input and the folders of plugins, and starts the
 * adapter for those that have hooks. The adapter's reply is an `Answer`.
 */
export const OPENCODE_HOOKS_SOURCE = String.raw`async function ({ client, directory }, roots) {
  const { spawn } = await import('node:child_process')
  const { existsSync, readFileSync } = await import('node:fs')
  const plans = roots
    .map((root) => root + '/${PLAN_FILE}')
    .filter((file) => existsSync(file))
    .map((file) => ({ file, ...JSON.parse(readFileSync(file, 'utf8')) }))
  if (plans.length === 0) return {}

  // "opencode run" shuts its plugins down as soon as the turn ends. A stop hook keeps it going from "dispose",
  // and OpenCode then loads this plugin a second time, so both share the sessions.
  const isOneOff = process.argv.slice(2).includes('run')
  const sessions = (globalThis[Symbol.for('plugboard.sessions')] ??= new Map())
  const heldContext = new Map()
  const joined = (texts) => texts.filter(Boolean).join('\n\n')
  const tell = (message) => client.tui.showToast({ body: { message, variant: 'info' } }).catch(() => {})

  const startAdapter = ({ file, adapterCommand: { command, args } }, moment, payload) =>
    new Promise((resolve) => {
      const child = spawn(command, [...args, file, moment], { stdio: ['pipe', 'pipe', 'ignore'], windowsHide: true })
      let output = ''
      child.stdout.setEncoding('utf8').on('data', (text) => (output += text))
      child.on('error', () => resolve('')).on('close', () => resolve(output))
      child.stdin.on('error', () => {}).end(JSON.stringify(payload))
    }).then((output) => JSON.parse(output || '{}'))

  async function fire(moment, id, fields = {}) {
    const { tool_name: tool } = fields
    const listening = plans.filter(({ subscriptions }) =>
      subscriptions.some((one) => one.moment === moment && (one.tools?.includes(tool) ?? true)),
    )
    if (listening.length === 0) return {}
    const { data: messages } = await client.session.messages({ path: { id }, query: tool ? { limit: 20 } : {} })
    const payload = { session_id: id, cwd: directory, messages, ...fields }
    const answers = await Promise.all(listening.map((plan) => startAdapter(plan, moment, payload)))
    for (const { systemMessage } of answers) if (systemMessage) void tell(systemMessage)
    return {
      refusal: joined(answers.map(({ decision, reason }) => decision === 'deny' && reason)),
      context: joined(answers.map(({ context }) => context)),
      input: answers.findLast(({ input }) => input)?.input,
    }
  }

  async function openSession(id) {
    const { data } = await client.session.get({ path: { id } })
    if (data?.parentID) return { isSubagent: true }
    const source = data?.time.created < performance.timeOrigin ? 'resume' : 'startup'
    const { context } = await fire('SessionStart', id, { source })
    return { directory, startContext: joined([...plans.flatMap((plan) => plan.startContext), context]) }
  }

  function sessionOf(id) {
    if (!sessions.has(id)) sessions.set(id, openSession(id))
    return sessions.get(id)
  }

  async function endTurn(id) {
    const session = await sessions.get(id)
    if (!session?.isWorking) return
    session.isWorking = false
    const { refusal } = await fire('Stop', id, { stop_hook_active: session.isRepeat })
    if (!refusal) return
    session.followUp = refusal
    const { agent, model } = session.lastMessage
    const body = { agent, model, parts: [{ type: 'text', text: refusal }] }
    return (await client.session.prompt({ path: { id }, body })).data
  }

  async function finishOneOff(id, session) {
    session.isUnattended = true
    for (let reply; (reply = await endTurn(id)) && !reply.info.error; ) {
      console.error(joined(reply.parts.map((part) => part.type === 'text' && part.text)))
    }
  }

  return {
    async 'chat.message'({ sessionID }, { message, parts }) {
      const session = await sessionOf(sessionID)
      const prompt = joined(parts.map((part) => !part.synthetic && part.text))
      let answer = {}
      if (session.isSubagent) {
        answer = await fire('SubagentStart', sessionID, { agent_id: sessionID, agent_type: message.agent })
      } else {
        session.isRepeat = prompt === session.followUp
        if (!session.isRepeat) answer = await fire('UserPromptSubmit', sessionID, { prompt })
        if (answer.refusal) {
          void tell(answer.refusal)
          throw new Error(answer.refusal)
        }
        Object.assign(session, { isWorking: true, lastMessage: message, followUp: undefined })
      }
      if (!answer.context) return
      const id = parts.at(-1).id + 'h'
      parts.push({ id, sessionID, messageID: message.id, type: 'text', text: answer.context, synthetic: true })
    },

    async 'experimental.chat.system.transform'({ sessionID }, { system }) {
      const startContext = (await sessions.get(sessionID))?.startContext
      if (startContext) system.push(startContext)
    },

    async 'tool.execute.before'({ tool, sessionID, callID }, { args }) {
      const fields = { tool_name: tool, tool_input: args, tool_use_id: callID }
      const { refusal, context, input } = await fire('PreToolUse', sessionID, fields)
      if (refusal) throw new Error(refusal)
      if (context) heldContext.set(callID, context)
      if (!input) return
      for (const key of Object.keys(args)) delete args[key]
      Object.assign(args, input)
    },

    async 'tool.execute.after'({ tool, sessionID, callID, args }, result) {
      const text = result.output ?? joined((result.content ?? []).map((part) => part.text))
      const fields = { tool_name: tool, tool_input: args, tool_use_id: callID, tool_response: text }
      const { refusal, context } = await fire('PostToolUse', sessionID, fields)
      const child = tool === 'task' && result.metadata?.sessionId
      const stop = child ? await fire('SubagentStop', child, { agent_id: child, agent_type: args.subagent_type }) : {}
      const added = joined([refusal, heldContext.get(callID), context, stop.refusal])
      heldContext.delete(callID)
      if (!added) return
      if (result.content) result.content = [...(refusal ? [] : result.content), { type: 'text', text: added }]
      else result.output = joined([!refusal && text, added])
    },

    async 'experimental.session.compacting'({ sessionID }) {
      await fire('PreCompact', sessionID, { trigger: 'auto' })
    },

    async event({ event: { type, properties } }) {
      const id = properties?.sessionID
      // A turn that failed, or that the user broke off, is not kept going.
      if (type === 'session.error') Object.assign((await sessions.get(id)) ?? {}, { isWorking: false })
      if (type === 'session.compacted') await fire('PostCompact', id, { trigger: 'auto' })
      if (type === 'session.idle' && !isOneOff) await endTurn(id).catch((error) => tell(String(error)))
      if (type !== 'permission.asked') return
      // As "opencode run" itself does while it still listens.
      const all = await Promise.all(sessions.values())
      if (!all.some(({ isUnattended }) => isUnattended)) return
      const path = { id, permissionID: properties.id }
      await client.postSessionIdPermissionsPermissionId({ path, body: { response: 'reject' } })
    },

    async dispose() {
      for (const [id, opening] of sessions) {
        const session = await opening
        if (session.directory !== directory || session.isUnattended) continue
        if (isOneOff) await finishOneOff(id, session)
        sessions.delete(id)
        await fire('SessionEnd', id, { reason: 'other' })
      }
    },
  }
}`
