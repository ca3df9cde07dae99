import { expect, test } from 'vitest'
import { automationOf } from '../../src/main/bundles/automation'
import { readBundle } from '../../src/main/bundles/read-bundle'
import { summarise } from '../../src/main/bundles/summary'
import { readPartText } from '../../src/main/bundles/text'
import { CLAUDE, contents, CURSOR, kit, read, skill } from './fixtures'

const document = (frontmatter, body = 'Text.') => `---\n${frontmatter}\n---\n${body}\n`

test.each([
  ['tools: Read, Bash(git add:*) Grep', { tools: ['Read', 'Bash(git add:*)', 'Grep'] }],
  ['tools: [read_file, mcp_db_run_query]', { tools: ['Read', 'mcp__db__run_query'] }],
  ["tools: ['search', 'db/*', 'edit/createFile']", { tools: ['Grep', 'Glob', 'mcp__db', 'Write'] }],
  ['tools: []', { tools: [] }],
  ['tools: "*"\nmodel: inherit', {}],
  ['tools:\n  bash: false\ndisallowedTools: Write', { withoutTools: ['Write', 'Bash'] }],
  ['readonly: true\nmodel: opus', { readOnly: true, model: 'opus' }],
])('a subagent keeps the limits of %j', (frontmatter, limits) => {
  expect(read({ 'agents/critic.md': document(frontmatter) }).subagents).toEqual([
    { name: 'critic', description: 'Text.', path: 'agents/critic.md', dialect: 'claude', ...limits },
  ])
})

test.each([
  ['alwaysApply: true\nglobs: a', 'always', ['a']],
  ['globs: *.{ts,tsx}, docs/**', 'to-files', ['*.{ts,tsx}', 'docs/**']],
  ['description: When testing\nglobs:', 'model-picks', undefined],
  ['alwaysApply: false', 'user-picks', undefined],
])('a rule with %j applies %s', (frontmatter, applies, globs) => {
  const [rule] = read({ [CURSOR]: {}, 'rules/a.mdc': document(frontmatter) }).rules
  expect([rule.applies, rule.globs]).toEqual([applies, globs])
})

test('a skill is user-only in the words of Claude Code and of Codex', () => {
  const { skills } = read({
    'skills/a/SKILL.md': document('disable-model-invocation: true'),
    'skills/b/SKILL.md': skill('b'),
    'skills/b/agents/openai.yaml': 'policy:\r\n  allow_implicit_invocation: false\r\n',
    'skills/c/SKILL.md': document('user-invocable: no'),
  })
  expect(skills.map(({ userOnly, modelOnly }) => [userOnly, modelOnly])).toEqual([
    [true, undefined],
    [true, undefined],
    [undefined, true],
  ])
})

test("a sibling manifest's hooks are kept for its agent, and are no component", () => {
  const bundle = read({
    [CLAUDE]: {},
    [CURSOR]: { hooks: './hooks/cursor.json' },
    'hooks/hooks.json': {
      hooks: { PreToolUse: [{ matcher: 'Bash', hooks: [{ command: 'a', timeout: 5 }] }] },
    },
    'hooks/cursor.json': { version: 1, hooks: { stop: [{ command: 'b' }] } },
  })
  expect(bundle.hookSets).toMatchObject([
    { dialect: 'claude', hooks: [{ event: 'PreToolUse', matcher: 'Bash', command: 'a', timeoutMs: 5000 }] },
    { dialect: 'cursor', alternative: true, hooks: [{ event: 'stop', type: 'command', command: 'b' }] },
  ])
  expect(contents(bundle)).toEqual(['hooks:hooks/hooks.json not-run'])
  expect(summarise(bundle).counts).toEqual([{ kind: 'hooks', status: 'not-run', count: 1 }])
  expect(bundle.diagnostics).toEqual([])
})

test('a rule as Cursor writes it gets no warning', () => {
  const { rules, diagnostics } = read({
    [CURSOR]: { name: 'kit' },
    'rules/ts.mdc': document('globs: *.ts, src/**'),
  })
  expect(rules[0].globs).toEqual(['*.ts', 'src/**'])
  expect(diagnostics).toEqual([])
})

test('automation lists all that acts without being picked, and notices a reworded rule', () => {
  const files = {
    'hooks/hooks.json': { hooks: { Stop: [{ hooks: [{ type: 'prompt', prompt: 'Done?' }] }] } },
    'commands/go.md': document(
      'allowed-tools: Bash(git add:*), Read\nhooks:\n  Stop:\n    - hooks:\n        - command: node\n          args: [x.js]',
      'Now: !`git status`\n```!\nls\n```',
    ),
    'output-styles/forced.md': document('force-for-plugin: true'),
    'output-styles/picked.md': 'Be terse.',
    'bin/tool': '',
  }
  const items = automationOf(read(files))
  expect(items.map(({ kind, part, text }) => `${kind} ${part} ${text}`)).toEqual([
    'hook command:go node x.js',
    'hook hooks:hooks/hooks.json Done?',
    'inline-shell command:go git status',
    'inline-shell command:go ls',
    'permission command:go Bash(git add:*)',
    'permission command:go Read',
    'program other:bin bin/tool',
    'rule output-style:forced output-styles/forced.md',
  ])
  const reworded = { ...files, 'output-styles/forced.md': document('force-for-plugin: true', 'Other.') }
  expect(automationOf(read(reworded))).not.toEqual(items)
})

test("a part's text is read only from inside its bundle", () => {
  const root = kit({ 'agents/critic.md': skill('critic', 'Judge.'), '../secret.md': 'No.' })
  const [critic] = readBundle(root).subagents
  expect(readPartText(root, critic)).toMatchObject({ frontmatter: { name: 'critic' }, body: 'Judge.\n' })
  expect(() => readPartText(root, { ...critic, path: '../secret.md' })).toThrow(/outside/)
})
