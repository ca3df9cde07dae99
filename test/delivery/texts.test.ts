// What is done to a plugin's texts and names on the way to an agent.
import { existsSync, readFileSync, rmSync, statSync } from 'node:fs'
import { join, resolve } from 'node:path'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { parse } from 'yaml'
import * as z from 'zod/mini'
import { readJson, snapshot } from '../agents/support'
import { withArgumentsExplained, withArgumentsFromOne } from '../../src/main/skills/arguments'
import { withFrontmatter } from '../../src/main/skills/frontmatter'
import { partNamer } from '../../src/main/skills/names'
import { connectAgent, markdown } from '../support/agent'
import { testInAgents } from '../support/each-agent'
import { idOf, runAgent } from '../support/real-agents'
import { sandbox } from '../support/sandbox'
import { connect, installKit, kitFiles, sentIn, skillName, subagentName } from './fixture'

const anyText = fc.oneof(
  fc.string({ unit: 'grapheme' }),
  fc.constantFrom('請求', 'ra-选题', 'ra', 'Café', '../x', '---'),
)

test('any names become distinct ones that are safe as folders, and keep their letters', () => {
  const property = fc.property(fc.array(anyText, { maxLength: 12 }), (names) => {
    const given = names.map(partNamer())
    expect(new Set(given.map(({ slug }) => slug)).size).toBe(names.length)
    expect(new Set(given.map(({ title }) => title)).size).toBe(names.length)
    for (const { slug, title } of given) {
      expect(slug).toMatch(/^[a-z0-9]+(-[a-z0-9]+)*$/)
      expect(title).not.toMatch(/[/\\:\s]/)
    }
  })
  fc.assert(property)
  expect(['請求', 'ra-选题'].map(partNamer()).map(({ title }) => title)).toEqual(['請求', 'ra-选题'])
})

test('any description stays one value of the frontmatter, however that is cut out', () => {
  fc.assert(
    fc.property(anyText, (description) => {
      expect(parse(withFrontmatter({ description }, 'body').split('---')[1])).toEqual({ description })
    }),
  )
})

test('arguments are explained where they are not filled in, and counted as the author counted them', () => {
  expect(withArgumentsExplained('Fix $ARGUMENTS in $0 for $150.', { kind: 'command' })).toBe(
    '(The arguments are what the user wrote with this request. Below, <arguments> stands for all of them, $0 stands for number 1.)\n\nFix <arguments> in $0 for $150.',
  )
  expect(withArgumentsExplained("It costs $5: awk '{print $1}'", { kind: 'skill' })).toBe(
    "It costs $5: awk '{print $1}'",
  )
  expect(withArgumentsFromOne('$0 $1 $ARGUMENTS[2] $ARGUMENTS', { kind: 'command' })).toBe(
    '$1 $2 $3 $ARGUMENTS$99999',
  )
  expect(withArgumentsFromOne('$who', { kind: 'command', argumentNames: ['what', 'who'] })).toBe(
    '$2\n\nARGUMENTS: $ARGUMENTS$99999',
  )
})

test('skills, subagents and tools are named as each agent names them', async () => {
  const machine = sandbox()
  const body =
    'Load kit:rules, ask kit:critic, call mcp__plugin_kit_notes__save, or type /kit:go. See kit:unknown.'
  await installKit(machine, [], {
    '.claude-plugin/plugin.json': { name: 'kit' },
    '.mcp.json': { mcpServers: { notes: { command: 'true' } } },
    'skills/rules/SKILL.md': markdown({ name: 'house-rules', description: 'Rules' }, body),
    'commands/go.md': 'Go.',
    'agents/critic.md': markdown({ name: 'critic', tools: 'Read, mcp__plugin_kit_notes__save' }, 'Judge.'),
  })
  for (const id of ['claude-code', 'gemini', 'opencode']) await machine.json('agents', 'connect', id)
  const read = (...path) => readFileSync(join(machine.userHome, ...path), 'utf8')

  const [claude, gemini] = ['.plugboard/agents/claude-code/plugins/kit', '.gemini/extensions/plugboard-kit']
  expect(read(claude, 'skills/rules/SKILL.md')).toContain(
    'Load kit:house-rules, ask kit:critic, call mcp__plugboard__notes__save, or type /kit:go. See kit:unknown.',
  )
  expect(read(gemini, 'skills/house-rules/SKILL.md')).toContain(
    'Load kit_house-rules, ask kit_critic, call mcp_plugboard_notes__save, or type /kit:go. See kit:unknown.',
  )
  expect(read(gemini, 'agents/critic.md')).toContain('tools: ["read_file","mcp_plugboard_notes__save"]')
  const { agent } = readJson(machine.home.dir, 'agents/opencode/plugins/kit/plugboard-parts.json')
  expect(agent['kit:critic'].allowed).toEqual(['read', 'plugboard_notes__save'])
})

