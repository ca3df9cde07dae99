import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { pipeline, Readable } from 'node:stream'
import { text } from 'node:stream/consumers'
import { expect, test } from 'vitest'
import { CLI, writeFiles } from '../support/environment'
import { pluginFiles, skill } from '../support/plugins'
import { sandbox } from '../support/sandbox'

test('a Latin-1 config is refused with the cause, and left as it is', async () => {
  const { home, failure } = sandbox()
  const bytes = Buffer.from('{"settings": {"city": "Köln"}}', 'latin1')
  writeFiles(home.dir, { 'config.json': bytes })
  expect(await failure('config', 'set', 'tools.deny', '[]')).toMatchObject({
    code: 'not-utf8',
    message: `${home.config} is not UTF-8 text.`,
  })
  expect(readFileSync(home.config)).toEqual(bytes)
})

test.each([
  ['with', '\ufeff'],
  ['without', ''],
])('a UTF-16 skill %s its mark is broken, and says why', async (_, mark) => {
  const { folder, json } = sandbox()
  const files = { 'skills/tidy/SKILL.md': Buffer.from(mark + skill('one'), 'utf16le') }
  const { plugins } = await json('plugins', 'inspect', folder('kit', pluginFiles('kit', { files })))
  expect(plugins[0].components).toMatchObject([
    { status: 'broken', reason: expect.stringContaining('not UTF-8') },
  ])
})

test.each([
  ['mcp set demo -', '1 MiB'],
  ['plugins configure demo --stdin KEY', '1 MiB'],
  ['mcp call demo__echo -', '64 MiB'],
])('endless input to `%s` is refused at %s', async (command, limit) => {
  const child = spawn(process.execPath, [CLI, ...command.split(' ')], { env: sandbox().env })
  const endless = new Readable({ read: () => endless.push('y\n'.repeat(32_768)) })
  pipeline(endless, child.stdin, () => {})
  const [said, [status]] = await Promise.all([text(child.stderr), once(child, 'exit')])
  expect(said).toContain(`larger than the limit of ${limit}`)
  expect(status).toBe(1)
})
