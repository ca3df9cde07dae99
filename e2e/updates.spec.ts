import { stub } from '../test/gateway/servers'
import { install, pluginFiles, withServer } from '../test/support/plugins'
import { expectAccessible } from './support/axe'
import { expect, test } from './support/fixtures'
import { button, chooseFromMenu, confirm, details, listed, openTab, section, toggle } from './support/steps'

const publish = (machine, name, version, files = {}) =>
  machine.folder(name, pluginFiles(name, { text: `text of ${version}`, manifest: { version }, files }))

test('an update shows what is new before its diff, and can be rolled back', async ({ machine, launch }) => {
  await install(machine, publish(machine, 'kit', '1.0.0'))
  const { page } = await launch()
  await chooseFromMenu(page, 'More actions', 'Check for an update')
  await button(page.getByRole('dialog', { name: 'Already up to date' }), 'Close').click()

  publish(machine, 'kit', '2.0.0', withServer(stub({ tools: ['ping'] })))
  await chooseFromMenu(page, 'More actions', 'Check for an update')
  const sheet = page.getByRole('dialog', { name: 'Update kit?' })
  await expect(sheet).toContainText(
    /1\.0\.0 → 2\.0\.0.*New or changed in this version: 1 command.*Changed files/,
  )
  await expect(section(sheet, 'Runs on this computer')).toContainText('New')
  await sheet.getByText('skills/tidy/SKILL.md').click()
  await expect(sheet).toContainText('-text of 1.0.0+text of 2.0.0')
  await expectAccessible(page)
  await button(sheet, 'Cancel').click()

  await button(page, 'Review update').click()
  await confirm(page, 'Update')
  await expect(toggle(page, 'main__ping')).toBeChecked()
  await expect(button(page, 'Review update')).toBeHidden()
  await openTab(page, 'Versions')
  await button(page, 'Roll back').click()
  await expect(details(page)).toContainText('Claude bundle · 1.0.0')
  await expect(page.getByText('kit is now at 1.0.0.')).toBeVisible()
})

test('Update all leaves a pinned plugin alone', async ({ machine, launch }) => {
  const names = ['alder', 'birch', 'cedar']
  await install(machine, ...names.map((name) => publish(machine, name, '1.0.0')))
  for (const name of names) publish(machine, name, '2.0.0')
  const { page } = await launch()
  await openTab(page, 'Versions')
  await toggle(page, 'Pin this version').click()
  await expect(button(page, 'Check for an update')).toBeHidden()

  await button(page, 'Updates').click()
  await button(page, 'Check for updates').click()
  await expect(listed(page)).toHaveText([/birch/, /cedar/])
  await button(page, 'Update all').click()
  await page.getByRole('dialog', { name: 'Update 2 plugins?' }).waitFor()
  await expectAccessible(page)
  await confirm(page, 'Update')

  const { plugins } = await machine.json('plugins', 'list')
  expect(plugins.map(({ version }) => version)).toEqual(['1.0.0', '2.0.0', '2.0.0'])
})
