import { rmSync } from 'node:fs'
import { below, catalogue, commit, installedIds, namesIn, pluginFiles } from '../test/support/plugins'
import { expectAccessible } from './support/axe'
import { expect, goTo, test } from './support/fixtures'
import { addMarketplace, button, confirm, details, listed, openTab, rowWith, section } from './support/steps'

const entries = (page) => listed(page, 'Catalogue')

test('the starter plugins can be read before they are installed, several at once', async ({
  machine,
  launch,
}) => {
  const { page } = await launch()
  await goTo(page, 'Discover')
  await button(page, 'Project Notes').click()
  await expect(section(page, 'MCP servers')).toContainText('Works')
  await expect(details(page).locator('img')).toHaveAttribute('src', /^data:image/)
  await expectAccessible(page)
  await openTab(page, 'Readme')
  await expect(page.getByRole('tabpanel').getByRole('heading').first()).toHaveText(/project notes/i)

  await page.getByLabel('Select Project Notes').check()
  await page.getByLabel('Select Git Writing').press('Space')
  await button(page, 'Install 2').click()
  await page.getByRole('dialog', { name: 'Install 2 plugins?' }).waitFor()
  await expectAccessible(page)
  await confirm(page)
  await expect(entries(page).filter({ hasText: 'Installed' })).toHaveCount(2)
  await expect(button(page, 'Install 2')).toBeHidden()
  expect(await installedIds(machine)).toEqual(['git-writing@starter', 'project-notes@starter'])
})

test('search puts names first, and filters narrow it', async ({ machine, launch }) => {
  const shop = machine.folder('shop', {
    ...catalogue('shop', [
      { name: 'anvil', source: './anvil', category: 'Heavy Tools', description: 'Pairs with a hammer' },
      { name: 'hammer', source: './hammer', category: 'heavy-tools' },
      { name: 'script', source: { source: 'command', command: 'make' } },
    ]),
    ...below('anvil', {
      '.cursor-plugin/plugin.json': { name: 'anvil' },
      'mcp.json': { mcpServers: { bare: {} } },
    }),
    ...below('hammer', pluginFiles('hammer')),
  })
  const { page } = await launch()
  await goTo(page, 'Discover')
  await machine.json('plugins', 'marketplace', 'add', shop)

  await button(page, 'anvil').click()
  await page.getByRole('searchbox').fill('Hammer')
  await expect(details(page).getByRole('heading', { level: 2 })).toHaveText('hammer')
  await expect(entries(page)).toHaveText([/hammer.*1 skill/, /anvil.*1 server/])
  for (const search of ['anvil@shop', 'anvli']) {
    await page.getByRole('searchbox').fill(search)
    await expect(entries(page)).toHaveText([/anvil/])
  }
  await page.getByRole('searchbox').fill('')
  await page.getByLabel('Category').selectOption('heavy tools')
  await expect(entries(page)).toHaveCount(2)
  await page.getByLabel('Format').selectOption('Cursor')
  await expect(details(page)).toContainText('Nothing in this plugin runs')
  await page.getByLabel('Has something that runs').check()
  await button(page, 'Clear search and filters').click()

  await page.getByLabel('Marketplace', { exact: true }).selectOption('shop')
  await expect(entries(page)).toHaveCount(3)
  await button(page, 'script').click()
  await expect(details(page).getByRole('alert')).toContainText('command')
  await expect(button(page, 'Install')).toBeDisabled()
  await expectAccessible(page)
})

test('a remote entry is fetched only when asked, and nothing of it is kept', async ({ machine, launch }) => {
  const repository = machine.folder('repository')
  const sha = commit(repository, pluginFiles('far', { files: { 'README.md': 'From afar.' } }))
  const source = { source: 'url', url: `file://${repository}`, sha }
  const shop = machine.folder('shop', catalogue('shop', [{ name: 'far', source }]))
  const { page } = await launch()
  await addMarketplace(page, shop, 'shop')
  await page.getByLabel('Has something that runs').check()
  await expect(page.getByText('Leaves out 1 not fetched yet.')).toBeVisible()
  await button(page, 'Show all').click()
  await button(page, 'far').click()
  await button(page, 'Look inside').click()
  await expect(section(page, 'Skills and commands')).toContainText('tidy')
  await openTab(page, 'Readme')
  await expect(details(page)).toContainText('From afar.')

  await goTo(page, 'Plugins')
  await expect.poll(() => namesIn(machine.home.dir, 'staging')).toEqual([])
})

test('a git marketplace is refreshed, serves its last copy when unreachable, and is removed', async ({
  machine,
  launch,
}) => {
  const repository = machine.folder('repository')
  const publish = (...names) =>
    commit(repository, {
      ...catalogue(
        'shop',
        names.map((name) => ({ name, source: `./${name}` })),
      ),
      ...below(names.at(-1), pluginFiles(names.at(-1))),
    })
  publish('anvil')
  const { page } = await launch()
  await addMarketplace(page, `file://${repository}`, 'shop')
  await button(page, 'Marketplaces').click()
  await expect(section(page, 'Well known').getByRole('button')).toHaveCount(3)
  const shop = rowWith(section(page, 'Yours'), 'shop')

  publish('anvil', 'hammer')
  await button(page, 'Refresh shop').click()
  await expect(shop).toContainText('2 plugins · fetched just now')
  rmSync(repository, { recursive: true })
  await button(page, 'Refresh shop').click()
  await expect(shop).toContainText(/2 plugins.*The last good copy is in use/s)
  await expectAccessible(page)

  await page.getByLabel('Add a marketplace').fill(machine.folder('nothing'))
  await page.getByLabel('Add a marketplace').press('Enter')
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('marketplace.json')
  await button(page, 'Remove shop').click()
  await expect(shop).toBeHidden()
  await page.keyboard.press('Escape')
  await expect(page.getByRole('dialog')).toBeHidden()
})

test('a search brings a scrolled list back to its best match', async ({ machine, launch }) => {
  const source = { source: 'url', url: `file://${machine.dir}` }
  const many = Array.from({ length: 60 }, (_, index) => ({ name: `kit-${100 + index}`, source }))
  await machine.json('plugins', 'marketplace', 'add', machine.folder('shop', catalogue('shop', many)))
  const { page } = await launch()
  await goTo(page, 'Discover')
  await page.getByRole('searchbox').fill('kit-')
  await button(page, 'kit-100').hover()
  await page.mouse.wheel(0, 3000)
  await expect(button(page, 'kit-100')).not.toBeInViewport()
  await page.getByRole('searchbox').fill('kit-1')
  await expect(button(page, 'kit-100')).toBeInViewport()
})

test('a well-known marketplace is added with one click', async ({ machine, launch }) => {
  commit(machine.folder('mirror/cursor/plugins.git'), {
    ...catalogue('cursor-plugins', [{ name: 'kit', source: './kit' }]),
    ...below('kit', pluginFiles('kit')),
  })
  // The user's own git settings lead to a folder in place of GitHub.
  machine.folder('home', {
    '.gitconfig': `[url "file://${machine.dir}/mirror/"]\ninsteadOf = https://github.com/\n`,
  })
  const { page } = await launch()
  await goTo(page, 'Discover')
  await button(page, 'Marketplaces').click()
  await button(page, 'Add Cursor plugins').click()
  await expect(section(page, 'Yours')).toContainText('cursor-plugins')
  await button(page, 'Done').click()
  await expect(entries(page).filter({ hasText: 'cursor-plugins' })).toContainText('kit')
})
