import fc from 'fast-check'
import { expect, test } from 'vitest'
import { argumentsFrom, asForm, asJson, fieldsOf } from '../../src/renderer/features/tools/schema-fields'
import {
  editedEntry,
  formOf,
  programEntry,
  remoteEntry,
} from '../../src/renderer/features/tools/server-entry'

const fields = fieldsOf({
  required: ['query'],
  $defs: { Level: { enum: [1, 'high'] }, Loop: { $ref: '#/$defs/Loop' } },
  properties: {
    query: { type: 'string' },
    limit: { anyOf: [{ type: 'integer' }, { type: 'null' }], default: 10 },
    note: { type: ['string', 'null'] },
    exact: { type: 'boolean' },
    level: { $ref: '#/$defs/Level' },
    tags: { type: 'array', items: { type: 'string' } },
    either: { anyOf: [{ type: 'string' }, { type: 'number' }] },
    loop: { $ref: '#/$defs/Loop' },
    constructor: true,
  },
})
const send = (texts) => argumentsFrom(fields, new Map(Object.entries<string>(texts)))

test('each property gets the control that suits it, and an unusual one takes JSON', () => {
  expect(fields.map(({ kind }) => kind).join(' ')).toBe('text number text choice choice lines json json json')
})

test('an optional field that is left empty is not sent', () => {
  expect(send({})).toEqual({ query: '' })
})

test('text becomes the type that the schema asks for', () => {
  const texts = { query: '007', limit: '0', exact: 'false', level: '1', tags: 'a b\n\nc', either: '"x"' }
  expect(send(texts)).toEqual({
    query: '007',
    limit: 0,
    exact: false,
    level: 1,
    tags: ['a b', 'c'],
    either: 'x',
  })
  expect(() => send({ either: 'x' })).toThrow('`either` is not valid JSON')
})

const form = { command: '', env: '', url: '', transport: 'sse', headers: '' }

test('a command line is split at spaces outside quotes, and keeps its backslashes', () => {
  const command = String.raw` "C:\My Tools\run.exe" --root='a b' "" $HOME `
  expect(programEntry({ ...form, command, env: 'A=b=c\r\n\r\nB = "two words"' })).toEqual({
    command: String.raw`C:\My Tools\run.exe`,
    args: ['--root=a b', '', '$HOME'],
    env: { A: 'b=c', B: 'two words' },
  })
})

test('a header line without a name is refused without being repeated', () => {
  expect(() => remoteEntry({ ...form, headers: 'Accept: a:b\nplanted-secret' })).toThrow(
    /^Line 2 (?!.*planted)/,
  )
})

test('any command comes back from its form word for word', () => {
  const word = fc.string({ unit: fc.constantFrom(...`ab "'\\$`) })
  fc.assert(
    fc.property(fc.array(word), (args) => {
      expect(programEntry(formOf({ command: 'my tool', args }))).toEqual({ command: 'my tool', args })
    }),
    { seed: 1 },
  )
})

test('an edit keeps what the form does not show, and adds nothing', () => {
  const entry = { url: 'http://127.0.0.1/a', type: 'sse', headers: { A: '***' }, requestTimeoutMs: 5 }
  const edited = editedEntry(entry, { ...formOf(entry), url: 'http://127.0.0.1/b' })
  expect(edited).toStrictEqual({ ...entry, url: 'http://127.0.0.1/b' })
  expect(editedEntry(entry, { ...formOf(entry), headers: '' })).toEqual({ ...entry, headers: undefined })
})

test('arguments typed as JSON are the same after a look at the form', () => {
  const fields = fieldsOf({
    properties: {
      a: { type: 'string' },
      b: { type: 'number' },
      c: { type: 'boolean' },
      d: { type: 'array', items: { type: 'string' } },
    },
  })
  fc.assert(
    fc.property(fc.dictionary(fc.constantFrom('a', 'b', 'c', 'd', 'unlisted'), fc.jsonValue()), (value) => {
      const json = JSON.stringify(value)
      expect(JSON.parse(asJson(fields, asForm(fields, { json })))).toEqual(JSON.parse(json))
    }),
    { seed: 1 },
  )
})
