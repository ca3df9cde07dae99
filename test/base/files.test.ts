import { execFileSync } from 'node:child_process'
import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { parseJson } from '../../src/main/base/json/json'
import { resolveInside } from '../../src/main/base/paths'
import { readText } from '../../src/main/base/read-file'
import { writeFileAtomically } from '../../src/main/base/write-file'
import { sandbox } from '../support/sandbox'

test('a pipe, a folder or an oversized file is refused by name', () => {
  const root = sandbox().folder('files', { big: 'x'.repeat(2 ** 20 + 1), 'folder/a': '' })
  execFileSync('mkfifo', [join(root, 'pipe')])
  const read = (name) => () => readText(join(root, name), 2 ** 20, name)
  expect(read('pipe')).toThrow('pipe should be a file, but is a pipe or device.')
  expect(read('folder')).toThrow('folder should be a file, but is a folder.')
  expect(read('big')).toThrow('big is larger than the limit of 1 MiB.')
})

test('JSON may hold comments and trailing commas, and a fault has a line and a column', () => {
  expect(parseJson('{\r\n// why\r\n"a": [1,],\r\n}', 'a.json')).toEqual({ a: [1] })
  expect(() => parseJson('{\n  "a": 1\n  "b": 2\n}', 'a.json')).toThrow(
    'a.json is not valid JSON: comma expected at line 3, column 3.',
  )
})

test('nesting is allowed to 64 levels, with or without comments', () => {
  const nested = (depth) => '['.repeat(depth) + ']'.repeat(depth)
  expect(parseJson(nested(64), 'a.json')).toHaveLength(1)
  for (const text of [nested(65), `//\n${nested(200_000)}`]) {
    expect(() => parseJson(text, 'a.json')).toThrow('nested deeper than the limit of 64')
  }
})

test('a write goes to the target of a link, and keeps the link and the mode', () => {
  const root = sandbox().folder('files', { 'dots/a.json': 'old' })
  chmodSync(join(root, 'dots/a.json'), 0o640)
  symlinkSync('dots/a.json', join(root, 'a.json'))
  writeFileAtomically(join(root, 'a.json'), 'new', { mode: 0o600 })
  expect(lstatSync(join(root, 'a.json')).isSymbolicLink()).toBe(true)
  expect(readFileSync(join(root, 'dots/a.json'), 'utf8')).toBe('new')
  expect(statSync(join(root, 'a.json')).mode & 0o777).toBe(0o640)
  expect(readdirSync(join(root, 'dots'))).toEqual(['a.json'])
})

test('no path resolves to a place outside its root', () => {
  const top = sandbox().folder('top', { 'root/in/file': '', 'root-twin/file': '', file: '' })
  const root = join(top, 'root')
  symlinkSync('..', join(root, 'up'))
  symlinkSync('../root-twin', join(root, 'twin'))
  symlinkSync('loop', join(root, 'loop'))
  const steps = fc.constantFrom('..', '.', '', 'in', 'file', 'up', 'twin', 'loop', 'root', 'root-twin', top)
  const reached = new Set()
  fc.assert(
    fc.property(fc.array(steps, { maxLength: 4 }), (path) => {
      try {
        reached.add(resolveInside(root, path.join('/')))
      } catch (error) {
        expect(['outside-root', 'ENOENT', 'ENOTDIR', 'ELOOP']).toContain(error.code)
      }
    }),
    { numRuns: 3000 },
  )
  expect([...reached].sort()).toEqual([root, join(root, 'in'), join(root, 'in/file')])
})

test('a write through a dangling link in a linked folder lands where the link leads', () => {
  const root = sandbox().folder('user', { 'dots/agent/other': '' })
  symlinkSync('dots/agent', join(root, '.agent'))
  symlinkSync('../a.json', join(root, 'dots/agent/a.json'))
  writeFileAtomically(join(root, '.agent/a.json'), 'new')
  expect(readFileSync(join(root, '.agent/a.json'), 'utf8')).toBe('new')
  expect(readdirSync(root).sort()).toEqual(['.agent', 'dots'])
})
