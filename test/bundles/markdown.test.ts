import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { skillCaveat } from '../../src/main/skills/caveat'
import { parse } from 'yaml'
import { parseMarkdown } from '../../src/main/bundles/frontmatter'
import { readPlainYaml } from '../../src/main/bundles/plain-yaml'
import { CLAUDE, contents, messages, read, skill } from './fixtures'

const readSkill = (text, files = {}) => read({ 'skills/a/SKILL.md': text, ...files })

describe('frontmatter', () => {
  test.each([
    ['description: Two modes: fast or slow', { description: 'Two modes: fast or slow' }],
    ['argument-hint: [file] then [mode]', { argumentHint: '[file] then [mode]' }],
    ['description: "Say "hi" twice"', { description: 'Say "hi" twice' }],
    [
      'description: First: one\n  and two\narguments:\n  - file',
      { description: 'First: one and two', argumentNames: ['file'] },
    ],
  ])('that is not YAML, as in %j, is read line by line with a warning', (lines, expected) => {
    const bundle = readSkill(`---\nname: tidy\n${lines}\n---\nBody`)
    expect(bundle.skills).toMatchObject([{ name: 'tidy', ...expected }])
    expect(messages(bundle, 'loose-frontmatter')).toContain('skills/a/SKILL.md')
  })

  test('that is never closed ends at the first empty line', () => {
    expect(parseMarkdown('---\nname: a\n\nBody')).toEqual({
      frontmatter: { name: 'a' },
      body: 'Body',
      loose: true,
    })
  })

  test('that is missing gives way to the folder name and the first paragraph', () => {
    const [found] = readSkill('# Title\n<!-- note -->\nFirst\nparagraph.\n\nSecond.').skills
    expect(found).toMatchObject({ name: 'a', description: 'First paragraph.' })
  })

  test('gives hints, argument names and the search switch', () => {
    const text = '---\nargument-hint: [file]\narguments: file mode\ndisable-model-invocation: Yes\n---'
    expect(readSkill(text).skills).toMatchObject([
      { argumentHint: '[file]', argumentNames: ['file', 'mode'], userOnly: true },
    ])
  })

  test('cannot name a skill after a path, or like another', () => {
    const bundle = readSkill(skill('../../x'), { 'skills/b/SKILL.md': skill('a') })
    expect(contents(bundle)).toEqual(['skill:a', 'skill:a-2'])
  })

  test('that is circular or nested without end is still plain data', () => {
    for (const yaml of ['a: &x [*x]', `a: ${'['.repeat(60_000)}`, `a:\n${'- '.repeat(30_000)}`]) {
      const { frontmatter } = parseMarkdown(`---\nname: a\n${yaml}\n---\n`)
      expect(frontmatter).toEqual({ name: 'a', a: expect.any(String) })
    }
  })

  test('means the same to the quick reader as to the YAML parser, wherever that reader answers', () => {
    const pieces = [
      ...'abZ 1.:#"\'\\-[]{},|>&*!%@`?~\t\u00a0\u0085é—',
      'true',
      'Null',
      '1.2.3',
      '\n',
      '\n  ',
      ': ',
      ' #',
    ]
    const value = fc.tuple(
      fc.constantFrom('', 'a', 'a', '"', "'"),
      fc.string({ unit: fc.constantFrom(...pieces), maxLength: 5 }),
    )
    const key = fc.constantFrom('name', 'a-b', 'y', 'null', 'True', 'constructor')
    const line = fc.tuple(key, value).map(([name, [edge, middle]]) => `${name}: ${edge}${middle}${edge}\n`)
    const block = fc
      .tuple(key, fc.constantFrom('>', '|', '>-', '|-', '>+'), fc.array(value, { maxLength: 3 }))
      .map(([name, head, rows]) => `${name}: ${head}\n${rows.map((row) => `  ${row.join('')}\n`).join('')}`)
    let answered = 0
    fc.assert(
      fc.property(fc.array(fc.oneof(line, block), { minLength: 1, maxLength: 2 }), (lines) => {
        const quick = readPlainYaml(lines.join(''))
        if (!quick) return
        answered++
        expect(quick).toStrictEqual(parse(lines.join(''), { uniqueKeys: false }))
      }),
      { numRuns: 20_000 },
    )
    expect(answered).toBeGreaterThan(2000)
  })
})

describe('a caveat', () => {
  const agent = { 'agents/code-critic.md': 'Judge.' }

  test.each([
    ['Status: !`git status`', /inline shell/],
    ['```!\nls\n```', /inline shell/],
    ['Launch the code-critic agent.', /subagents/],
    ['Call mcp__plugin_kit_db__query.', /MCP tools/],
  ])('goes with a skill that says %j', (body, caveat) => {
    expect(skillCaveat(readSkill(skill('a', body), agent).skills[0])).toMatch(caveat)
  })

  test('does not go with a skill that merely looks so', () => {
    const body = 'Use `a!` or `b`. You are an agent.\nA code-critic would agree.'
    expect(skillCaveat(readSkill(skill('a', body), agent).skills[0])).toBeUndefined()
  })
})

test('files as editors save them read like clean ones', () => {
  const clean = {
    [CLAUDE]: '{\n"name": "kit"\n}',
    '.mcp.json': '{\n"a": {"command": "x"}\n}',
    'skills/a/SKILL.md': '---\nname: tidy\ndescription: >\n  Tidies\n  up\n---\nBody\n',
  }
  const saved = Object.entries(clean).map(([path, text]) => [
    path,
    `\ufeff${text.replace(/\n}$/, ', // last\n}').replaceAll('\n', '\r\n')}`,
  ])
  expect(read(Object.fromEntries(saved))).toEqual(read(clean))
  expect(read(clean).skills[0].description).toBe('Tidies up')
  expect(read({ 'Skills/a/skill.md': skill('a') }).skills[0].path).toBe('Skills/a/skill.md')
})
