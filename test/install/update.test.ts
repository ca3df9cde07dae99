import { chmodSync, existsSync, readdirSync, renameSync, rmSync, statSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { prepareOrigins } from '../../src/main/services/install/prepare'
import { uninstallPlugin } from '../../src/main/services/install/uninstall'
import { checkUpdates, prepareUpdate } from '../../src/main/services/install/update'
import { listVersions } from '../../src/main/services/install/versions'
import { setPluginEnabled } from '../../src/main/services/plugins/switches'
import { dataFolder } from '../../src/main/store/home'
import { leaseVersions } from '../../src/main/store/leases'
import { readRecords } from '../../src/main/store/records'
import { stagingFolder } from '../../src/main/store/scratch'
import { writeFiles } from '../support/environment'
import { sandbox } from '../support/sandbox'
import { below, catalogue, commit, namesIn, pluginFiles } from '../support/plugins'
import { installNow, skillText, updateNow } from './support'

const publish = (machine, text, files = {}) => machine.folder('kit', pluginFiles('kit', { text, files }))

test('a commit without a version bump is an update, and can be rolled back', async () => {
  const machine = sandbox()
  const repository = machine.folder('repo')
  const first = commit(repository, pluginFiles('kit'))
  await installNow(machine, `file://${repository}`)
  expect(await machine.json('plugins', 'update', 'kit')).toMatchObject({
    updated: [],
    plugins: [{ commit: first }],
  })

  const second = commit(repository, pluginFiles('kit', { text: 'two' }))
  expect((await machine.json('plugins', 'update', '--check')).checks).toMatchObject([
    { state: 'available', commit: second },
  ])
  expect(skillText((await machine.json('plugins', 'update', 'kit')).plugins[0])).toBe('two')
  expect(listVersions(machine.home, 'kit')).toMatchObject([
    { commit: second, current: true },
    { commit: first, current: false },
  ])
  expect(skillText((await machine.json('plugins', 'rollback', 'kit')).plugins[0])).toBe('one')
})

test.each(['added', 'not added'])('an update fetches a marketplace that is %s first', async (state) => {
  const machine = sandbox()
  const repository = machine.folder('repo')
  commit(repository, {
    ...catalogue('north', [{ name: 'kit', source: './kit' }]),
    ...below('kit', pluginFiles('kit')),
  })
  if (state === 'added') await machine.json('plugins', 'marketplace', 'add', `file://${repository}`)
  await installNow(machine, 'kit', { marketplace: `file://${repository}` })

  commit(repository, { 'README.md': 'Nothing of the plugin.' })
  expect(await checkUpdates(machine.home)).toMatchObject([{ state: 'current' }])
  const latest = commit(repository, below('kit', pluginFiles('kit', { text: 'two' })))
  const plugin = await updateNow(machine)
  expect([plugin.id, plugin.commit, skillText(plugin)]).toEqual(['kit@north', latest, 'two'])
})

test('the review lists changed files with their lines', async () => {
  const machine = sandbox()
  const source = publish(machine, 'one', { 'old.txt': 'old\n', 'logo.bin': Buffer.from([0, 1]), 'go.sh': '' })
  await installNow(machine, source)
  rmSync(join(source, 'old.txt'))
  chmodSync(join(source, 'go.sh'), 0o755)
  publish(machine, 'two', { 'new.txt': 'new\n', 'logo.bin': Buffer.from([0, 2]) })

  const prepared = await prepareUpdate(machine.home, ['kit'])
  expect(prepared.reviews[0].update.changes).toEqual([
    { path: 'go.sh', change: 'changed' },
    { path: 'logo.bin', change: 'changed' },
    { path: 'new.txt', change: 'added', patch: expect.stringContaining('+new') },
    { path: 'old.txt', change: 'removed', patch: expect.stringContaining('-old') },
    { path: 'skills/tidy/SKILL.md', change: 'changed', patch: expect.stringContaining('-one\n+two') },
  ])
  const [{ root }] = await prepared.commit({ approved: false })
  expect(statSync(join(root, 'go.sh')).mode & 0o100).toBe(0o100)
})

test('an update keeps the switch and the data, and two versions', async () => {
  const machine = sandbox()
  const roots = [(await installNow(machine, publish(machine, 'one'))).root]
  await setPluginEnabled(machine.home, 'kit', false)
  writeFiles(dataFolder(machine.home, 'kit'), { notes: '' })
  for (const text of ['two', 'three']) {
    publish(machine, text)
    const { root, enabled } = await updateNow(machine)
    expect(enabled).toBe(false)
    roots.push(root)
  }
  expect(roots.map(existsSync)).toEqual([false, true, true])
  expect(namesIn(dataFolder(machine.home, 'kit'))).toEqual(['notes'])
})

test('a version in use outlasts updates and an uninstall, and goes afterwards', async () => {
  const machine = sandbox()
  const first = await installNow(machine, publish(machine, 'one'))
  const release = leaseVersions(machine.home, [first.root])
  for (const text of ['two', 'three']) {
    publish(machine, text)
    await updateNow(machine)
  }
  await machine.json('plugins', 'uninstall', 'kit')
  expect(skillText(first)).toBe('one')

  release()
  await installNow(machine, machine.folder('other', pluginFiles('other')))
  expect(namesIn(machine.home.dir, 'plugins')).toEqual(['other'])
})

test('a pinned plugin stays until it is unpinned', async () => {
  const machine = sandbox()
  await installNow(machine, publish(machine, 'one'))
  await machine.json('plugins', 'pin', 'kit')
  const source = publish(machine, 'two')
  expect((await machine.json('plugins', 'update', '--all')).checks).toMatchObject([{ state: 'pinned' }])
  await expect(installNow(machine, source)).rejects.toMatchObject({ code: 'pinned' })
  await machine.json('plugins', 'unpin', 'kit')
  expect(skillText(await updateNow(machine))).toBe('two')
})

test('one origin that is gone fails its own update and no other', async () => {
  const machine = sandbox()
  const gone = machine.folder('gone', pluginFiles('gone'))
  await installNow(machine, gone)
  await installNow(machine, publish(machine, 'one'))
  renameSync(gone, `${gone}-away`)
  publish(machine, 'two')

  const { status, stdout } = await machine.run('plugins', 'update', '--all', '--json')
  expect(status).toBe(1)
  expect(JSON.parse(stdout)).toMatchObject({ updated: ['kit'], error: { code: 'not-found' } })
  expect(JSON.parse(stdout).plugins.map(skillText)).toEqual(['two', 'one'])
})

test('an update does not bring back a plugin that was removed during its review', async () => {
  const machine = sandbox()
  await installNow(machine, publish(machine, 'one'))
  publish(machine, 'two')
  const prepared = await prepareUpdate(machine.home)
  await uninstallPlugin(machine.home, 'kit')
  await expect(prepared.commit({ approved: true })).rejects.toMatchObject({ code: 'not-installed' })
})

test('an expected hash refuses files that have changed', async () => {
  const machine = sandbox()
  await installNow(machine, publish(machine, 'one'))
  const [{ origin, current }] = readRecords(machine.home)
  const wanted = [{ origin, expectedHash: current.contentHash }]
  const other = sandbox()
  expect(await (await prepareOrigins(other.home, wanted)).commit({ approved: false })).toMatchObject([
    { id: 'kit' },
  ])
  publish(machine, 'two')
  await expect(prepareOrigins(other.home, wanted)).rejects.toMatchObject({ code: 'hash-mismatch' })
})

test('a check names the new version and copies nothing', async () => {
  const machine = sandbox()
  await installNow(machine, publish(machine, 'one'))
  await installNow(machine, machine.folder('last', pluginFiles('last')))
  machine.folder('kit', pluginFiles('kit', { manifest: { version: '2.0.0' } }))

  const staged = []
  const onProgress = () => staged.push(...readdirSync(stagingFolder(machine.home), { recursive: true }))
  expect(await checkUpdates(machine.home, undefined, { onProgress })).toMatchObject([
    { state: 'available', version: '2.0.0' },
    { state: 'current', version: '1.0.0' },
  ])
  expect(new Set(staged.map(dirname))).toEqual(new Set(['.']))
})

test('an entry is fetched only once its commit or its folder has moved', async () => {
  const machine = sandbox()
  const repository = machine.folder('repo')
  const sha = commit(repository, {
    ...below('a', pluginFiles('kit')),
    ...below('b', pluginFiles('kit', { text: 'two' })),
  })
  const offer = (fields) => {
    const source = { source: 'git-subdir', url: `file://${repository}`, path: 'a', sha, ...fields }
    return machine.folder('market', catalogue('north', [{ name: 'kit', source }]))
  }
  await installNow(machine, 'kit', { marketplace: offer() })
  const stateWith = async (fields) => offer(fields) && (await checkUpdates(machine.home))[0].state

  expect(await stateWith({ path: 'b' })).toBe('available')
  renameSync(repository, `${repository}-away`)
  expect(await stateWith({ ref: 'main', sha: sha.toUpperCase() })).toBe('current')
  expect(await stateWith({ sha: '1'.repeat(40) })).toBe('failed')
})

test('a new dependency that cannot be fetched fails its own update and no other', async () => {
  const machine = sandbox()
  const offer = (text, dependencies = []) =>
    machine.folder('market', {
      ...catalogue('north', [
        { name: 'kit', source: './kit' },
        { name: 'other', source: './other' },
        { name: 'gone', source: { source: 'url', url: `file://${machine.dir}/gone` } },
      ]),
      ...below('kit', pluginFiles('kit', { text, manifest: { dependencies } })),
      ...below('other', pluginFiles('other', { text })),
    })
  await machine.json('plugins', 'install', 'kit', 'other', '--marketplace', offer('one'))
  offer('two', ['gone'])

  const prepared = await prepareUpdate(machine.home)
  expect(prepared.checks).toMatchObject([{ state: 'failed' }, { state: 'available' }])
  expect(await prepared.commit({ approved: false })).toMatchObject([{ id: 'other@north' }])
})
