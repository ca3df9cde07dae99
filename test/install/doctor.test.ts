import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { doubtStore, storeFindings } from '../../src/main/services/diagnostics/store-findings'
import { runDoctor } from '../../src/main/services/doctor/run-doctor'
import { uninstallPlugin } from '../../src/main/services/install/uninstall'
import { rollbackPlugin, setPinned } from '../../src/main/services/install/versions'
import { setPluginEnabled } from '../../src/main/services/plugins/switches'
import { viewPlugins } from '../../src/main/services/plugins/view'
import { readRecords } from '../../src/main/store/records'
import { openScratch, stagingFolder } from '../../src/main/store/scratch'
import { writeFiles } from '../support/environment'
import { sandbox } from '../support/sandbox'
import {
  below,
  catalogue,
  commit,
  configOf,
  entriesOf,
  tarOf,
  installedIds,
  namesIn,
  pluginFiles,
  withServer,
} from '../support/plugins'
import { serve, installNow, isHeld, skillText, updateNow } from './support'

const add = (machine, name, options?) => installNow(machine, machine.folder(name, pluginFiles(name, options)))
const view = async ({ home }, id) => (await viewPlugins(home, [id]))[0]
const erase = (...path) => rmSync(join(...path), { recursive: true })

/** Expects exactly these findings, first reported and then repaired for good. */
async function repair({ home }, ...codes) {
  expect((await runDoctor(home)).findings).toMatchObject(codes.map((code) => ({ code, fixed: false })))
  expect(await runDoctor(home, { fix: true })).toMatchObject({ healthy: true })
  expect((await runDoctor(home)).findings).toEqual([])
}

test('a fresh machine is healthy, and stays untouched', async () => {
  const machine = sandbox()
  expect(await machine.json('doctor')).toEqual({ healthy: true, findings: [], problems: [] })
  expect(existsSync(machine.home.dir)).toBe(false)
})

test('a stale record is removed', async () => {
  const machine = sandbox()
  erase((await add(machine, 'kit')).root)
  writeFileSync(machine.home.config, '{}')
  await repair(machine, 'stale-record')
  expect(readRecords(machine.home)).toEqual([])
})

test.each(['repository', 'marketplace'])(
  'missing files come again at the installed commit of their %s, still off',
  async (kind) => {
    const machine = sandbox()
    const repository = machine.folder('repo')
    const url = `file://${repository}`
    const first = commit(repository, {
      ...catalogue('north', [{ name: 'kit', source: './kit' }]),
      ...below('kit', pluginFiles('kit')),
    })
    const { root } = await (kind === 'marketplace'
      ? installNow(machine, 'kit', { marketplace: url })
      : installNow(machine, `${url}#:kit`))
    await setPluginEnabled(machine.home, 'kit', false)
    commit(repository, below('kit', pluginFiles('kit', { text: 'two' })))
    erase(root)
    rmSync(join(machine.home.dir, 'marketplace-copies'), { recursive: true, force: true })

    await repair(machine, 'files-gone')
    expect(await view(machine, 'kit')).toMatchObject({ root, commit: first, enabled: false })
    expect(skillText({ root })).toBe('one')
  },
)

test('where the origin has changed, a repair approves nothing new and moves no pin', async () => {
  const machine = sandbox()
  for (const name of ['kit', 'pinned']) {
    erase((await add(machine, name)).root)
    machine.folder(name, withServer({ command: 'node' }))
  }
  await setPinned(machine.home, 'pinned', true)
  const { status, stdout } = await machine.run('doctor', '--fix', '--json')
  expect(status).toBe(1)
  expect(JSON.parse(stdout).findings).toMatchObject([
    { plugin: 'kit', fixed: true },
    { plugin: 'pinned', failure: { code: 'hash-mismatch' } },
  ])
  expect(isHeld(await view(machine, 'kit'))).toBe(true)
})

test('a plugin that only the config names is fetched from its marketplace, and held', async () => {
  const machine = sandbox()
  const files = {
    ...catalogue('north', [{ name: 'kit', source: './kit' }]),
    ...below('kit', pluginFiles('kit', { files: withServer({ command: 'node' }) })),
  }
  await machine.json('plugins', 'marketplace', 'add', machine.folder('north', files))
  const config = { plugins: { entries: { 'kit@north': { enabled: true } } } }
  writeFiles(machine.home.dir, { 'config.json': config })
  await repair(machine, 'not-installed')
  expect(isHeld(await view(machine, 'kit'))).toBe(true)
  expect(configOf(machine)).toEqual(config)
})

test('altered files are restored and kept; files that a server added are no fault', async () => {
  const machine = sandbox()
  const plugin = await add(machine, 'kit')
  writeFiles(plugin.root, { '__pycache__/a.pyc': '' })
  expect((await runDoctor(machine.home)).healthy).toBe(true)

  writeFiles(plugin.root, pluginFiles('kit', { text: 'my edit' }))
  await repair(machine, 'files-altered')
  const recovered = join(machine.home.dir, 'recovered/kit')
  expect([skillText(plugin), skillText({ root: join(recovered, namesIn(recovered)[0]) })]).toEqual([
    'one',
    'my edit',
  ])
})

