import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { parseArguments, substituteArguments } from '../../src/main/skills/arguments'
import { withInertShell } from '../../src/main/skills/inline-shell'
import { agentSkillName } from '../../src/main/skills/names'

const fill = (text, typed, argumentNames?) =>
  substituteArguments(text, parseArguments(typed), { kind: 'skill', argumentNames })

describe('arguments', () => {
  test.each([
    ['the whole string keeps its quotes', 'Do $ARGUMENTS.', 'a "b c"', 'Do a "b c".'],
    ['positions count from zero', '$0, $1, $ARGUMENTS[1]', 'a b', 'a, b, b'],
    ['positions alone do not stand for the whole', 'Fix $0.', 'a b', 'Fix a.\n\nARGUMENTS: a b'],
    ['quotes group words', '$0|$1|$ARGUMENTS[2]', `"a \\"b\\"" 'c d' e\\ f`, 'a "b"|c d|e f'],
    ['a missing position stays as written', '$0 $3 $ARGUMENTS[4]', 'a', 'a $3 $ARGUMENTS[4]'],
    [
      'a backslash keeps a token',
      '\\$1 and $0, but \\$HOME',
      'a b',
      '$1 and a, but \\$HOME\n\nARGUMENTS: a b',
    ],
    ['arguments that nothing takes are appended', 'It costs $5.', 'x y', 'It costs $5.\n\nARGUMENTS: x y'],
    ['nothing is appended for no arguments', 'Plain.', ' ', 'Plain.'],
    ['a lone apostrophe is text', '$0|$ARGUMENTS[1]', "don't stop", "don't|stop"],
    ['a Windows path keeps its backslashes', '$ARGUMENTS[0]', 'C:\\new\\table', 'C:\\new\\table'],
    ['a longer word is no token', '$ARGUMENTS_X $1st $0', 'a b', '$ARGUMENTS_X $1st a\n\nARGUMENTS: a b'],
  ])('%s', (_, text, typed, expected) => expect(fill(text, typed)).toBe(expected))

  test('names take their position, and a missing one is empty', () => {
    expect(fill('$file-name|$file|$mode|$other', 'a b', ['file', 'file-name', 'mode'])).toBe(
      'b|a||$other\n\nARGUMENTS: a b',
    )
  })

  test.each([
    ['a command', { kind: 'command' }, 'Fix $1', 'Fix a'],
    ['a skill with a hint', { kind: 'skill', argumentHint: 'x' }, 'Fix $1', 'Fix a'],
    [
      'the code of a command with a hint',
      { kind: 'command', argumentHint: 'x' },
      '```fix $1```',
      '```fix a```',
    ],
    ['no other code', { kind: 'command' }, '```fix $1```', '```fix b```'],
    ['no other skill', { kind: 'skill' }, 'Fix $1', 'Fix b'],
    ['no text that has a $0', { kind: 'command' }, '$0 $1', 'a b'],
  ])('%s counts from one', (_, skill, text, expected) =>
    expect(substituteArguments(text, parseArguments('a b'), skill)).toBe(`${expected}\n\nARGUMENTS: a b`),
  )

  test('whatever is typed arrives unchanged', () => {
    const typed = fc.array(fc.constantFrom('$0', '$&', '$ARGUMENTS', '\\', '"', ' ', 'é', '\n'))
    fc.assert(fc.property(typed, (parts) => fill('<$ARGUMENTS>', parts.join('')) === `<${parts.join('')}>`))
  })
})

describe('inline shell', () => {
  test('both forms are shown and marked as not run', () => {
    expect(withInertShell('Branch: !`git branch`\n```!\nls\n```')).toBe(
      'Branch: (not run; run it yourself if you need its output) `git branch`\n' +
        '```sh\n# not run; run it yourself if you need its output\nls\n```',
    )
  })

  test('other exclamation marks are left alone', () => {
    const text = 'Done! Use `!` or `x!`, as in ![a](b.png) and `if ! $ok` or `Hello ${name}!`.'
    expect(withInertShell(text)).toBe(text)
  })

  test('no opener is left, even after a host has filled in empty arguments', () => {
    const pieces = fc.array(fc.constantFrom('!', '`', '``', '```', ' ', '\n', 'ls', '$ARGUMENTS'), {
      size: 'medium',
    })
    const isInert = (parts) => !/(^|\s)!`|```!/.test(fill(withInertShell(parts.join('')), ''))
    fc.assert(fc.property(pieces, isInert), { numRuns: 3000 })
  })
})

describe('names', () => {
  test.each([
    ['PDF Tools', 'pdf-tools'],
    ['git:Résumé__v2', 'git-resume-v2'],
    ['翻訳', 'skill-a22140'],
  ])('%s becomes %s', (text, name) => expect(agentSkillName(text)).toBe(name))

  test('any text gives a valid name, and a second one that differs', () => {
    fc.assert(
      fc.property(fc.string({ maxLength: 200, size: 'max' }), (text) => {
        const first = agentSkillName(text)
        const second = agentSkillName(text, (name) => name === first)
        expect(second).not.toBe(first)
        for (const name of [first, second]) expect(name).toMatch(/^(?=.{1,64}$)[a-z0-9]+(-[a-z0-9]+)*$/)
      }),
    )
  })
})
