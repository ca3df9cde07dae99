import { expect, test } from 'vitest'
import { automationOf } from '../../src/main/bundles/automation'
import { readBundle } from '../../src/main/bundles/read-bundle'
import { readPartText } from '../../src/main/bundles/text'
import { CLAUDE, contents, kit, messages, read, skill } from './fixtures'

const MANIFEST = 'gemini-extension.json'

test('an extension gives its servers, commands, skills, subagents, hooks, context and settings', () => {
  const bundle = read({
    [MANIFEST]: {
      name: 'draw',
      version: '1.0.0',
      excludeTools: ['run_shell_command(rm)', 'erase'],
      settings: [
        { name: 'Key', envVar: 'DRAW_ID', sensitive: true },
        { name: 'Size', envVar: 'SIZE' },
      ],
      mcpServers: {
        local: { command: 'node', args: ['${extensionPath}${/}srv.js', '${workspacePath}', '$x'] },
        remote: { httpUrl: 'https://a.test/mcp', headers: { Id: '$DRAW_ID' }, includeTools: ['paint'] },
      },
    },
    'srv.js': '',
    'GEMINI.md': 'Draw well.',
    'commands/art/draw.toml': 'description = "Draws"\nprompt = "Draw {{args}}"',
    'skills/ink/SKILL.md': skill('ink'),
    'agents/critic.md': '---\nname: critic\ntools: [read_file]\n---\nJudge.',
    'hooks/hooks.json': { hooks: { SessionStart: [{ hooks: [{ command: 'hi', timeout: 5000 }] }] } },
  })
  expect(bundle).toMatchObject({
    name: 'draw',
    formats: ['gemini'],
    options: [
      { key: 'DRAW_ID', title: 'Key', sensitive: true, required: true },
      { key: 'SIZE', sensitive: false, required: false },
    ],
    skills: [
      { name: 'ink', dialect: 'gemini' },
      { name: 'art:draw', description: 'Draws', userOnly: true },
    ],
    mcpServers: [
      {
        args: ['${CLAUDE_PLUGIN_ROOT}/srv.js', '${CLAUDE_PROJECT_DIR}', '${x:-$x}'],
        forwardEnv: ['DRAW_ID', 'SIZE'],
        withoutTools: ['erase'],
      },
      { transport: 'streamable-http', headers: { Id: '${DRAW_ID}' }, onlyTools: ['paint'] },
    ],
    subagents: [{ dialect: 'gemini', tools: ['Read'] }],
    rules: [{ name: 'GEMINI', applies: 'always' }],
    hookSets: [{ dialect: 'gemini', hooks: [{ timeoutMs: 5000 }] }],
    inert: [{ name: 'excludeTools' }],
  })
  expect(bundle.diagnostics.map(({ code }) => code)).toEqual(['lost-restriction'])
})

test.each([
  ['Fix {{args}} for $5', 'Fix $ARGUMENTS for \\$5', []],
  [
    'Log:!{grep {{args}} ${extensionPath}/a}',
    'Log: !`grep "$ARGUMENTS" ${CLAUDE_PLUGIN_ROOT}/a`',
    ['grep "$ARGUMENTS" ${CLAUDE_PLUGIN_ROOT}/a'],
  ],
  ['!{echo `date`}', '\n```!\necho `date`\n```\n', ['echo `date`']],
  ['See @{docs/a.md} and {b}', 'See @docs/a.md and {b}', []],
])("the prompt %j is given in Claude Code's conventions", (prompt, body, commands) => {
  const root = kit({ [MANIFEST]: {}, 'commands/go.toml': `\uFEFFprompt = '''${prompt}'''\r\n` })
  const bundle = readBundle(root)
  expect(readPartText(root, bundle.skills[0]).body).toBe(body)
  expect(automationOf(bundle).map(({ text }) => text)).toEqual(commands)
})

test.each([
  ['\nprompt = "a', /not valid TOML at line 2/],
  ['description = "a"', /has no "prompt"/],
  ['prompt = "!{ls"', /never closes/],
])('the command %j is broken, and the rest loads', (toml, cause) => {
  const bundle = read({ [MANIFEST]: {}, 'commands/a.toml': toml, 'commands/b.toml': 'prompt = "B"' })
  expect(contents(bundle)).toEqual(['command:b', 'command:a broken'])
  expect(messages(bundle, 'broken-command')).toMatch(cause)
})

test('a context file brings in its imports, from inside the extension only', () => {
  const root = kit({
    [MANIFEST]: { contextFileName: ['docs${/}a.md'] },
    'docs/a.md': '@./b.md `@./c.md` @../../secret.md @someone',
    'docs/b.md': 'B @a.md',
    'docs/c.md': 'C',
    '../secret.md': 'No',
  })
  expect(readPartText(root, readBundle(root).rules[0]).body).toBe(
    'B @a.md `@./c.md` @../../secret.md @someone',
  )
})

test('an entry that carves a skill out of an extension gets only that', () => {
  const files = { [MANIFEST]: {}, 'GEMINI.md': 'Text', 'skills/a/SKILL.md': 'A', 'skills/b/SKILL.md': 'B' }
  expect(contents(read(files, { entry: { name: 'a', source: './', skills: ['./skills/a'] } }))).toEqual([
    'skill:a',
  ])
})

test("another vendor's manifest comes first, and a bare plugin.json does not", () => {
  const files = { [MANIFEST]: { name: 'g' }, 'commands/a.toml': 'prompt = "A"', 'skills/b/SKILL.md': 'B' }
  const claude = read({ ...files, [CLAUDE]: {} })
  expect(contents(claude)).toEqual(['skill:b'])
  expect(messages(claude, 'unread-files')).toContain(MANIFEST)
  expect(read({ ...files, 'plugin.json': {} }).format).toBe('gemini')
})
