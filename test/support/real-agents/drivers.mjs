// For each agent: how to start it against the stand-in model, and its tool call for each kind of step.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { testCache } from '../../../scripts/test-programs.js'

const KEY = 'not-a-real-key'
const description = 'A scripted step'

const typed = ({ command, prompt = 'Hello.' }, sign = '/') => (command ? sign + command : prompt)
const call = (tool, input) => ({ tool, input })

/** The gateway may offer a tool by name, or only behind `tools_call`. */
function gatewayCall(prefix, { gateway, input = {} }, request) {
  const offered = request.context + request.tools.map(({ name }) => name).join(' ')
  return offered.includes(`${prefix}tools_call`) && !offered.includes(prefix + gateway)
    ? call(`${prefix}tools_call`, { name: gateway, arguments: input })
    : call(prefix + gateway, input)
}

function driver({ calls, ...rest }) {
  function callFor(step, request, cwd) {
    const kind = Object.keys(calls).find((name) => name in step)
    if (!kind) throw new Error(`Not a step: ${JSON.stringify(step)}`)
    return calls[kind]({ ...step, path: resolve(cwd, step[kind]) }, request)
  }
  return { ...rest, callFor }
}

const claude = driver({
  start: (job, url) => ({
    args: [
      ...['-p', typed(job), '--permission-mode', 'default'],
      ...(job.asks ? [] : ['--allowedTools=Bash,Read,Write,Edit,Skill,Agent,mcp__plugboard']),
    ],
    env: { ANTHROPIC_BASE_URL: url, ANTHROPIC_API_KEY: KEY, CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1' },
  }),
  calls: {
    shell: ({ shell }) => call('Bash', { command: shell }),
    read: ({ path }) => call('Read', { file_path: path }),
    write: ({ path, content }) => call('Write', { file_path: path, content }),
    edit: ({ path, from, to }) => call('Edit', { file_path: path, old_string: from, new_string: to }),
    skill: ({ skill }) => call('Skill', { skill }),
    subagent: ({ subagent, prompt }) =>
      call('Agent', { subagent_type: subagent, prompt, description, run_in_background: false }),
    gateway: (step, request) => gatewayCall('mcp__plugboard__', step, request),
  },
})

// Codex's model reaches most tools from a script.
const script = (tool, input) => call('exec', `text(await tools.${tool}(${JSON.stringify(input)}))`)
const codexShell = (cmd) =>
  call('exec', `text((await tools.exec_command(${JSON.stringify({ cmd })})).output)`)
const marked = (sign, text) => text.replace(/\n$/, '').replace(/^/gm, sign)
const patch = (...lines) => script('apply_patch', ['*** Begin Patch', ...lines, '*** End Patch'].join('\n'))

/** Codex has no skill tool. Its model reads the file that the list of skills names, below a short alias. */
function codexSkillFile(name, context) {
  const entry = context
    .split('\n')
    .find((line) => line.startsWith(`- ${name}: `) || line.startsWith(`- ${name} `))
  const file = /\(file: (.+)\)/.exec(entry ?? '')?.[1] ?? `${name} is not listed`
  return file.replace(/^r\d+/, (alias) => new RegExp(`\`${alias}\` = \`(.+)\``).exec(context)[1])
}

const APPROVE_GATEWAY = 'mcp_servers.plugboard.default_tools_approval_mode="approve"'

const codex = driver({
  start: (job, url) => ({
    args: [
      ...['exec', '--json', '--skip-git-repo-check', '-c', 'model_provider="standin"', '-c'],
      `model_providers.standin={name="standin",base_url="${url}/v1",env_key="STAND_IN_KEY"}`,
      ...(job.asks ? [] : ['--sandbox', 'workspace-write']),
      ...(!job.asks && job.steps.some((step) => 'gateway' in step) ? ['-c', APPROVE_GATEWAY] : []),
      ...(job.trustsHooks ? ['--dangerously-bypass-hook-trust'] : []),
      // Otherwise a busy machine decides whether the first request has the servers' tools.
      ...(job.steps.some((step) => 'gateway' in step) ? ['-c', 'mcp_servers.plugboard.required=true'] : []),
      typed(job, '$'),
    ],
    env: { STAND_IN_KEY: KEY },
  }),
  turnEnd: /"type":"turn\.(completed|failed)"/,
  calls: {
    shell: ({ shell }) => codexShell(shell),
    read: ({ path }) => codexShell(`cat '${path}'`),
    write: ({ write, content }) => patch(`*** Add File: ${write}`, marked('+', content)),
    edit: ({ edit, from, to }) => patch(`*** Update File: ${edit}`, '@@', marked('-', from), marked('+', to)),
    skill: ({ skill }, { context }) => codexShell(`cat '${codexSkillFile(skill, context)}'`),
    subagent: ({ subagent, prompt }) => [
      call('spawn_agent', { task_name: 'errand', agent_type: subagent, message: prompt, fork_turns: 'none' }),
      call('wait_agent', { timeout_ms: 60_000 }),
    ],
    gateway: ({ gateway, input = {} }) =>
      call(
        'exec',
        `const [name, input] = ${JSON.stringify([gateway, input])}
        const listed = ALL_TOOLS.find((tool) => tool.name === 'mcp__plugboard__' + name.replaceAll('-', '_'))
        text(await (listed ? tools[listed.name](input) : tools.mcp__plugboard__tools_call({ name, arguments: input })))`,
      ),
  },
})

/** Gemini takes its way of signing in from its settings alone. */
function chooseGeminiKey() {
  const folder = join(process.env.HOME, '.gemini')
  const file = join(folder, 'settings.json')
  const settings = existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : {}
  if (settings.security?.auth) return
  settings.security = { ...settings.security, auth: { selectedType: 'gemini-api-key' } }
  settings.privacy = { usageStatisticsEnabled: false }
  mkdirSync(folder, { recursive: true })
  writeFileSync(file, JSON.stringify(settings, null, 2))
}

const gemini = driver({
  start(job, url) {
    chooseGeminiKey()
    return {
      // Without a named model, Gemini first asks one which to use.
      args: ['-m', 'gemini-2.5-pro', '-p', typed(job), ...(job.asks ? [] : ['--approval-mode', 'yolo'])],
      env: {
        GOOGLE_GEMINI_BASE_URL: url,
        GEMINI_API_KEY: KEY,
        GEMINI_CLI_TRUST_WORKSPACE: 'true',
        GEMINI_CLI_NO_RELAUNCH: 'true',
      },
    }
  },
  calls: {
    shell: ({ shell }) => call('run_shell_command', { command: shell }),
    read: ({ path }) => call('read_file', { file_path: path }),
    write: ({ path, content }) => call('write_file', { file_path: path, content }),
    edit: ({ path, from, to }) =>
      call('replace', { file_path: path, old_string: from, new_string: to, instruction: description }),
    skill: ({ skill }) => call('activate_skill', { name: skill }),
    subagent: ({ subagent, prompt }) => call('invoke_agent', { agent_name: subagent, prompt }),
    gateway: (step, request) => gatewayCall('mcp_plugboard_', step, request),
  },
})

const copilot = driver({
  start: (job, url) => ({
    args: [
      '-p',
      typed(job),
      '--no-auto-update',
      ...(job.asks ? [] : ['--allow-all-tools', '--allow-all-paths']),
    ],
    env: {
      COPILOT_OFFLINE: 'true',
      COPILOT_MODEL: 'claude-sonnet-4-5',
      COPILOT_PROVIDER_TYPE: 'anthropic',
      COPILOT_PROVIDER_BASE_URL: url,
      COPILOT_PROVIDER_API_KEY: KEY,
      // Otherwise it unpacks itself into each new HOME.
      COPILOT_PKG_CACHE_HOME: join(testCache, 'copilot'),
    },
  }),
  calls: {
    shell: ({ shell }) => call('bash', { command: shell, description }),
    read: ({ path }) => call('view', { path }),
    write: ({ path, content }) => call('create', { path, file_text: content }),
    edit: ({ path, from, to }) => call('edit', { path, old_str: from, new_str: to }),
    skill: ({ skill }) => call('skill', { skill }),
    subagent: ({ subagent, prompt }) =>
      call('task', { name: 'errand', agent_type: subagent, prompt, description, mode: 'sync' }),
    gateway: (step, request) => gatewayCall('plugboard-', step, request),
  },
})

// Each run has a network of its own.
const OPENCODE_PORT = 4096

const opencode = driver({
  async converse(job, model) {
    const post = (path, body, signal) =>
      fetch(`http://127.0.0.1:${OPENCODE_PORT}${path}`, {
        method: 'POST',
        headers: { 'content-type': 'application/json' },
        body: JSON.stringify(body),
        signal,
      }).then((response) => response.json())
    // A request that comes while the server starts may get no answer.
    let session
    while (!session)
      session = await post('/session', { title: 'Test' }, AbortSignal.timeout(10_000)).catch(() => sleep(200))
    await post(`/session/${session.id}/message`, { parts: [{ type: 'text', text: typed(job) }] })
    while (!model.hasPlayedAll()) await sleep(50)
  },
  start(job, url) {
    const [command, ...words] = job.command?.split(' ') ?? []
    const provider = { anthropic: { options: { baseURL: `${url}/v1`, apiKey: KEY } } }
    const run = ['run', '--title', 'Test', ...(command ? ['--command', command, ...words] : [typed(job)])]
    return {
      args: job.served ? ['serve', '--port', String(OPENCODE_PORT)] : run,
      env: {
        OPENCODE_CONFIG_CONTENT: JSON.stringify({
          provider,
          model: 'anthropic/claude-sonnet-4-5',
          ...(!job.asks && { permission: { external_directory: 'allow' } }),
        }),
        OPENCODE_DISABLE_AUTOUPDATE: '1',
        OPENCODE_DISABLE_DEFAULT_PLUGINS: '1',
        OPENCODE_DISABLE_MODELS_FETCH: '1',
        // It installs its plugin library at each start, and without this retries for over a minute.
        npm_config_offline: 'true',
      },
    }
  },
  calls: {
    shell: ({ shell }) => call('bash', { command: shell }),
    read: ({ path }) => call('read', { filePath: path }),
    write: ({ path, content }) => call('write', { filePath: path, content }),
    edit: ({ path, from, to }) => call('edit', { filePath: path, oldString: from, newString: to }),
    skill: ({ skill }) => call('skill', { name: skill }),
    subagent: ({ subagent, prompt }) => call('task', { subagent_type: subagent, prompt, description }),
    gateway: (step, request) => gatewayCall('plugboard_', step, request),
  },
})

export const DRIVERS = { claude, codex, gemini, copilot, opencode }