test.each(['', '{"format":1,"da', '[]', '{"format":1,"data":{"plugins":[{}]}}'])(
  'an index of %j is reported, never reset, and rebuilt as it was',
  async (damage) => {
    const machine = sandbox()
    for (const name of ['zulu', 'kit', 'removed']) await add(machine, name)
    machine.folder('kit', pluginFiles('kit', { text: 'two' }))
    await updateNow(machine)
    await rollbackPlugin(machine.home, 'kit')
    await setPinned(machine.home, 'kit', true)
    await uninstallPlugin(machine.home, 'removed')
    const records = readRecords(machine.home)
    writeFileSync(machine.home.index, damage)

    await expect(add(machine, 'other')).rejects.toMatchObject({ code: 'damaged-store' })
    expect(readFileSync(machine.home.index, 'utf8')).toBe(damage)
    await repair(machine, 'damaged-store')
    expect(readRecords(machine.home)).toEqual(records)
  },
)

test('a deleted index loses no plugin, even if another is installed first', async () => {
  const machine = sandbox()
  await add(machine, 'kit')
  erase(machine.home.index)
  erase(machine.dir, 'kit')
  await add(machine, 'other')
  await repair(machine, 'unlisted')
  expect(await installedIds(machine)).toEqual(['kit', 'other'])
})

test('a plugin that neither the index nor the config names comes back switched off', async () => {
  const machine = sandbox()
  await add(machine, 'kit')
  erase(machine.home.index)
  erase(machine.home.config)
  await repair(machine, 'unlisted')
  expect((await view(machine, 'kit')).enabled).toBe(false)
})

test('a damaged receipt is rebuilt without the origin', async () => {
  const machine = sandbox()
  const { root } = await add(machine, 'kit')
  writeFileSync(`${root}.json`, '{')
  erase(machine.dir, 'kit')
  await repair(machine, 'damaged-receipt')
  expect((await view(machine, 'kit')).components).toHaveLength(1)
})

test('the http alias is rewritten, with comments and placeholders intact', async () => {
  const machine = sandbox()
  const config =
    '{ "mcp": { "servers": {\n  // Work\n  "a.b": { "type": "http", "url": "https://a.example/${ID}" }\n} } }'
  writeFiles(machine.home.dir, { 'config.json': config })
  await repair(machine, 'http-alias')
  const text = readFileSync(machine.home.config, 'utf8')
  expect(JSON.parse(text.replace('// Work', '')).mcp.servers).toEqual({
    'a.b': { transport: 'streamable-http', url: 'https://a.example/${ID}' },
  })
  expect(text).toContain('// Work')
})

test('a config that does not parse is reported once and left alone', async () => {
  const machine = sandbox()
  await add(machine, 'kit')
  writeFileSync(machine.home.config, '{ "tools": ')
  expect((await runDoctor(machine.home, { fix: true })).findings).toMatchObject([
    { code: 'invalid-json', fixed: false },
  ])
  expect(readFileSync(machine.home.config, 'utf8')).toBe('{ "tools": ')
})

test('leftover staging goes, and that of a living process stays', async () => {
  const machine = sandbox()
  const live = openScratch(stagingFolder(machine.home))
  writeFiles(stagingFolder(machine.home), { 'left/file': '' })
  await repair(machine, 'leftover-staging')
  expect(existsSync(live.folder)).toBe(true)
  live.dispose()
})

test('only the chosen findings are repaired', async () => {
  const machine = sandbox()
  const roots = [(await add(machine, 'a')).root, (await add(machine, 'b')).root]
  for (const root of roots) erase(root)
  await runDoctor(machine.home, { fix: true, only: ['files-gone:b'] })
  expect(roots.map(existsSync)).toEqual([false, true])
})

test('altered files are not replaced by another version', async () => {
  const machine = sandbox()
  const plugin = await add(machine, 'kit')
  writeFiles(plugin.root, pluginFiles('kit', { text: 'my edit' }))
  machine.folder('kit', pluginFiles('kit', { text: 'two' }))
  expect((await runDoctor(machine.home, { fix: true })).findings).toMatchObject([
    { failure: { code: 'hash-mismatch' } },
  ])
  expect(skillText(await view(machine, 'kit'))).toBe('my edit')
})

test('a plugin that is uninstalled during its repair stays removed', async () => {
  const machine = sandbox()
  const archive = tarOf(entriesOf(pluginFiles('kit')))
  let requests = 0
  const url = await serve(async (_, response) => {
    if (++requests === 2) await uninstallPlugin(machine.home, 'kit')
    response.end(archive)
  })
  erase((await installNow(machine, `${url}/kit.tar`)).root)
  await runDoctor(machine.home, { fix: true })
  expect(readRecords(machine.home)).toEqual([])
})

test("the window reads a new plugin's files, and the others' again only when it is asked to", async () => {
  const machine = sandbox()
  const alter = async (name) => {
    await add(machine, name)
    const { root } = await view(machine, name)
    return () => writeFiles(root, { 'skills/tidy/SKILL.md': 'altered' })
  }
  const altered = async () => (await storeFindings(machine.home)).map(({ plugin }) => plugin)
  const alterOld = await alter('old')
  expect(await altered()).toEqual([])

  alterOld()
  ;(await alter('new'))()
  expect(await altered()).toEqual(['new'])
  doubtStore()
  expect(await altered()).toEqual(['old', 'new'])
})