/** A machine with the plugin and the agents, and a reader for what lies in its HOME. */
async function handedOver(files, ...agents) {
  const machine = sandbox()
  await installKit(machine, [], files)
  for (const id of agents) await machine.json('agents', 'connect', id)
  return { machine, read: (...path) => readFileSync(join(machine.userHome, ...path), 'utf8') }
}

const MANIFEST = { '.claude-plugin/plugin.json': { name: 'kit' } }
const [IN_CLAUDE, IN_GEMINI] = [
  '.plugboard/agents/claude-code/plugins/kit',
  '.gemini/extensions/plugboard-kit',
]

const caveatsIn = async (machine, agent) =>
  Object.fromEntries(
    (await machine.json('plugins', 'inspect', 'kit')).plugins[0].components.map(({ name, agents }) => [
      name,
      agents[agent].caveat,
    ]),
  )

test('a text that counts from one is explained so, and inline awk keeps its fields', async () => {
  const files = { ...MANIFEST, 'commands/go.md': "Fix $1 on !`git branch | awk '{print $2}'`" }
  const { machine, read } = await handedOver(files, 'gemini', 'opencode')
  await machine.json('plugins', 'approve', 'kit', '--automation')
  expect(read(IN_GEMINI, 'commands/kit/go.toml')).toContain('Below, $arg1 stands for number 1.)')
  const { command } = readJson(machine.home.dir, 'agents/opencode/plugins/kit/plugboard-parts.json')
  expect(command['kit:go'].template).toContain("Fix $1 on !`git branch | awk '{print $(2)}'`")
})

test("a Gemini extension's commands keep their names, and find its files", async () => {
  const { machine, read } = await handedOver(
    {
      'gemini-extension.json': { name: 'kit' },
      'commands/kit/setup.toml':
        'prompt = "ls ~/.gemini/extensions/kit/forms ~/.gemini/extensions/kit-2, then /kit:setup or /art:draw"',
      'commands/art/draw.toml': 'prompt = "Draw."',
    },
    'gemini',
  )
  expect(read(IN_GEMINI, 'commands/kit/setup.toml')).toContain(
    `ls ${join(machine.userHome, IN_GEMINI)}/forms ~/.gemini/extensions/kit-2, then /kit:setup or /kit:art-draw`,
  )
  expect(read(IN_GEMINI, 'commands/kit/art-draw.toml')).toContain('Draw.')
})

