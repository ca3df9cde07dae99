import { expect, goTo } from './fixtures'

// What a user does in many tests.

export const button = (within, name) => within.getByRole('button', { name, exact: true })
export const toggle = (within, name) => within.getByRole('switch', { name, exact: true })
export const details = (page) => page.getByRole('region', { name: 'Details' })
export const listed = (page, list = 'Installed plugins') =>
  page.getByRole('list', { name: list }).getByRole('listitem')
export const section = (within, name) => within.getByRole('group', { name, exact: true })
export const rowWith = (within, hasText) => within.getByRole('listitem').filter({ hasText }).first()
export const openTab = (page, name) => page.getByRole('tab', { name }).click()

export async function chooseFromMenu(page, menu, item) {
  await button(page, menu).click()
  await page.getByRole('menuitem', { name: item, exact: true }).click()
}

/** Types a source into the install dialog, and returns the dialog that follows. */
export async function review(page, source) {
  await button(page, 'Install').click()
  await page.getByLabel('Source').fill(source)
  await button(page, 'Review').click()
  return page.getByRole('dialog')
}

export async function confirm(page, verb = 'Install') {
  await button(page.getByRole('dialog'), verb).click()
  await expect(page.getByRole('dialog')).toBeHidden()
}

export async function addMarketplace(page, source, name) {
  await goTo(page, 'Discover')
  await button(page, 'Marketplaces').click()
  await page.getByLabel('Add a marketplace').fill(source)
  await button(page, 'Add').click()
  await expect(section(page, 'Yours')).toContainText(name)
  await button(page, 'Done').click()
}

/** Notes the addresses that the app would open, in place of starting a browser. */
export async function watchBrowser(app) {
  await app.evaluate(({ shell }) => {
    globalThis.opened = []
    shell.openExternal = async (url) => void globalThis.opened.push(url)
  })
  return () => app.evaluate(() => globalThis.opened)
}

export const notifications = (page) => page.getByRole('region', { name: 'Notifications' })

export const clipboardOf = (app) => app.evaluate(({ clipboard }) => clipboard.readText())

/** The system's file dialogs cannot be driven, so they answer with this path. */
export function answerFileDialogs(app, path) {
  return app.evaluate(({ dialog }, filePath) => {
    dialog.showOpenDialog = async () => ({ filePaths: [filePath] })
    dialog.showSaveDialog = async () => ({ filePath })
  }, path)
}

export async function runFromPalette(page, words) {
  await button(page, /^Palette/).click()
  await page.getByRole('combobox', { name: /^Go to/ }).fill(words)
  await page.keyboard.press('Enter')
}
