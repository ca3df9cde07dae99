import { evaluate, parse, tokenize } from '@humanwhocodes/momoa'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { isObject, parseJson } from '../../src/main/base/json/json'
import { editJson } from '../../src/main/base/json/edit'
import { rewriteJson } from '../../src/main/base/json/rewrite'
import { jsonKey, jsonText } from './documents'

const editOne = (text, path, value) => editJson(text, [[path, value]])
const valueOf = (text) => evaluate(parse(text, { mode: 'json5' }))
const PARSERS = {
  json: (text) => JSON.parse(text.trim()),
  jsonc: (text) => JSON.parse(JSON.stringify(parseJson(text.trim(), 'file'))),
  json5: valueOf,
}
const commentsOf = (text) =>
  tokenize(text, { mode: 'json5' })
    .filter(({ type }) => type.endsWith('Comment'))
    .map(({ loc }) => text.slice(loc.start.offset, loc.end.offset))

function setByHand(current, [key, ...rest], value) {
  if (key === undefined) return value
  if (!isObject(current) && value === undefined) return current
  const object = isObject(current) ? { ...current } : {}
  object[key] = setByHand(Object.hasOwn(object, key) ? object[key] : undefined, rest as never, value)
  if (object[key] === undefined) delete object[key]
  return object
}

const edit = fc.tuple(
  fc.array(jsonKey, { minLength: 1, maxLength: 3 }),
  fc.constantFrom<unknown>(undefined, undefined, 7, 'a\nb', [1], {}, { a: { b: 1 }, c: 2 }),
)

describe.each(['json', 'jsonc', 'json5'])('in %s', (syntax) => {
  test('any edits give the values that they name, in the same syntax and line endings', () => {
    const property = fc.property(jsonText(syntax), fc.array(edit, { maxLength: 8 }), (text, edits) => {
      const edited = editJson(text, edits)
      const expected = edits.reduce((value, [path, to]) => setByHand(value, path as never, to), valueOf(text))
      expect(JSON.stringify(PARSERS[syntax](edited), sorted)).toBe(JSON.stringify(expected, sorted))
      if (text.includes('\r\n')) expect(edited).not.toMatch(/[^\r]\n/)
      expect(edited.startsWith('\ufeff')).toBe(text.startsWith('\ufeff'))
    })
    fc.assert(property, { numRuns: 600 })
  })

  test('adding a key and removing it keeps every comment and value', () => {
    const property = fc.property(jsonText(syntax), (text) => {
      const added = editOne(text, ['new'], { a: [1] })
      const removed = editOne(added, ['new'], undefined)
      expect(commentsOf(added)).toEqual(commentsOf(text))
      expect(commentsOf(removed)).toEqual(commentsOf(text))
      expect(removed.replace(/\s/g, '')).toBe(text.replace(/\s/g, ''))
    })
    fc.assert(property, { numRuns: 200 })
  })
})

test('a file as a program lays it out is rewritten to what splicing gives, and no other is rewritten', () => {
  const property = fc.property(
    jsonText('json'),
    fc.array(edit, { maxLength: 8 }),
    fc.constantFrom('', '\n'),
    (text, edits, ending) => {
      const value = PARSERS.json(text)
      const plain = JSON.stringify(value, null, 2) + ending
      expect(rewriteJson(plain, value, edits)).toBe(
        JSON.stringify(JSON.parse(editJson(plain, edits)), null, 2) + ending,
      )
      expect(rewriteJson(`// mine\n${plain}`, value, edits)).toBeUndefined()
    },
  )
  fc.assert(property, { numRuns: 300 })
  for (const text of ['{\n  "id": 9007199254740993\n}', '{\r\n  "a": 1\r\n}', '{\n  "a": 1,\n  "a": 1\n}'])
    expect(rewriteJson(text, JSON.parse(text), [[['b'], 2]])).toBeUndefined()
})

const sorted = (_, value) =>
  isObject(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value

test('a new key follows the indentation and the trailing commas of its neighbours', () => {
  expect(editOne('{\n\t"a": 1, // why\n}\n', ['b', 'c'], true)).toBe(
    '{\n\t"a": 1, // why\n\t"b": {\n\t\t"c": true\n\t},\n}\n',
  )
})

test('the comment beside a removed key does not move to the line above', () => {
  expect(editOne('{\n  "a": 1,\n  "b": 2 // about b\n}', ['b'], undefined)).toBe(
    '{\n  "a": 1\n  // about b\n}',
  )
})

test('__proto__ is a key like any other', () => {
  expect(editOne('{}', ['__proto__', 'a'], 1).replace(/\s/g, '')).toBe('{"__proto__":{"a":1}}')
})

test('a thousand edits apply to a file of a mebibyte', () => {
  const entries = Array.from({ length: 18_000 }, (_, index) => [`plugin-${index}`, { enabled: true }])
  const text = JSON.stringify({ entries: Object.fromEntries(entries) }, null, 2)
  const edits = entries.slice(0, 1000).map(([id]) => [['entries', `${id}`, 'enabled'], false] as const)
  expect(editJson(text, edits).match(/false/g)).toHaveLength(1000)
})

test('brackets in strings and comments below the edit do not mislead it', () => {
  const deep = `{ a: { b: ['}\\']', "\\"{", /* } */ // ]\n  ] },\n  c: 1 }`
  expect(editOne(deep, ['c'], 2)).toBe(deep.replace('1', '2'))
})