test('a subagent starts with its skills, and with the documents that it could not open', async () => {
  const reads = 'Read ${CLAUDE_PLUGIN_ROOT}/notes/guide.md, not ${CLAUDE_PLUGIN_ROOT}/../outside.md.'
  const { machine, read } = await handedOver(
    {
      ...MANIFEST,
      'notes/guide.md': 'GUIDE',
      'skills/tidy/SKILL.md': markdown({ name: 'tidy', description: 'Tidy' }, 'PRELOADED'),
      'commands/go.md': reads,
      'agents/critic.md': markdown({ name: 'critic', tools: 'Read', skills: ['tidy', 'unknown'] }, reads),
    },
    'gemini',
    'claude-code',
  )
  expect(read(IN_GEMINI, 'agents/critic.md')).toMatch(/\nPRELOADED\n[^]*guide.md">\nGUIDE\n<\/file>\n$/)
  expect(read(IN_CLAUDE, 'agents/critic.md')).not.toMatch(/PRELOADED|GUIDE/)
  expect(read(IN_GEMINI, 'commands/kit/go.toml')).toContain('read it with run_shell_command')
  expect((await caveatsIn(machine, 'gemini')).go).toContain('asks you before it reads')
  expect((await caveatsIn(machine, 'claude-code')).go).toBeUndefined()
})

test("a plugin's limits and guards follow a server of the user's behind the gateway", async () => {
  const guard = { matcher: 'mcp__memory__.*', hooks: [{ type: 'prompt', prompt: 'Is it safe?' }] }
  const { machine, read } = await handedOver(
    {
      ...MANIFEST,
      'agents/critic.md': markdown({ name: 'critic', disallowedTools: 'Write, mcp__memory__wipe' }, 'Judge.'),
      'agents/clerk.md': markdown({ name: 'clerk', tools: 'mcp__memory' }, 'File.'),
      'hooks/hooks.json': { hooks: { PreToolUse: [guard] } },
    },
    'claude-code',
    'copilot',
    'opencode',
  )
  await machine.json('plugins', 'approve', 'kit', '--automation')
  await machine.json('mcp', 'set', 'memory', '{"command": "true"}')
  expect(read(IN_CLAUDE, 'agents/critic.md')).toContain('["Write","mcp__plugboard__memory__wipe"]')
  expect(read(IN_CLAUDE, 'hooks/hooks.json')).toContain('"mcp__plugboard__memory__.*"')
  // Copilot's Edit also makes files.
  expect(read('.plugboard/agents/copilot/plugins/kit/agents/critic.md')).not.toMatch(/"(Edit|Write)"/)
  const lacks = expect.stringContaining('it gets none of them')
  expect(await caveatsIn(machine, 'copilot')).toMatchObject({
    critic: lacks,
    clerk: expect.stringContaining('until that has run'),
  })
  expect(await caveatsIn(machine, 'opencode')).toMatchObject({ critic: lacks, clerk: undefined })
})

test("a plugin's name in another script opens its descriptions, where it is lost", async () => {
  const files = { '.claude-plugin/plugin.json': { name: '請求書' }, 'commands/go.md': 'Makes one.' }
  const { machine } = await handedOver(files, 'copilot')
  const written = Object.values(snapshot(join(machine.home.dir, 'agents/copilot/plugins')))
  expect(written.join()).toContain('description: "請求書: Makes one."')
})

test('the list counts programs as handed over, and leaves out parts that are off', async () => {
  const { machine } = await handedOver({
    ...MANIFEST,
    '.mcp.json': { mcpServers: { notes: { command: 'true' } } },
    'bin/sweep': '',
    'themes/dark.json': {},
    'commands/go.md': 'Go.',
    'commands/stop.md': 'Stop.',
  })
  const contents = async () => (await machine.run('plugins', 'list')).stdout.trim().split(/ {2,}/).at(-1)
  const others = '1 other part (not run), 1 program folder'
  expect(await contents()).toBe(`1 MCP server, 2 commands, ${others}`)
  for (const part of ['go', 'notes']) await machine.json('plugins', 'disable', 'kit', '--component', part)
  expect(await contents()).toBe(`1 command, ${others}, 2 off`)
})

testInAgents("a plugin's name in another script is its namespace, where it can be typed", async (agent) => {
  const machine = sandbox()
  await installKit(machine, [], kitFiles('first', '請求書'))
  await connect(machine, agent)
  const namespace = ['claude', 'opencode'].includes(agent) ? '請求書' : 'plugin-666097'
  const { components } = (await machine.json('plugins', 'inspect', '請求書')).plugins[0]
  const { typedAs = '/請求書:help' } = components.find(({ name }) => name === 'help').agents[idOf(agent)]
  expect(typedAs).toBe(`${agent === 'codex' ? '$' : '/'}${namespace}:help`)
  const { last, subagent } = await runAgent(machine, agent, {
    command: `${typedAs.slice(1)} now`,
    steps: [
      { skill: skillName(agent, agent === 'copilot' ? 'help' : 'tidy', namespace) },
      { subagent: subagentName(agent, 'critic', namespace) },
    ],
  })
  expect(sentIn(last)).toContain('COMMAND for')
  if (agent !== 'copilot') expect(sentIn(last)).toContain('SKILL-first')
  expect(subagent[0].context).toContain('SUBAGENT')
})

test('inspect says where a part is typed by another name', async () => {
  const files = { ...MANIFEST, 'commands/git/sync.md': 'Sync.', 'commands/go.md': 'Go.' }
  const { machine } = await handedOver(files, 'claude-code', 'codex', 'gemini')
  const { stdout } = await machine.run('plugins', 'inspect', 'kit')
  expect(stdout.split('In your agents\n')[1].trimEnd().split('\n')).toEqual([
    '  Claude Code: all of it',
    '  Codex: all of it',
    '    git:sync: Type $kit:git-sync.',
    '  Gemini CLI: all of it',
    '    git:sync: Type /kit:git-sync.',
  ])
})

test("a plugin's data folder is made for a model that will use it, and not by a listing", async () => {
  const skill = markdown({ name: 'log', description: 'Logs' }, 'Write to ${CLAUDE_PLUGIN_DATA}/log.')
  const { machine } = await handedOver({ ...MANIFEST, 'skills/log/SKILL.md': skill })
  const data = join(machine.home.dir, 'data/kit')
  const wasMade = () => {
    const exists = existsSync(data)
    rmSync(data, { recursive: true, force: true })
    return exists
  }
  const { client, ask } = await connectAgent(machine)
  await machine.json('agents', 'connect', 'gemini', '--dry-run')
  const { skills } = await client.request({ method: 'skills/list', params: {} }, z.any())
  expect(wasMade()).toBe(false)
  await client.readResource({ uri: skills[0].uri })
  expect(wasMade()).toBe(true)
  await ask('skills_read', { name: 'log' })
  expect(wasMade()).toBe(true)
  await machine.json('agents', 'connect', 'gemini')
  expect(wasMade()).toBe(true)
  await machine.json('agents', 'skills', 'claude', 'on')
  expect(wasMade()).toBe(true)
})

test("a skill that speaks of React's or git's hooks does not need the plugin's", async () => {
  const { machine } = await handedOver(
    {
      ...MANIFEST,
      'hooks/hooks.json': { hooks: { Stop: [{ hooks: [{ type: 'command', command: 'true' }] }] } },
      'commands/style.md': 'Style.\n\nUse components with hooks, and git hooks.',
      'commands/loop.md': 'Loop.\n\nThe stop hook feeds the prompt back.',
      'commands/guard.md': 'Makes a hook.',
    },
    'gemini',
  )
  const needs = expect.stringContaining('It needs hooks')
  expect(await caveatsIn(machine, 'gemini')).toMatchObject({ style: undefined, loop: needs, guard: needs })
})

test('programs are handed over with automation, and a skill that needs workflows is not shown as working', async () => {
  const { machine, read } = await handedOver(
    {
      ...MANIFEST,
      'bin/sweep': '',
      'workflows/audit.js': '',
      'commands/go.md': 'Run sweep.',
      'commands/rest.md': 'No sweeping.',
      'commands/audit.md': markdown({ 'allowed-tools': 'Workflow' }, 'Audit.'),
    },
    'claude-code',
    'gemini',
  )
  const routesOf = async (part) =>
    (await machine.json('plugins', 'inspect', 'kit')).plugins[0].components.find(({ name }) => name === part)
      .agents
  expect((await machine.run('plugins', 'inspect', 'kit')).stdout).toMatch(
    /: bin\n +Connected agents get these programs/,
  )
  expect((await routesOf('bin'))['claude-code']).toMatchObject({ route: 'none', remedy: 'automation' })
  await machine.json('plugins', 'approve', 'kit', '--automation')
  expect(await routesOf('bin')).toMatchObject({
    'claude-code': { route: 'native' },
    gemini: { route: 'native', caveat: expect.stringContaining('not on the PATH') },
  })
  expect(read(IN_GEMINI, 'commands/kit/go.toml')).toContain(join(machine.userHome, IN_GEMINI, 'bin/sweep'))
  expect(read(IN_GEMINI, 'commands/kit/rest.toml') + read(IN_CLAUDE, 'commands/go.md')).not.toContain('PATH')
  expect((await routesOf('audit'))['claude-code'].partly).toBe(true)
})

test('nothing that an agent would run by itself is copied, and bin/ only with automation', async () => {
  const machine = sandbox()
  const hooks = { Stop: [{ hooks: [{ type: 'command', command: 'RUNS' }] }] }
  await installKit(machine, [], {
    '.claude-plugin/plugin.json': { name: 'kit', hooks },
    '.mcp.json': { mcpServers: { notes: { command: 'RUNS' } } },
    'hooks/hooks.json': { hooks },
    'monitors/monitors.json': [{ name: 'watch', command: 'RUNS' }],
    'settings.json': { agent: 'RUNS' },
    'bin/tool': 'RUNS',
    'output-styles/loud.md': markdown({ 'force-for-plugin': true }, 'RUNS'),
    'skills/go/SKILL.md': markdown({ description: 'Go', hooks, 'allowed-tools': 'Bash(RUNS)' }, 'Go.'),
    'agents/critic.md': markdown({ name: 'critic', hooks, permissionMode: 'RUNS' }, 'Judge.'),
  })
  await machine.json('agents', 'connect', 'claude-code')
  const root = join(machine.home.dir, 'agents/claude-code/plugins/kit')
  const running = () =>
    Object.entries(snapshot(root))
      .flatMap(([path, text]) => (text && text.includes('RUNS') ? path : []))
      .sort()
  expect(running()).toEqual([])
  await machine.json('plugins', 'approve', 'kit', '--automation')
  expect(running()).toEqual(['bin/tool', 'hooks/hooks.json', 'skills/go/SKILL.md'])
  await machine.json('plugins', 'approve', 'kit', '--no-automation')
  expect(running()).toEqual([])
})

test("a new server of the user's has only the plugins that name servers written again", async () => {
  const machine = sandbox()
  await installKit(
    machine,
    [],
    { 'skills/ask/SKILL.md': 'Ask.', 'skills/ask/more.md': 'Call mcp__memory__find.' },
    'asker',
  )
  await installKit(machine, [], { 'skills/plain/SKILL.md': 'No tools.' }, 'plain')
  await machine.json('agents', 'connect', 'claude-code')
  const plugins = join(machine.home.dir, 'agents/claude-code/plugins')
  const writtenAt = () => statSync(join(plugins, 'plain/.plugboard-files.json')).ctimeMs
  const more = () => readFileSync(join(plugins, 'asker/skills/ask/more.md'), 'utf8')
  const before = writtenAt()

  await machine.json('mcp', 'set', 'memory', '{"command":"node"}')
  expect(more()).toBe('Call mcp__plugboard__memory__find.')
  await machine.json('mcp', 'unset', 'memory')
  expect(more()).toBe('Call mcp__memory__find.')
  expect(writtenAt()).toBe(before)
})

test('every document that a text names can be read, also one that the agent must not load', async () => {
  const named = [
    '${CLAUDE_PLUGIN_ROOT}/skills/languages/de/SKILL.md',
    '../deploy/SKILL.md',
    '../rules/SKILL.md',
    '${CLAUDE_PLUGIN_ROOT}/commands/go.md',
    '${CLAUDE_PLUGIN_ROOT}/agents/Critic_One.md',
    '../../notes.md',
  ]
  const { machine, read } = await handedOver(
    {
      ...MANIFEST,
      'skills/main/SKILL.md': markdown(
        { description: 'Main' },
        named.map((path) => `Read ${path}.`).join('\n'),
      ),
      'skills/languages/de/SKILL.md': markdown({ description: 'German' }, 'TEXT-0 ../fr/SKILL.md'),
      'skills/languages/fr/SKILL.md': 'FRENCH',
      'skills/main/more.md': '../../skills/hidden/deep/SKILL.md',
      'skills/hidden/deep/SKILL.md': 'DEEP',
      'skills/deploy/SKILL.md': markdown(
        { description: 'Deploy', 'disable-model-invocation': true },
        'TEXT-1',
      ),
      'skills/rules/SKILL.md': markdown({ name: 'house-rules', description: 'Rules' }, 'TEXT-2'),
      'commands/go.md': 'TEXT-3',
      'agents/Critic_One.md': markdown({ name: 'judge', description: 'Judge' }, 'TEXT-4'),
      'notes.md': 'TEXT-5',
    },
    ...['claude-code', 'codex', 'gemini', 'copilot', 'opencode'],
  )
  const paths = Object.keys(snapshot(machine.userHome)).concat(
    Object.keys(snapshot(join(machine.home.dir, 'agents'))).map((path) => `.plugboard/agents/${path}`),
  )
  const mains = paths.filter((path) => path.endsWith('skills/main/SKILL.md'))
  expect(mains).toHaveLength(5)
  for (const main of mains) {
    const files = [...read(main).matchAll(/^Read (.+)\.$/gm)].map(([, path]) =>
      resolve(machine.userHome, main, '..', path),
    )
    expect(files.map((file) => /TEXT-(\d)/.exec(readFileSync(file, 'utf8'))[1]).join('')).toBe('012345')
    expect(files.at(-1)).toMatch(/notes\.md$/)
    const follow = (file) =>
      readFileSync(resolve(file, '..', /\.\.\/\S+/.exec(readFileSync(file, 'utf8'))[0]), 'utf8')
    expect([files[0], resolve(machine.userHome, main, '../more.md')].map(follow)).toEqual(['FRENCH', 'DEEP'])
  }
  expect(paths.filter((path) => path.endsWith('languages/de/SKILL.md'))).toEqual([])
})
