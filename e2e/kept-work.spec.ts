// Nothing that was typed or begun is lost by looking elsewhere.
import { configure, everything } from '../test/gateway/servers'
import { browse, issuer, protectedServer } from '../test/mcp/support/remote'
import { install, pluginFiles, withServer } from '../test/support/plugins'
import { expect, goTo, test } from './support/fixtures'
import { button, notifications, openTab, section, watchBrowser } from './support/steps'

test("the playground's form and JSON hold one value", async ({ machine, launch }) => {
  configure(machine, { demo: everything })
  await machine.json('mcp', 'probe')
  const { page } = await launch()
  await goTo(page, 'Tools')
  await page.getByRole('searchbox').fill('get-sum')
  await button(page, 'JSON').click()
  const json = page.getByRole('textbox', { name: 'Arguments' })
  await json.fill('{"a": 40,')
  await button(page, 'Form').click()
  await expect(page.getByRole('alert')).toContainText('not valid JSON')

  await json.fill('{"a": 40, "b": 1, "dryRun": true}')
  await button(page, 'Form').click()
  await page.getByLabel('b', { exact: true }).fill('2')
  await goTo(page, 'Settings')
  await goTo(page, 'Tools')
  await button(page, 'Call').click()
  await expect(section(page, 'Result')).toContainText('42')
  await button(page, 'JSON').click()
  expect(JSON.parse(await json.inputValue())).toEqual({ a: 40, b: 2, dryRun: true })
})

test('typed options outlast their tab, and Back keeps the choice to link', async ({ machine, launch }) => {
  const manifest = { userConfig: { team: { type: 'string', title: 'Team', description: 'A team' } } }
  await install(machine, machine.folder('kit', pluginFiles('kit', { manifest })))
  const { page } = await launch()
  await openTab(page, 'Options')
  await page.getByLabel('Team').fill('blue')
  await openTab(page, 'Readme')
  await openTab(page, 'Options')
  await expect(page.getByLabel('Team')).toHaveValue('blue')

  await button(page, 'Install').click()
  await page.getByLabel('Source').fill('./no-such-folder')
  await page.getByLabel('Link the folder').check()
  await button(page, 'Review').click()
  await button(page, 'Back').click()
  await expect(page.getByLabel('Link the folder')).toBeChecked()
})

test('a sign-in goes on while another tab is open', async ({ machine, launch }) => {
  const { url } = await protectedServer(await issuer())
  await install(
    machine,
    machine.folder('kit', pluginFiles('kit', { files: withServer({ type: 'http', url }) })),
    '--yes',
  )
  const { app, page } = await launch()
  const opened = await watchBrowser(app)
  await button(page, 'Check').click()
  await button(page, 'Sign in').click()
  await expect.poll(opened).toHaveLength(1)
  await goTo(page, 'Settings')
  await browse((await opened())[0])
  await expect(notifications(page)).toContainText('Signed in')
})
