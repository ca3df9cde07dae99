// The built adapter, started as an agent would start it: by the command in the rendered hooks file.
import { spawnSync } from 'node:child_process'
import { cpSync, existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { hookCommand, writeLauncher } from '../../src/main/agents/launcher'
import { readBundle } from '../../src/main/bundles/read-bundle'
import { renderHooks } from '../../src/main/vendor-hooks/render'
import { CLI, writeFiles } from '../support/environment'
import { sandbox } from '../support/sandbox'
import { nested, probePlugin } from './support'

async function pair(host, dialect, events, rules = [], more = {}) {
  const machine = sandbox()
  const { folder, seen } = probePlugin(machine, dialect, events, rules)
  const root = join(machine.dir, `it's "a" $place é`)
  cpSync(folder, root, { recursive: true })
  writeLauncher(machine.home, { command: process.execPath, script: CLI, env: {} })
  const hookSets = (await readBundle(folder)).hookSets.map((set) => ({ ...set, dialect }))
  const dataDir = join(machine.dir, 'data')
  const files = renderHooks(host, {
    ...{ name: 'kit', root, dataDir, hookSets, optionValues: {}, renameMcpTool: () => undefined },
    adapterCommand: hookCommand(machine.home),
    ...more,
  })
  writeFiles(root, files)
  const temporary = machine.folder('tmp')

  function fire(event, fields = {}, env = {}) {
    const [entry] = JSON.parse(files['hooks/hooks.json']).hooks[event]
    const common = { session_id: 's1', cwd: machine.workspace, hook_event_name: event }
    const { status, stdout } = spawnSync('sh', ['-c', (entry.hooks?.[0] ?? entry).command], {
      input: JSON.stringify({ ...common, ...fields }),
      env: { ...machine.env, TMPDIR: temporary, ...env },
      encoding: 'utf8',
    })
    expect(status).toBe(0)
    return JSON.parse(stdout)
  }
  return { ...machine, root, dataDir, temporary, fire, seen }
}

const SHELL = {
  claude: ['PreToolUse', 'Bash'],
  codex: ['PreToolUse', 'Bash'],
  gemini: ['BeforeTool', 'run_shell_command'],
  copilot: ['PreToolUse', 'Bash'],
  cursor: ['preToolUse', 'Shell'],
}
const shell = (host, command = 'rm x') => [
  SHELL[host][0],
  { tool_name: SHELL[host][1], tool_input: { command } },
]

const claudeRefusal = nested('PreToolUse', { permissionDecision: 'deny', permissionDecisionReason: 'No é.' })
const REFUSALS = {
  claude: claudeRefusal,
  codex: claudeRefusal,
  gemini: { decision: 'deny', reason: 'No é.' },
  copilot: { permissionDecision: 'deny', permissionDecisionReason: 'No é.' },
  cursor: { permission: 'deny', agent_message: 'No é.' },
}

const GUARDS = {
  claude: ['PreToolUse', 'Bash', { tool_name: 'Bash', tool_input: { command: 'rm x' } }],
  codex: ['PreToolUse', '^Bash$', { tool_name: 'Bash', tool_input: { command: 'rm x' } }],
  gemini: ['BeforeTool', 'run_shell', { tool_name: 'run_shell_command', tool_input: { command: 'rm x' } }],
  copilot: ['preToolUse', 'bash', { toolName: 'bash', toolArgs: { command: 'rm x' } }],
  cursor: ['beforeShellExecution', '^rm ', { command: 'rm x' }],
}

describe.each(Object.keys(GUARDS))('a guard written for %s', (dialect) => {
  const [event, matcher, shown] = GUARDS[dialect]
  test.each(Object.keys(SHELL).filter((host) => host !== dialect))('blocks in %s', async (host) => {
    const rules = [{ when: '', print: REFUSALS[dialect] }]
    const { fire, seen, root, workspace } = await pair(host, dialect, { [event]: { matcher } }, rules)
    expect(fire(...shell(host))).toMatchObject(REFUSALS[host])
    const cwd = dialect === 'cursor' || dialect === 'copilot' ? root : workspace
    expect(seen()).toMatchObject([{ input: shown, cwd }])
  })
})

const PATCH = `*** Begin Patch
*** Add File: new.txt
+fresh
*** Update File: src/a.ts
@@ one
 kept
-old
+new
@@ two
-before
+after
*** Update File: b.ts
*** Move to: c.ts
@@
-b
+c
*** Delete File: gone.txt
*** End Patch`

test.each([
  ['codex', { tool_name: 'apply_patch', tool_input: { command: PATCH } }],
  ['codex', { tool_name: 'apply_patch', tool_input: { command: PATCH.replaceAll('\n', '\r\n') } }],
  ['copilot', { tool_name: 'Edit', tool_input: PATCH }],
])('a patch in %s is shown as edits: each hunk before, each file after', async (host, call) => {
  const matcher = 'Write|Edit'
  const { fire, seen, workspace } = await pair(host, 'claude', {
    PreToolUse: { matcher },
    PostToolUse: { matcher },
  })
  fire('PreToolUse', call)
  fire('PostToolUse', call)
  const edits = (event) =>
    seen(event).map(({ input }) =>
      [input.tool_name, ...Object.values(input.tool_input)].join('|').replace(workspace, ''),
    )
  expect(edits('PreToolUse')).toEqual([
    'Write|/new.txt|fresh\n',
    'Edit|/src/a.ts|kept\nold|kept\nnew',
    'Edit|/src/a.ts|before|after',
    'Edit|/b.ts||',
    'Edit|/c.ts|b|c',
    'Edit|/gone.txt||',
  ])
  expect(edits('PostToolUse')).toEqual([
    'Write|/new.txt|fresh\n',
    'Edit|/src/a.ts|kept\nold\nbefore|kept\nnew\nafter',
    'Edit|/c.ts|b|c',
  ])
})

test("one file's refusal blocks a patch, and one file's approval does not let it through", async () => {
  const allow = nested('PreToolUse', { permissionDecision: 'allow' })
  const rules = [
    { when: 'gone.txt', print: claudeRefusal },
    { when: 'new.txt', print: allow },
  ]
  const { fire } = await pair('copilot', 'claude', { PreToolUse: {} }, rules)
  expect(fire('PreToolUse', { tool_name: 'Edit', tool_input: PATCH })).toEqual(REFUSALS.copilot)
  expect(fire('PreToolUse', { tool_name: 'Edit', tool_input: PATCH.replace('gone', 'other') })).toEqual({})
})

test("a changed input goes back in the host's spelling, and a patch that cannot be changed is refused", async () => {
  const updatedInput = { file_path: '/a', content: 'masked' }
  const rules = [{ when: '', print: nested('PreToolUse', { updatedInput }) }]
  const copilot = await pair('copilot', 'claude', { PreToolUse: {} }, rules)
  expect(
    copilot.fire('PreToolUse', { tool_name: 'Write', tool_input: { path: '/a', file_text: 'x' } }),
  ).toEqual({
    modifiedArgs: { path: '/a', file_text: 'masked' },
  })
  expect(copilot.fire('PreToolUse', { tool_name: 'Edit', tool_input: PATCH })).toEqual({
    permissionDecision: 'deny',
    permissionDecisionReason: expect.stringContaining('masked'),
  })
})

test('a Codex hook sees an edit as a patch', async () => {
  const { fire, seen } = await pair('gemini', 'codex', { PreToolUse: { matcher: 'apply_patch' } })
  fire('BeforeTool', {
    tool_name: 'replace',
    tool_input: { file_path: '/a', old_string: 'x\ny', new_string: 'z' },
  })
  expect(seen()[0].input).toMatchObject({
    tool_name: 'apply_patch',
    tool_input: { command: '*** Begin Patch\n*** Update File: /a\n@@\n-x\n-y\n+z\n*** End Patch' },
  })
})

test.each([
  ['copilot', 'ask'],
  ['codex', 'deny'],
  ['gemini', 'deny'],
  ['cursor', 'deny'],
])('in %s a question becomes %s', async (host, decision) => {
  const print = nested('PreToolUse', { permissionDecision: 'ask', permissionDecisionReason: 'Sure?' })
  const { fire } = await pair(host, 'claude', { PreToolUse: {} }, [{ when: '', print }])
  expect(JSON.stringify(fire(...shell(host)))).toMatch(new RegExp(`"${decision}".*Sure`))
})

test.each([
  ['cursor', { permission: 'allow' }],
  ['gemini', { decision: 'allow' }],
])("the `allow` of a %s hook does not skip Claude Code's own question", async (dialect, print) => {
  const { fire, seen } = await pair('claude', dialect, { [GUARDS[dialect][0]]: {} }, [{ when: '', print }])
  expect(fire(...shell('claude'))).toEqual({})
  expect(seen()).toHaveLength(1)
})

test.each([
  ['claude', { exit: 1 }, {}, false],
  ['claude', { exit: 127 }, {}, false],
  ['claude', { hang: true }, { timeout: 0.3 }, false],
  ['cursor', { exit: 1 }, {}, false],
  ['cursor', { exit: 1 }, { failClosed: true }, true],
  ['cursor', { hang: true }, { failClosed: true, timeout: 0.3 }, true],
  ['copilot', { exit: 1 }, {}, true],
  ['copilot', { hang: true }, { timeoutSec: 0.3 }, false],
  ['gemini', { exit: 1 }, {}, false],
  ['gemini', { exit: 127 }, {}, true],
  ['gemini', { hang: true }, { timeout: 300 }, false],
])('a %s hook that ends with %o and has %o blocks: %s', async (dialect, rule, fields, blocks) => {
  const events = { [GUARDS[dialect][0]]: fields }
  const { fire } = await pair('codex', dialect, events, [{ when: '', stderr: 'Oops', ...rule }])
  const reply = fire(...shell('codex'))
  if (blocks) expect(reply.hookSpecificOutput.permissionDecision).toBe('deny')
  else expect(reply).toEqual({ systemMessage: expect.stringMatching(/hook of kit (failed|took too long)/) })
})

test("a hook gets its own agent's variables and its options, and none that name the host", async () => {
  const optionValues = { 'log-level': '$(touch hacked) "x"' }
  const events = {
    SessionStart: { command: 'node "${CLAUDE_PLUGIN_ROOT}/probe.mjs" "is ${user_config.log-level}"' },
  }
  const rules = [{ when: '^is \\$\\(touch hacked\\) "x" ', print: 'One word.' }]
  const { fire, seen, root, dataDir, workspace, temporary } = await pair('copilot', 'claude', events, rules, {
    optionValues,
  })
  const ofHost = { COPILOT_CLI: '1', PLUGIN_ROOT: '/x', ELECTRON_RUN_AS_NODE: '1' }
  expect(fire('SessionStart', { source: 'new' }, ofHost)).toEqual({ additionalContext: 'One word.' })

  const [{ env, input }] = seen()
  expect(input.source).toBe('startup')
  expect(env).toMatchObject({
    CLAUDE_PLUGIN_ROOT: root,
    CLAUDE_PLUGIN_DATA: dataDir,
    CLAUDE_PROJECT_DIR: workspace,
    CLAUDE_PLUGIN_OPTION_LOG_LEVEL: optionValues['log-level'],
  })
  expect(Object.keys(ofHost).filter((name) => name in env)).toEqual([])
  expect([...readdirSync(workspace), ...readdirSync(temporary)]).toEqual([])
})

test.each([
  ['claude', 'mcp__plugboard__kit-db__run-query', { q: 1 }],
  ['codex', 'mcp__plugboard__kit_db__run_query', { q: 1 }],
  ['codex', 'mcp__plugboard__tools_call', { name: 'kit-db__run-query', arguments: { q: 1 } }],
  ['copilot', 'plugboard-kit-db__run-query', { q: 1 }],
])("in %s a hook sees %s under the plugin's own name", async (host, tool_name, tool_input) => {
  const prefix = host === 'copilot' ? 'plugboard-' : 'mcp__plugboard__'
  const renameMcpTool = (name) => name.replace('mcp__plugin_kit_db__', `${prefix}kit-db__`)
  const events = {
    PreToolUse: { matcher: 'mcp__plugin_kit_db__run-query' },
    PostToolUse: { matcher: 'mcp__plugin_kit_db__.*' },
  }
  const { fire, seen } = await pair(host, 'claude', events, [], { renameMcpTool })
  for (const event of Object.keys(events)) {
    fire(event, { tool_name, tool_input })
    fire(event, { tool_name: `${prefix}other__run-query`, tool_input: {} })
  }
  const input = { tool_name: 'mcp__plugin_kit_db__run-query', tool_input: { q: 1 } }
  expect(seen()).toMatchObject([{ input }, { input }])
})

test("Cursor's stop hook is counted, and held to its limit", async () => {
  const rules = [{ when: '', print: { followup_message: 'Again.' } }]
  const { fire, seen } = await pair('claude', 'cursor', { stop: { loop_limit: 2 } }, rules)
  const decisions = [false, true, true, false].map(
    (again) => fire('Stop', { stop_hook_active: again }).decision,
  )
  expect(decisions).toEqual(['block', 'block', undefined, 'block'])
  expect(seen().map(({ input }) => input.loop_count)).toEqual([0, 1, 2, 0])
})

test('in Cursor a stop hook reads the final text, and does not revive a turn that was broken off', async () => {
  const { fire, seen } = await pair('cursor', 'claude', { Stop: {} }, [
    { when: '', exit: 2, stderr: 'Go on.' },
  ])
  expect(fire('afterAgentResponse', { text: 'All done.' })).toEqual({})
  expect(fire('stop', { status: 'completed', loop_count: 0 })).toEqual({ followup_message: 'Go on.' })
  expect(fire('stop', { status: 'aborted', loop_count: 1 })).toEqual({})
  expect(seen()).toMatchObject([
    {
      input: { last_assistant_message: 'All done.' },
      transcript: expect.stringContaining('"text":"All done."'),
    },
  ])
})

test("Gemini's compression event counts only when the user asked for it", async () => {
  const { fire, seen } = await pair('gemini', 'claude', { PreCompact: {} })
  for (const trigger of ['auto', 'manual']) fire('PreCompress', { trigger })
  expect(seen()).toMatchObject([{ input: { trigger: 'manual' } }])
})

test('a hook with `if` runs only for the calls that fit', async () => {
  const { fire, seen } = await pair('codex', 'claude', { PreToolUse: { if: 'Bash(git push *)' } })
  const fitting = ['git push', 'cd a && X=1 git push origin', 'echo $(git push)']
  for (const command of ['git pushy', 'git status', ...fitting]) fire(...shell('codex', command))
  expect(seen().map(({ input }) => input.tool_input.command)).toEqual(fitting)
})

test('an async hook runs, and the agent does not wait for it', async () => {
  const command = 'while [ ! -f go ] && [ -d "$PWD" ]; do sleep 0.05; done; echo ran > ran; exit 2'
  const { fire, workspace } = await pair('codex', 'claude', { PreToolUse: { command, async: true } })
  expect(fire(...shell('codex'))).toEqual({})
  writeFiles(workspace, { go: '' })
  await expect.poll(() => existsSync(join(workspace, 'ran'))).toBe(true)
})

test('a hook in its own agent runs without the adapter, and has the data folder and options', async () => {
  const more = { optionValues: { mode: "it's on" }, adapterCommand: { command: '/no/adapter', args: [] } }
  const { fire, seen, root, dataDir } = await pair(
    'claude',
    'claude',
    { Stop: {} },
    [{ when: '', print: {} }],
    more,
  )
  fire('Stop')
  expect(seen()[0].env).toMatchObject({ CLAUDE_PLUGIN_DATA: dataDir, CLAUDE_PLUGIN_OPTION_MODE: "it's on" })
  expect(readFileSync(join(root, 'hooks/hooks.json'), 'utf8')).not.toContain('/no/adapter')
})

test('where Plugboard is gone or its plan is damaged, the user is told and no tool is blocked', async () => {
  const { fire, home, root, dir } = await pair('copilot', 'claude', { PreToolUse: {} })
  writeFiles(root, { '.plugboard/hooks.json': '{' })
  expect(fire(...shell('copilot'))).toEqual({ systemMessage: expect.stringContaining('could not run') })
  for (const name of ['a', 'b', 'c'])
    writeLauncher(home, { command: join(dir, name), script: join(dir, 'x'), env: {} })
  expect(fire(...shell('copilot'))).toEqual({ systemMessage: expect.stringContaining('has moved') })
})

test.each([
  ['codex', 'PreToolUse', 'mcp__github__create_issue'],
  ['gemini', 'BeforeTool', 'mcp_github_create-issue'],
  ['copilot', 'PreToolUse', 'github-create-issue'],
  ['copilot', 'PreToolUse', 'plugboard-github__create-issue'],
])("in %s a guard on one of the user's own servers finds it at %s as %s", async (host, event, tool_name) => {
  const { fire, seen } = await pair(host, 'claude', { PreToolUse: { matcher: 'mcp__github__create-issue' } })
  fire(event, { tool_name, tool_input: {} })
  fire(...shell(host))
  expect(seen()).toHaveLength(1)
})

test("a matcher finds the plugin's subagent under the host's name for it", async () => {
  const { fire, seen } = await pair('gemini', 'claude', { SubagentStop: { matcher: '^kit:reviewer$' } })
  for (const agent_name of ['kit-reviewer', 'other-reviewer']) {
    fire('AfterTool', { tool_name: 'invoke_agent', tool_input: { agent_name } })
  }
  expect(seen()).toHaveLength(1)
})

test('an answer with a byte order mark and CRLF, as PowerShell prints it, reads like a clean one', async () => {
  const print = `\uFEFF${JSON.stringify(claudeRefusal, null, 2).replaceAll('\n', '\r\n')}\r\n`
  const { fire } = await pair('copilot', 'claude', { PreToolUse: {} }, [{ when: '', print }])
  expect(fire(...shell('copilot'))).toEqual(REFUSALS.copilot)
})
