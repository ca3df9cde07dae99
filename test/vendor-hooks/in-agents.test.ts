// Hooks that were written for one agent, installed with Plugboard and run by the real others.
import { existsSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import { subagentName } from '../delivery/fixture'
import { stub } from '../gateway/servers'
import { testInAgents } from '../support/each-agent'
import { writeFiles } from '../support/environment'
import { withServer } from '../support/plugins'
import { BUILT_IN_SUBAGENT, runAgent } from '../support/real-agents'
import { sandbox } from '../support/sandbox'
import { handOver, nested, probePlugin } from './support'

async function agentWith(agent, dialect, events, rules = [], files = {}) {
  const machine = sandbox()
  const { folder, seen } = probePlugin(machine, dialect, events, rules, files)
  await handOver(machine, agent, folder)
  return {
    workspace: machine.workspace,
    seen,
    inputs: (event?: string) => seen(event).map(({ input }) => input),
    madeFiles: () => readdirSync(machine.workspace).filter((name) => !name.startsWith('.')),
    run: (turn = {}) => runAgent(machine, agent, { trustsHooks: true, ...turn }),
  }
}

const context = (event, additionalContext) => nested(event, { additionalContext })
const permission = (permissionDecision, permissionDecisionReason) =>
  nested('PreToolUse', { permissionDecision, permissionDecisionReason })

testInAgents(
  "Claude Code's hooks add context, block with a reason, see edits and keep it going",
  async (agent) => {
    const events = {
      SessionStart: { matcher: 'startup' },
      UserPromptSubmit: {},
      PreToolUse: { matcher: 'Bash|Write|Edit' },
      PostToolUse: { matcher: 'Write|Edit' },
      Stop: {},
    }
    const { workspace, seen, inputs, madeFiles, run } = await agentWith(agent, 'claude', events, [
      { when: '^SessionStart', print: 'Greetings at the start' },
      { when: '^UserPromptSubmit', print: context('UserPromptSubmit', 'A note on the prompt') },
      { when: '^PreToolUse.*touch denied', print: permission('deny', 'Denied in JSON') },
      { when: '^PreToolUse.*touch exited', exit: 2, stderr: 'Denied by exit code' },
      { when: '^PreToolUse.*touch asked', print: permission('ask', 'Is that wise?') },
      { when: '^PreToolUse.*touch crashed', exit: 1, stderr: 'Oops' },
      {
        when: '^PreToolUse.*touch old',
        print: nested('PreToolUse', { updatedInput: { command: 'touch new' } }),
      },
      { when: '^PreToolUse.*"Write"', print: context('PreToolUse', 'Mind the style') },
      { when: '^PostToolUse.*"Edit"', exit: 2, stderr: 'The linter objects' },
      { when: '^Stop.*First try', print: { decision: 'block', reason: 'Try once more' } },
    ])
    const { first, last, results } = await run({
      steps: [
        ...['denied', 'exited', 'asked', 'crashed', 'old'].map((file) => ({ shell: `touch ${file}` })),
        { write: 'note.txt', content: 'one\n' },
        { edit: 'note.txt', from: 'one', to: 'two' },
        { say: 'First try.' },
        { say: 'Second try.' },
      ],
    })

    expect(first.context).toContain('Greetings at the start')
    expect(first.context).toContain('A note on the prompt')
    expect(results[0]).toContain('Denied in JSON')
    expect(results[1]).toContain('Denied by exit code')
    expect(madeFiles()).toEqual(['crashed', 'new', 'note.txt'])
    for (const text of ['Greetings at the start', 'Mind the style', 'The linter objects', 'Try once more']) {
      expect(last.context + results.join()).toContain(text)
    }
    const file_path = join(workspace, 'note.txt')
    expect(inputs('PostToolUse')).toMatchObject([
      { tool_name: 'Write', tool_input: { file_path, content: 'one\n' } },
      { tool_name: 'Edit', tool_input: { file_path, old_string: 'one', new_string: 'two' } },
    ])
    expect(inputs('UserPromptSubmit')).toHaveLength(1)
    expect(inputs('Stop')).toMatchObject([
      { stop_hook_active: false, last_assistant_message: 'First try.' },
      { stop_hook_active: true, last_assistant_message: 'Second try.' },
    ])
    expect(seen('Stop')[0]).toMatchObject({
      cwd: workspace,
      env: { CLAUDE_PROJECT_DIR: workspace },
      transcript: expect.stringContaining('touch denied'),
    })
  },
)

testInAgents(
  "Cursor's hooks guard commands and prompts, and see edits, subagents and the end",
  async (agent) => {
    const events = {
      ...{ sessionStart: {}, beforeSubmitPrompt: {}, afterFileEdit: {}, sessionEnd: {} },
      ...{ subagentStart: {}, subagentStop: { loop_limit: 1 } },
      beforeShellExecution: { matcher: 'touch' },
      preToolUse: { matcher: 'Shell' },
    }
    const { inputs, madeFiles, run } = await agentWith(agent, 'cursor', events, [
      { when: '^sessionStart', print: { additional_context: 'Greetings' } },
      { when: '^preToolUse.*touch old', print: { updated_input: { command: 'touch new' } } },
      { when: '^beforeShell.*denied', print: { permission: 'deny', agent_message: 'Not here' } },
      { when: '^beforeSubmitPrompt.*password', print: { continue: false, user_message: 'No secrets' } },
      { when: '^subagentStop', print: { followup_message: 'Check it twice' } },
    ])
    const type = BUILT_IN_SUBAGENT[agent]
    const { first, results, subagent } = await run({
      waitsForExit: true,
      steps: [
        { shell: 'touch denied' },
        { shell: 'touch old' },
        { write: 'a.txt', content: 'x\n' },
        { subagent: type },
      ],
    })

    expect(first.context).toContain('Greetings')
    expect(results[0]).toContain('Not here')
    expect(madeFiles()).toEqual(['a.txt', 'new'])
    expect(inputs('afterFileEdit')).toMatchObject([{ edits: [{ old_string: '', new_string: 'x\n' }] }])
    expect(inputs('subagentStart')).toMatchObject([{ subagent_type: 'generalPurpose' }])
    const tellsMainModel = agent === 'gemini' || agent === 'opencode'
    expect(tellsMainModel ? results[3] : subagent.at(-1).context).toContain('Check it twice')
    expect(inputs('sessionEnd')).toHaveLength(1)

    await expect(run({ prompt: 'My password is x' })).rejects.toThrow('asked its model nothing')
    expect(inputs('beforeSubmitPrompt').at(-1).prompt).toContain('password')
  },
)

testInAgents("Gemini's hooks block a command and hide a result", async (agent) => {
  const events = { BeforeTool: { matcher: 'run_shell_command' }, AfterTool: { matcher: 'run_shell_command' } }
  const { madeFiles, run } = await agentWith(agent, 'gemini', events, [
    { when: '^BeforeTool.*touch', print: { decision: 'deny', reason: 'Not here' } },
    { when: '^AfterTool.*1234', print: { decision: 'deny', reason: 'Kept from you' } },
  ])
  const { last, results } = await run({
    steps: [{ shell: 'touch denied' }, { shell: 'echo $((1200 + 34))' }],
  })
  expect(results[0]).toContain('Not here')
  expect(madeFiles()).toEqual([])
  expect(last.context + results[1]).toContain('Kept from you')
  expect(results[1]).not.toContain('1234')
})

testInAgents("a hook guards the plugin's MCP tool under its own name", async (agent) => {
  const events = { PreToolUse: { matcher: 'mcp__plugin_kit_main__.*' } }
  const rules = [{ when: 'forbidden', print: permission('deny', 'Not that word') }]
  const { inputs, run } = await agentWith(
    agent,
    'claude',
    events,
    rules,
    withServer(stub({ tools: ['give'] })),
  )
  const { results } = await run({
    steps: ['forbidden', 'harmless'].map((word) => ({
      gateway: 'main__give',
      input: { result: { content: [{ type: 'text', text: word }] } },
    })),
  })
  expect(results).toEqual([expect.stringContaining('Not that word'), expect.stringContaining('harmless')])
  expect(inputs()[0]).toMatchObject({ tool_name: 'mcp__plugin_kit_main__give', tool_input: { result: {} } })
})

testInAgents('long rules reach the model whole, beside a start hook', async (agent) => {
  const lines = Array.from({ length: 700 }, (_, n) => `Rule ${n}: keep each change small, and say why é.`)
  const files = { 'rules/long.mdc': `---\nalwaysApply: true\n---\n${lines.join('\n')}\n` }
  const rules = [{ when: '', print: { additional_context: 'Greetings' } }]
  const { run } = await agentWith(agent, 'cursor', { sessionStart: {} }, rules, files)
  const { first } = await run()
  expect([...lines, 'Greetings'].filter((line) => first.context.split(line).length !== 2)).toEqual([])
})

testInAgents(
  "Copilot's hooks answer a permission request, and see a call that failed",
  async (agent) => {
    const { inputs, madeFiles, run } = await agentWith(
      agent,
      'copilot',
      { permissionRequest: {}, postToolUseFailure: {} },
      [
        { when: '^permissionRequest.*granted', print: { behavior: 'allow' } },
        { when: '^permissionRequest', print: { behavior: 'deny', message: 'Not that one' } },
      ],
    )
    const { results } = await run({
      asks: true,
      steps: [{ shell: 'touch granted' }, { shell: 'touch refused' }, { read: 'missing' }],
    })
    expect(madeFiles()).toEqual(['granted'])
    expect(results[1]).toContain('Not that one')
    expect(inputs().at(-1)).toMatchObject({ toolName: 'view', error: expect.any(String) })
  },
  ['claude'],
)

testInAgents(
  "Claude Code's hooks answer a permission request, and see a call that failed",
  async (agent) => {
    const decide = (decision) => nested('PermissionRequest', { decision })
    const { inputs, madeFiles, run } = await agentWith(
      agent,
      'claude',
      { PermissionRequest: {}, PostToolUseFailure: {} },
      [
        { when: '^PermissionRequest.*granted', print: decide({ behavior: 'allow' }) },
        { when: '^PermissionRequest', print: decide({ behavior: 'deny', message: 'Not that one' }) },
      ],
    )
    const { results } = await run({
      asks: true,
      steps: [{ shell: 'touch granted' }, { shell: 'touch refused' }, { read: 'missing' }],
    })
    expect(inputs('PostToolUseFailure').at(-1)).toMatchObject({
      tool_name: 'Read',
      error: expect.any(String),
    })
    if (agent === 'gemini') return
    expect(madeFiles()).toEqual(['granted'])
    expect(results[1]).toContain('Not that one')
  },
  ['copilot', 'gemini'],
)

testInAgents(
  'a patch of several files is several edits, by the tool or through the shell',
  async (agent) => {
    const rules = [{ when: 'secret', print: permission('deny', 'Not that file') }]
    const { workspace, inputs, madeFiles, run } = await agentWith(
      agent,
      'claude',
      { PreToolUse: { matcher: 'Write|Edit' } },
      rules,
    )
    writeFiles(workspace, { 'old.txt': 'one\n' })
    const patch = (name) =>
      `*** Begin Patch\n*** Update File: old.txt\n@@\n-one\n+two\n*** Add File: ${name}\n+new\n*** End Patch`
    const byTool = (name) => ({
      tool: 'exec',
      input: `text(await tools.apply_patch(${JSON.stringify(patch(name))}))`,
    })
    const { results } = await run({
      steps: [byTool('secret'), { shell: `apply_patch <<'EOF'\n${patch('secret')}\nEOF` }, byTool('fine')],
    })
    expect(madeFiles()).toEqual(['fine', 'old.txt'])
    for (const result of results.slice(0, 2)) expect(result).toContain('Not that file')
    expect(inputs().slice(-2)).toMatchObject([
      { tool_name: 'Edit', tool_input: { file_path: join(workspace, 'old.txt'), new_string: 'two' } },
      { tool_name: 'Write', tool_input: { file_path: join(workspace, 'fine'), content: 'new\n' } },
    ])
  },
  ['codex'],
)

testInAgents(
  'a typed command still expands when a hook adds start context',
  async (agent) => {
    const files = {
      'commands/go.md': '---\ndisable-model-invocation: true\n---\nWalk to $ARGUMENTS at once.\n',
    }
    const { run } = await agentWith(
      agent,
      'claude',
      { SessionStart: {} },
      [{ when: '', print: 'Greetings' }],
      files,
    )
    const { first } = await run({ command: 'kit:go Rome' })
    expect(first.context).toContain('Walk to Rome at once.')
    expect(first.context).toContain('Greetings')
  },
  ['gemini'],
)

testInAgents(
  'a stop hook keeps an interactive session going',
  async (agent) => {
    const rules = [{ when: 'last_assistant_message":"Not', print: { decision: 'block', reason: 'Go on' } }]
    const { inputs, run } = await agentWith(agent, 'claude', { SessionStart: {}, Stop: {} }, rules)
    const { requests } = await run({
      served: true,
      steps: ['Not yet.', 'Not quite.', 'Now.'].map((say) => ({ say })),
    })
    expect(requests.map(({ context }) => context.split('Go on').length - 1)).toEqual([0, 1, 2])
    expect(inputs('SessionStart')).toHaveLength(1)
  },
  ['opencode'],
)

testInAgents(
  'a one-off run that a stop hook keeps going refuses what it would have to ask',
  async (agent) => {
    const rules = [{ when: 'stop_hook_active":false', print: { decision: 'block', reason: 'Go on' } }]
    const { workspace, run } = await agentWith(agent, 'claude', { Stop: {} }, rules)
    const outside = join(workspace, '../outside.txt')
    const { requests } = await run({
      asks: true,
      steps: [{ say: 'Not yet.' }, { write: outside, content: 'x' }],
    })
    expect(requests[1].context).toContain('Go on')
    expect(existsSync(outside)).toBe(false)
  },
  ['opencode'],
)

testInAgents('a hook on a subagent knows it by its name at home, and gives it context', async (agent) => {
  const files = { 'agents/critic.md': '---\nname: critic\ndescription: Judges\n---\nJudge.' }
  const events = { SubagentStart: { matcher: 'general-purpose|kit:critic' } }
  const rules = [{ when: '^SubagentStart', print: context('SubagentStart', 'Mind the gap') }]
  const { inputs, run } = await agentWith(agent, 'claude', events, rules, files)
  for (const type of [BUILT_IN_SUBAGENT[agent], subagentName(agent, 'critic')])
    expect((await run({ steps: [{ subagent: type }] })).subagent[0].context).toContain('Mind the gap')
  expect(inputs().map(({ agent_type }) => agent_type)).toEqual(['general-purpose', 'kit:critic'])
})

testInAgents(
  "a start hook's variables reach the shell, or the badge says that they do not",
  async (agent) => {
    const machine = sandbox()
    const command = 'sh "${CLAUDE_PLUGIN_ROOT}/start.sh"'
    const folder = machine.folder('kit', {
      '.claude-plugin/plugin.json': { name: 'kit' },
      'hooks/hooks.json': { hooks: { SessionStart: [{ hooks: [{ type: 'command', command }] }] } },
      'start.sh': 'echo "export SHIM=active" >> "$CLAUDE_ENV_FILE"',
    })
    await handOver(machine, agent, folder)
    const { stdout } = await machine.run('plugins', 'inspect', 'kit')
    expect(stdout.includes("cannot set the shell's variables")).toBe(agent !== 'claude')

    const { results } = await runAgent(machine, agent, {
      trustsHooks: true,
      steps: [{ shell: 'echo "is $SHIM"' }],
    })
    expect(results[0].includes('is active')).toBe(agent === 'claude')
  },
)
