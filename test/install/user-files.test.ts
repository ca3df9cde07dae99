import { existsSync, readFileSync, rmSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { undoUninstall } from '../../src/main/services/install/restore'
import { uninstallPlugin } from '../../src/main/services/install/uninstall'
import { rollbackPlugin } from '../../src/main/services/install/versions'
import { snapshot } from '../agents/support'
import { PROJECT, writeFiles } from '../support/environment'
import { connectGateway } from '../support/gateway'
import { install, namesIn, pluginFiles, withServer } from '../support/plugins'
import { sandbox } from '../support/sandbox'
import { installNow, skillText, updateNow } from './support'

const GRAPH = 'server/memory.jsonl'
const publish = (machine, text, files = {}) =>
  machine.folder('kit', pluginFiles('kit', { text, files: { 'server/index.js': '', ...files } }))
const graphOf = ({ root }) => existsSync(join(root, GRAPH)) && readFileSync(join(root, GRAPH), 'utf8')
const recovered = ({ home }) =>
  existsSync(join(home.dir, 'recovered'))
    ? Object.values(snapshot(join(home.dir, 'recovered'))).filter(Boolean)
    : []

async function setUp(added = { [GRAPH]: 'first' }) {
  const machine = sandbox()
  const { root } = await installNow(machine, publish(machine, 'one'))
  writeFiles(root, added)
  const update = (text, files?) => (publish(machine, text, files), updateNow(machine))
  return { machine, root, update }
}

test('what a server adds to its folder follows every update and rollback', async () => {
  const { machine, update } = await setUp({ [GRAPH]: 'first', 'server/__pycache__/a.pyc': 'old' })
  const second = await update('two')
  expect([graphOf(second), namesIn(second.root, 'server')]).toEqual(['first', ['index.js', 'memory.jsonl']])
  writeFiles(second.root, { [GRAPH]: 'second' })
  expect(graphOf(await rollbackPlugin(machine.home, 'kit'))).toBe('second')
  await update('three')
  expect([graphOf(await update('four')), recovered(machine)]).toEqual(['second', []])
})

test('a vendored server-memory keeps its graph over two updates and an uninstall', async () => {
  const machine = sandbox()
  const packages = join(PROJECT, 'node_modules')
  symlinkSync(packages, join(machine.dir, 'node_modules'))
  const files = {
    'server/index.mjs': readFileSync(join(packages, '@modelcontextprotocol/server-memory/dist/index.js')),
    ...withServer({ command: 'node', args: ['${CLAUDE_PLUGIN_ROOT}/server/index.mjs'] }),
  }
  const call = async (tool, input?) => {
    const gateway = await connectGateway(machine)
    return gateway.text(tool, input).finally(gateway.close)
  }
  await installNow(machine, publish(machine, 'one', files))
  await call('main__create_entities', {
    entities: [{ name: 'Harbour', entityType: 'place', observations: [] }],
  })
  for (const text of ['two', 'three']) {
    publish(machine, text)
    await updateNow(machine)
  }
  await machine.json('plugins', 'uninstall', 'kit')
  await machine.json('plugins', 'restore', 'kit', '--yes')
  expect(await call('main__read_graph')).toContain('Harbour')
})

test('an edited file is set aside, and the update says where', async () => {
  const { machine, update } = await setUp({ 'server/index.js': 'mine' })
  publish(machine, 'two')
  const { stdout } = await machine.run('plugins', 'update', 'kit')
  expect(stdout).toContain(`set aside in ${join(machine.home.dir, 'recovered/kit')}`)
  await update('three')
  expect(recovered(machine)).toEqual(['mine'])
})

test('an added file gives way to one that the update brings, and is never written through a link', async () => {
  const { machine, update } = await setUp({ [GRAPH]: 'first', 'state/notes': 'noted' })
  symlinkSync('server', join(machine.dir, 'kit/state'))
  const next = await update('two', { [GRAPH]: 'shipped' })
  expect([graphOf(next), namesIn(next.root, 'server')]).toEqual(['shipped', ['index.js', 'memory.jsonl']])
  expect(recovered(machine).sort()).toEqual(['first', 'noted'])
})

test('what a server still writes into an earlier version is not deleted with it', async () => {
  const { machine, root, update } = await setUp({})
  await update('two')
  writeFiles(root, { [GRAPH]: 'late' })
  await update('three')
  expect([existsSync(root), recovered(machine)]).toEqual([false, ['late']])
})

test('a repair keeps added files in place', async () => {
  const { machine, root } = await setUp({ [GRAPH]: 'first', 'skills/tidy/SKILL.md': 'mine' })
  await machine.json('doctor', '--fix')
  expect([graphOf({ root }), skillText({ root }), recovered(machine)]).toEqual(['first', 'one', ['mine']])
})

test('an uninstall keeps them for the same plugin, until a purge', async () => {
  const { machine } = await setUp({ [GRAPH]: 'first', 'server/index.js': 'mine' })
  await uninstallPlugin(machine.home, 'kit')
  expect(graphOf(await undoUninstall(machine.home, 'kit'))).toBe('first')

  const [{ keptFiles, setAside }] = (await machine.json('plugins', 'uninstall', 'kit')).removed
  expect([graphOf({ root: keptFiles }), Object.values(snapshot(setAside))]).toEqual([
    'first',
    expect.arrayContaining(['mine']),
  ])
  expect(graphOf(await install(machine, publish(machine, 'two')))).toBe('first')

  rmSync(setAside, { recursive: true })
  await machine.json('plugins', 'uninstall', 'kit')
  await machine.json('plugins', 'uninstall', 'kit', '--purge')
  expect([existsSync(keptFiles), recovered(machine)]).toEqual([false, []])
  expect(graphOf(await install(machine, publish(machine, 'two')))).toBe(false)
})

test('a namesake with the very same files gets none of them', async () => {
  const { machine } = await setUp()
  const other = machine.folder('other', pluginFiles('kit', { files: { 'server/index.js': '' } }))
  expect(graphOf(await install(machine, other, '--force'))).toBe(false)
  expect(graphOf(await install(machine, join(machine.dir, 'kit'), '--force'))).toBe('first')
})
