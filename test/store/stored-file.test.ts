import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import * as z from 'zod/mini'
import { storedFile } from '../../src/main/store/stored-file'
import { sandbox } from '../support/sandbox'

function fileHolding(text) {
  const file = storedFile({
    path: (folder) => join(folder, 'list.json'),
    version: 3,
    schema: z.object({ names: z.array(z.string()) }),
    migrations: { 1: ({ title }) => ({ name: title }), 2: ({ name }) => ({ names: [name] }) },
  })(sandbox().dir)
  writeFileSync(file.path, text)
  return file
}

test.each([
  [1, { title: 'kit' }],
  [2, { name: 'kit' }],
  [3, { names: ['kit'] }],
])('version %i is read as the newest', (format, data) => {
  expect(fileHolding(JSON.stringify({ format, data })).read()).toEqual({ names: ['kit'] })
})

test.each(['', 'null', '{"data":{"names":[]}}', '{"format":3,"data":{"names":[1]}}', '{"format":1}'])(
  '%j is damaged',
  (text) => {
    expect(() => fileHolding(text).read()).toThrow(expect.objectContaining({ code: 'damaged-store' }))
    expect(fileHolding(text).readIfWhole()).toBeUndefined()
  },
)

test("a newer Plugboard's file never passes for an absent one", () => {
  expect(() => fileHolding('{"format":4,"data":{}}').readIfWhole()).toThrow(/newer Plugboard/)
})
