import { configOf, install, installedIds, pluginFiles } from '../test/support/plugins'
import { expectAccessible } from './support/axe'
import { expect, goTo, test } from './support/fixtures'
import {
  button,
  chooseFromMenu,
  confirm,
  details,
  listed,
  openTab,
  review,
  section,
  toggle,
} from './support/steps'

const publish = (machine, command, script = 'echo one') =>
  machine.folder(
    'kit',
    pluginFiles('kit', {
      files: {
        'hooks/hooks.json': {
          hooks: { PreToolUse: [{ matcher: 'Bash', hooks: [{ type: 'command', command }] }] },
        },
        'commands/ship.md': '---\ndescription: Ships\nallowed-tools: Bash(git push:*)\n---\n!`git status`\n',
        'guard.sh': script,
      },
    }),
  )

test('automation is switched in the review and on the page, and held by an update', async ({
  machine,
  launch,
}) => {
  const state = async () => (await machine.json('plugins', 'list')).plugins[0].automation
  const { page } = await launch()
  const sheet = await review(page, publish(machine, 'sh guard.sh'))
  await expect(section(sheet, 'Automation')).toContainText(
    /Hook on PreToolUse for Bash.*sh guard\.sh.*git status.*git push/,
  )
  await expect(toggle(sheet, 'Automation of kit')).not.toBeChecked()
  await toggle(sheet, 'Automation of kit').click()
  await expectAccessible(page)
  await confirm(page)
  expect(await state()).toBe('on')

  publish(machine, 'sh guard.sh --strict', 'echo two')
  await chooseFromMenu(page, 'More actions', 'Check for an update')
  await expect(sheet).toContainText('1 automation item. Code that you approved has changed: guard.sh')
  await confirm(page, 'Update')
  await expect(section(details(page), 'Automation')).toContainText(
    'This has changed since you switched it on.',
  )
  await toggle(page, 'Automation of kit').click()
  await expect.poll(state).toBe('on')
  await toggle(page, 'Automation of kit').click()
  await expect.poll(state).toBe('off')
})

test('another account is added, removed, restored and deleted', async ({ machine, launch }) => {
  await install(machine, machine.folder('kit', pluginFiles('kit')))
  const { page } = await launch()
  await chooseFromMenu(page, 'More actions', 'Add another account…')
  await page.getByRole('dialog').getByLabel('Name').fill('work')
  await button(page, 'Review').click()
  await page.getByRole('dialog', { name: 'Install kit (work)?' }).waitFor()
  await confirm(page)
  await expect(listed(page)).toHaveText([/kit/, /kit \(work\)/])

  await machine.json('plugins', 'disable', 'work')
  await machine.json('plugins', 'uninstall', 'work')
  await button(page, '1 removed plugin').click()
  await expectAccessible(page)
  await button(page, 'Restore').click()
  await page.getByRole('dialog', { name: 'Restore kit (work)?' }).waitFor()
  await confirm(page, 'Restore')
  await expect(toggle(listed(page), 'kit (work)')).not.toBeChecked()

  await machine.json('plugins', 'uninstall', 'work')
  await button(page, '1 removed plugin').click()
  await button(page, 'Delete…').click()
  await button(page, 'Delete for good').click()
  await expect(button(page, '1 removed plugin')).toBeHidden()
  expect([await installedIds(machine), (await machine.json('plugins', 'restore')).removed]).toEqual([
    ['kit'],
    [],
  ])
})

test('a source is installed under a name of its own', async ({ machine, launch }) => {
  const { page } = await launch()
  await button(page, 'Install').click()
  await page.getByLabel('Source').fill(machine.folder('kit', pluginFiles('kit')))
  await page.getByLabel('Install as').fill('work')
  await button(page, 'Review').click()
  await confirm(page)
  expect(await installedIds(machine)).toEqual(['work'])
})

test('a removed config key is put back', async ({ machine, launch }) => {
  await machine.json('mcp', 'set', 'notes', '{"command":"node"}')
  const { page } = await launch()
  await goTo(page, 'Settings')
  await openTab(page, 'Config')
  await page.getByLabel('Key', { exact: true }).fill('mcp.servers')
  await button(page, 'Remove the key').click()
  await expect(section(page, 'Removed keys')).toContainText('mcp.servers')
  expect(configOf(machine).mcp).toEqual({})
  await button(page, 'Put back').click()
  await expect(section(page, 'Removed keys')).toBeHidden()
  expect(configOf(machine).mcp.servers).toEqual({ notes: { command: 'node' } })
})
