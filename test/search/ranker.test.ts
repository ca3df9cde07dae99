import fc from 'fast-check'
import { expect, test } from 'vitest'
import { rankEntries } from '../../src/shared/search/entries'
import { rankerOf } from '../../src/shared/search/ranker'
import { describeSkill } from '../../src/shared/search/skills'

const entries = Object.entries({
  slack: 'Send messages.',
  'slack-digest': 'Slack, Slack and more Slack.',
  playwright: 'Drive a browser.',
  GitHub: 'Issues and pull requests.',
  theme: 'Colours.',
}).map(([name, description]) => ({ id: `${name}@big-shop`, name, description, keywords: [] }))
const found = (query) => rankEntries(entries, query).map(({ name }) => name)

test('an id is found whole or half typed, and comes first', () => {
  expect(found(' Slack@big-shop ')).toEqual(['slack'])
  expect(found('playwright@b')).toEqual(['playwright'])
  expect(found('slack')).toEqual(['slack', 'slack-digest'])
})

test.each(['playwrihgt', 'plywright', 'playwrright', 'blaywright', 'browsr', 'browsers', 'pla'])(
  '%s finds playwright',
  (query) => expect(found(query)).toEqual(['playwright']),
)

test('each keystroke of a name keeps it in the list, and every word must match', () => {
  for (const { name } of entries)
    for (let typed = 1; typed <= name.length; typed++) expect(found(name.slice(0, typed))).toContain(name)
  expect(found('slack browser')).toEqual([])
  expect(found('hub')).toEqual(['GitHub'])
})

test('a task in plain words finds its skill', () => {
  const skills = Object.entries({
    'help-desk': 'Use when the user wants help and does not know why something is up with their account.',
    debug: 'Find the cause of a bug or a failed test.',
    'sql-tuning': 'Optimize a slow query with indexes.',
    evaluation: 'Score what a model answers.',
  }).map(([name, description]) => ({ id: `kit@shop:${name}`, name, description }))
  const best = (query) => rankerOf(describeSkill, 'any')(skills, query)[0].name

  expect(best('can you help me with debugging, I do not know what is up')).toBe('debug')
  expect(best('our queries are slow and we want them sped up')).toBe('sql-tuning')
  expect(best('evaluating')).toBe('evaluation')
  expect(best('kit:debug')).toBe('debug')
})

test('any text is a query', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'grapheme' }), fc.string(), (one, other) => {
      expect(entries).toEqual(expect.arrayContaining(rankEntries(entries, one + other)))
    }),
  )
})
