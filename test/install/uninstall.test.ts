import { existsSync, readFileSync } from 'node:fs'
import { expect, onTestFinished, test, vi } from 'vitest'
import { undoUninstall } from '../../src/main/services/install/restore'
import { uninstallPlugin } from '../../src/main/services/install/uninstall'
import { dataFolder } from '../../src/main/store/home'
import { readRecords } from '../../src/main/store/records'
import { readRemovalNotes } from '../../src/main/store/removals'
import { writeFiles } from '../support/environment'
import { sandbox } from '../support/sandbox'
import { configOf, installedIds, namesIn, pluginFiles } from '../support/plugins'
import { installNow, skillText } from './support'

const add = (machine, name) => installNow(machine, machine.folder(name, pluginFiles(name)))

test('the files and the config entry go, and the data stays unless it is purged', async () => {
  const machine = sandbox()
  writeFiles(machine.home.dir, { 'config.json': '{\n  // Mine\n  "tools": {}\n}\n' })
  await add(machine, 'kit')
  const data = writeFiles(dataFolder(machine.home, 'kit'), { notes: '' })

  expect((await machine.json('plugins', 'uninstall', 'kit')).removed).toMatchObject([
    { id: 'kit', keptData: data },
  ])
  expect([namesIn(machine.home.dir, 'plugins'), namesIn(data)]).toEqual([[], ['notes']])
  expect(readFileSync(machine.home.config, 'utf8')).toContain('// Mine')
  expect(readFileSync(machine.home.config, 'utf8')).not.toContain('kit')

  await add(machine, 'kit')
  await machine.json('plugins', 'uninstall', 'kit', '--purge')
  expect(existsSync(data)).toBe(false)
})

test('a mistyped name among several removes none', async () => {
  const machine = sandbox()
  await add(machine, 'kit')
  expect(await machine.failure('plugins', 'uninstall', 'kit', 'kti')).toMatchObject({ code: 'not-installed' })
  expect(await installedIds(machine)).toEqual(['kit'])
})

test('an undo brings back the plugin, its settings and its place in the order', async () => {
  const machine = sandbox()
  const entry = { enabled: false, disabled: ['skill:tidy'], options: { depth: 2 } }
  writeFiles(machine.home.dir, { 'config.json': { plugins: { entries: { kit: entry } } } })
  await add(machine, 'kit')
  await add(machine, 'second')
  await uninstallPlugin(machine.home, 'kit')
  await add(machine, 'third')
  expect((await machine.json('doctor', '--fix')).findings).toEqual([])

  expect(skillText(await undoUninstall(machine.home, 'kit'))).toBe('one')
  expect(configOf(machine).plugins.entries.kit).toEqual(entry)
  expect(readRecords(machine.home).map(({ id }) => id)).toEqual(['kit', 'second', 'third'])
})

test('the files that an undo would need go once it is too late for one', async () => {
  const machine = sandbox()
  const { root } = await add(machine, 'kit')
  await uninstallPlugin(machine.home, 'kit')
  vi.setSystemTime(Date.now() + 11 * 60_000)
  onTestFinished(() => void vi.useRealTimers())
  await expect(undoUninstall(machine.home, 'kit')).rejects.toMatchObject({ code: 'too-late' })
  expect([existsSync(root), readRemovalNotes(machine.home).size]).toEqual([false, 1])
})
