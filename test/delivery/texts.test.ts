// What is done to a plugin's texts and names on the way to an agent.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { parse } from 'yaml'
import { readJson, snapshot } from '../agents/support'
import { withArgumentsExplained, withArgumentsFromOne } from '../../src/main/skills/arguments'
import { withFrontmatter } from '../../src/main/skills/frontmatter'
import { partNamer } from '../../src/main/skills/names'
import { markdown } from '../support/agent'
import { sandbox } from '../support/sandbox'
import { installKit } from './fixture'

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
  expect(withArgumentsExplained('Fix $ARGUMENTS in $1.', { kind: 'command' })).toBe(
    '(The arguments are what the user wrote with this request. Below, <arguments> stands for all of them, $1 stands for number 1.)\n\nFix <arguments> in $1.',
  )
  expect(withArgumentsExplained("It costs $5: awk '{print $1}'", { kind: 'skill' })).toBe(
    "It costs $5: awk '{print $1}'",
  )
  expect(withArgumentsFromOne('$0 $1 $ARGUMENTS[2] $ARGUMENTS')).toBe('$1 $2 $3 $ARGUMENTS')
  expect(withArgumentsFromOne('$1 $2 $who', ['what', 'who'])).toBe('$1 $2 $2')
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
