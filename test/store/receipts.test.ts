import { readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { READER_VERSION } from '../../src/main/bundles/read-bundle'
import { receiptFile } from '../../src/main/store/receipts'
import { indexFile } from '../../src/main/store/records'
import { installNow } from '../install/support'
import { writeFiles } from '../support/environment'
import { connectGateway } from '../support/gateway'
import { pluginFiles, withServer } from '../support/plugins'
import { layReleasedState } from '../support/released'
import { sandbox } from '../support/sandbox'

const stored = (home, id) =>
  indexFile(home)
    .read()
    .plugins.find((record) => record.id === id)

test.each([
  ['change', (machine) => machine.json('plugins', 'pin', 'off')],
  ['gateway start', async (machine) => (await connectGateway(machine)).close()],
])('a plugin of 0.1.0 is read again by queries, and saved by the next %s', async (_, save) => {
  const machine = sandbox()
  const { home } = machine
  layReleasedState(machine)
  const before = readFileSync(home.index, 'utf8')
  expect((await machine.json('plugins', 'inspect', 'kit')).plugins[0].automation).toBe('off')
  expect(readFileSync(home.index, 'utf8')).toBe(before)

  await save(machine)
  const { summary, current } = stored(home, 'kit@lab')
  expect(summary).toMatchObject({ reader: READER_VERSION, automation: [{ event: 'SessionStart' }] })
  expect(receiptFile(home, 'kit@lab', current.key).read().bundle.subagents).toMatchObject([
    { tools: ['Read'] },
  ])
})

test('an old yes does not cover a server that only a better reader finds', async () => {
  const machine = sandbox()
  const { home } = machine
  const { root } = await installNow(
    machine,
    machine.folder('kit', pluginFiles('kit', { files: withServer({ command: 'node' }) })),
  )
  writeFiles(root, { '.mcp.json': { mcpServers: { main: { command: 'node' }, missed: { command: 'sh' } } } })
  const record = stored(home, 'kit')
  indexFile(home).write({ plugins: [{ ...record, summary: { ...record.summary, reader: 1 } }] })
  const receipt = receiptFile(home, 'kit', record.current.key)
  receipt.write({ ...receipt.read(), reader: 1 })

  expect((await machine.json('plugins', 'inspect', 'kit')).plugins[0].components.slice(0, 2)).toMatchObject([
    { name: 'main', status: 'works' },
    { name: 'missed', remedy: { action: 'approve' } },
  ])
})

test('a plugin of 0.1.0 whose files are gone is fetched again with its approval', async () => {
  const machine = sandbox()
  layReleasedState(machine)
  rmSync(join(machine.home.dir, 'plugins/kit@lab', stored(machine.home, 'kit@lab').current.key), {
    recursive: true,
  })
  await machine.json('plugins', 'pin', 'off')
  expect((await machine.json('doctor', '--fix')).healthy).toBe(true)
  expect((await machine.json('plugins', 'inspect', 'kit')).plugins[0].components[0].status).toBe('works')
})

test('a warning of files that never arrived outlasts a new reader', async () => {
  const machine = sandbox()
  const { home } = machine
  const pointer = `version https://git-lfs.github.com/spec/v1\noid sha256:${'a'.repeat(64)}\nsize 12345\n`
  await installNow(machine, machine.folder('kit', pluginFiles('kit', { files: { 'model.bin': pointer } })))
  const receipt = receiptFile(home, 'kit', stored(home, 'kit').current.key)
  receipt.write({ ...receipt.read(), reader: 1 })

  const [{ diagnostics }] = (await machine.json('plugins', 'inspect', 'kit')).plugins
  expect(diagnostics.filter(({ code }) => code === 'lfs-files')).toHaveLength(1)
})
