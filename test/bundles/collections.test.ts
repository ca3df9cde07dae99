import { expect, test } from 'vitest'
import { readLspEntry } from '../../src/main/bundles/servers/lsp-entry'
import { readMcpEntry } from '../../src/main/bundles/servers/mcp-entry'
import { CLAUDE, messages, read, skill } from './fixtures'

const collection = (...folders) =>
  Object.fromEntries(
    folders.map((path) => [`${path}/SKILL.md`, skill(path.split('/').at(-1).replace('.', 'root'))]),
  )
const names = ({ skills }) => skills.map(({ name }) => name).sort()

test.each([
  [
    ['a', 'b'],
    ['a', 'b'],
  ],
  [
    ['skills/cloud/a', 'skills/b', 'skills/.curated/c', 'skills/tests/d'],
    ['a', 'b', 'c', 'd'],
  ],
  [
    ['.', 'a', 'more/b'],
    ['a', 'b', 'root'],
  ],
  [['a', 'node_modules/b'], ['a']],
  [
    ['.claude/skills/a', '.agents/skills/b'],
    ['a', 'b'],
  ],
])('a folder with skills in %j holds %j', (folders, expected) => {
  const bundle = read(collection(...folders))
  expect(names(bundle)).toEqual(expected)
  expect(bundle.diagnostics).toEqual([])
})

test.each([
  ['a/x', 'skills/x'],
  ['.claude/skills/own', 'skills/x'],
  ['tests/fixtures/bad', 'x'],
  ['x/inner', 'x'],
  ['1/2/3/4/5/6/7/deep', 'x'],
  ['.cursor/skills/x', '.agents/skills/x'],
])('a skill in %s is named and left out beside %s', (other, kept) => {
  const bundle = read(collection(other, kept))
  expect(bundle.skills.map(({ path }) => path)).toEqual([`${kept}/SKILL.md`])
  expect(messages(bundle, 'left-out')).toContain(other)
})

test('namesakes that differ both load', () => {
  expect(names(read({ 'a/x/SKILL.md': 'One', 'b/x/SKILL.md': 'Two' }))).toEqual(['x', 'x-2'])
})

test('a folder of plugins is refused with their names', () => {
  const refusal = { code: 'not-a-plugin', hint: expect.stringContaining('plugins/one') }
  expect(() => read({ [`plugins/one/${CLAUDE}`]: {}, ...collection('plugins/one/skills/a') })).toThrow(
    expect.objectContaining(refusal),
  )
})

test('a layout that yields nothing is refused, with the cause', () => {
  expect(() => read({ 'commands/main.go': '', 'hooks/use-a.ts': '' })).toThrow(
    /not a plugin.*SKILL\.md.*commands/,
  )
  expect(() => read({ '.mcp.json': '{' })).toThrow(/not a plugin.*\.mcp\.json.*line 1/)
})

test('a manifest that finds nothing names the skills that lie elsewhere', () => {
  expect(messages(read({ [CLAUDE]: {}, ...collection('a') }), 'buried-skills')).toContain('a/SKILL.md')
})

test.each([
  ['Posts to the #launches channel', 'Posts to the #launches channel'],
  ['#launches helper', '#launches helper'],
  ['Fixes issue\n  #12 at once', 'Fixes issue #12 at once'],
  ['"Quoted #1" # comment', 'Quoted #1'],
  ['>-\n  Folded #1', 'Folded #1'],
])('the description %j is kept whole', (written, description) => {
  expect(read({ 'SKILL.md': `---\ndescription: ${written}\nname: a\n---\n` }).skills).toMatchObject([
    { name: 'a', description },
  ])
})

test.each([
  [{ timeout: 600 }, 600_000],
  [{ timeout: 1 }, undefined],
  [{ timeout: 1500 }, 1500],
  [{ timeout: 1800, autoApprove: [] }, 1_800_000],
])('a server with %j gives a call %s ms', (fields, expected) => {
  expect(readMcpEntry('a', { command: 'a', ...fields }).requestTimeoutMs).toBe(expected)
})

test('a language server may name whole files', () => {
  const extensionToLanguage = { Dockerfile: 'docker', go: 'go', '*.D.ts': 'ts' }
  expect(Object.keys(readLspEntry('a', { command: 'a', extensionToLanguage }).extensionToLanguage)).toEqual([
    'dockerfile',
    '.dockerfile',
    '.go',
    '.d.ts',
  ])
})
