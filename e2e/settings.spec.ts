import { configure, stub } from '../test/gateway/servers'
import { listen } from '../test/mcp/support/remote'
import { writeFiles } from '../test/support/environment'
import { connectGateway } from '../test/support/gateway'
import { configOf } from '../test/support/plugins'
import { expectAccessible } from './support/axe'
import { expect, goTo, test } from './support/fixtures'
import { answerFileDialogs, button, clipboardOf, notifications, openTab, toggle } from './support/steps'

async function openSettings(launch, tab = 'General') {
  const launched = await launch()
  await goTo(launched.page, 'Settings')
  await openTab(launched.page, tab)
  return launched
}

test('the theme is applied and remembered', async ({ launch }) => {
  const first = await openSettings(launch)
  await first.page.getByLabel('Theme').selectOption('dark')
  await expect(first.page.getByLabel('Theme')).toHaveValue('dark')
  await expectAccessible(first.page)
  await first.app.close()
  const { app, page } = await launch()
  await page.emulateMedia({ colorScheme: null })
  expect(await app.evaluate(({ nativeTheme }) => nativeTheme.shouldUseDarkColors)).toBe(true)
  await expect(page.locator('body')).toHaveCSS('background-color', 'rgb(21, 21, 22)')
})

test('the policy and the language server for an extension are set by clicking', async ({
  launch,
  machine,
}) => {
  const server = { command: 'node', extensionToLanguage: { '.py': 'python' } }
  configure(machine, {}, { settings: { lspServers: { first: server, second: server } } })
  const { page } = await openSettings(launch, 'Policy')
  await page.getByLabel('Profile').selectOption('full')
  await page.getByLabel('Add an allow rule').fill('bundle-lsp')
  await button(page, 'Add').click()
  await page.getByLabel('Language server for .py').selectOption('second')
  await expect
    .poll(() => configOf(machine))
    .toMatchObject({
      tools: { profile: 'full', allow: ['bundle-lsp'] },
      lsp: { extensions: { '.py': 'second' } },
    })
  await expectAccessible(page)
  await button(page, 'Remove bundle-lsp').press('Enter')
  await expect.poll(() => configOf(machine).tools).toEqual({ profile: 'full' })
})

test('each effective value shows the layer that set it', async ({ launch, machine }) => {
  configure(machine, {}, { settings: { model: 'large', tone: 'dry' } })
  writeFiles(machine.workspace, { '.plugboard/settings.json': { model: 'small' } })
  const { app, page } = await openSettings(launch, 'Workspace')
  const rows = page.getByRole('group', { name: 'Effective settings' }).getByRole('listitem')
  await expect(rows).toHaveText([/model.*large.*Your config/, /tone.*Your config/])
  await answerFileDialogs(app, machine.workspace)
  await button(page, 'Choose a folder…').click()
  await expect(rows).toHaveText([/model.*small.*Workspace/, /tone.*Your config/])
  await expectAccessible(page)
})

test("a running gateway's workspace asks for trust, which can be taken back", async ({ launch, machine }) => {
  writeFiles(machine.workspace, {
    '.plugboard/settings.json': { mcpServers: { local: { ...stub(), env: { HIDDEN: 'a\u202eb' } } } },
  })
  const { page } = await launch()
  const agent = await connectGateway(machine)
  try {
    expect(await agent.toolNames()).toEqual([])
    await button(notifications(page), 'Review').click()
    await expect(page.getByRole('dialog')).toContainText(/stub-server\.mjs.*a\\u\{202e\}b/s)
    await expectAccessible(page)
    await button(page, 'Trust').click()
    await expect.poll(agent.toolNames).toEqual(['local__echo'])
    await button(page, 'Stop trusting').click()
    await expect.poll(agent.toolNames).toEqual([])
  } finally {
    await agent.close()
  }
})

test('the HTTP gateway serves a copied token that the page never gets, also after a restart', async ({
  launch,
  machine,
}) => {
  configure(machine, { shop: stub() })
  const first = await openSettings(launch)
  const taken = await listen(() => {})
  await first.page.getByLabel('Port').fill(new URL(taken.origin).port)
  await toggle(first.page, 'Serve over HTTP').click()
  await expect(first.page.getByRole('alert')).toContainText('is in use')
  // The switch shows its new position until the attempt has ended, and a click before that turns it off.
  await expect(toggle(first.page, 'Serve over HTTP')).not.toBeChecked()
  taken.close()
  await toggle(first.page, 'Serve over HTTP').click()
  await button(first.page, 'Get a token…').click()
  await expectAccessible(first.page)
  await first.page.getByLabel('Workspace').press('Enter')
  await expect(notifications(first.page)).toContainText('clipboard')
  const token = await clipboardOf(first.app)
  const answer = await first.page.evaluate(() => window.plugboard.call('id', 'integration.copyHttpToken', {}))
  expect(JSON.stringify(answer)).toBe('{}')
  await first.app.close()

  const { app, page } = await openSettings(launch)
  const url = `${taken.origin}/mcp`
  await expect(page.getByText(url)).toBeVisible()
  const agent = await connectGateway(machine, { url, token })
  expect(await agent.toolNames()).toEqual(['shop__echo'])
  await agent.close()

  await button(page, 'Get a token…').click()
  await page.getByLabel(/^Make a new one/).check()
  await button(page, 'Copy token').click()
  await expect(notifications(page)).toContainText('clipboard')
  await expect(connectGateway(machine, { url, token })).rejects.toThrow('did not connect')
  const renewed = await connectGateway(machine, { url, token: await clipboardOf(app) })
  expect(await renewed.toolNames()).toEqual(['shop__echo'])
  await renewed.close()
  await toggle(page, 'Serve over HTTP').click()
  await expect(page.getByText(url)).toBeHidden()
  await expect(fetch(url)).rejects.toThrow()
})

test('a token is for an agent that is picked from a list, and can be revoked', async ({
  launch,
  machine,
}) => {
  const agents = { entries: { 'claude-code': { tools: { deny: ['shop__drop'] } } } }
  configure(machine, { shop: stub({ tools: ['echo', 'drop'] }) }, { agents })
  const { app, page } = await openSettings(launch)
  await page.getByLabel('Port').fill('0')
  await toggle(page, 'Serve over HTTP').click()
  await button(page, 'Get a token…').click()
  await page.getByRole('combobox', { name: 'Agent' }).selectOption({ label: 'Claude Code' })
  await button(page, 'Copy token').click()
  await expect(notifications(page)).toContainText('clipboard')
  const access = { url: await page.getByText(/^http:.*mcp$/).innerText(), token: await clipboardOf(app) }
  const agent = await connectGateway(machine, access)
  expect(await agent.toolNames()).toEqual(['shop__echo'])
  await agent.close()

  await expectAccessible(page)
  const revoke = page.getByRole('button', { name: /^Revoke .* of Claude Code$/ })
  await revoke.scrollIntoViewIfNeeded()
  await revoke.click()
  await expect(revoke).toBeHidden()
  await expect(connectGateway(machine, access)).rejects.toThrow('did not connect')
})

test('an event is sent to hook packs, and their answers are shown', async ({ launch, machine }) => {
  const pack = machine.folder('greeter', {
    '.codex-plugin/plugin.json': { name: 'greeter' },
    'hooks/hello/HOOK.md': '---\nname: hello\nmetadata: {"openclaw": {"events": ["gateway"]}}\n---\n',
    'hooks/hello/handler.js':
      'module.exports = (event) => event.messages.push(`Hello, ${event.context.who}`)',
  })
  await machine.json('plugins', 'install', pack, '--yes')
  const { page } = await openSettings(launch, 'Hook packs')
  await page.getByLabel('Context').fill('{"who": "world"}')
  await page.getByRole('textbox', { name: 'Event' }).fill('gateway:startup')
  await page.keyboard.press('Enter')
  await expect(page.getByText('Hello, world')).toBeVisible()
  await expectAccessible(page)
})

test('any config key is set and removed, and a bad value changes nothing', async ({ launch, machine }) => {
  const { page } = await openSettings(launch, 'Config')
  const set = async (key, value) => {
    await page.getByRole('textbox', { name: 'Key' }).fill(key)
    await page.getByRole('textbox', { name: 'Value' }).fill(value)
    await button(page, 'Set').click()
  }
  await set('tools.deny', '["a__b"]')
  await expect(page.locator('pre')).toContainText('a__b')
  await set('mcp.servers.copied', '{"command": "node", "env": {"KEY": "***"}}')
  await expect(page.getByRole('alert')).toContainText('Type the hidden part again')
  await set('tools.deny', '7')
  await expect(page.getByRole('alert')).toContainText('tools.deny')
  expect(configOf(machine).tools.deny).toEqual(['a__b'])
  await expectAccessible(page)
  await button(page, 'Remove the key').click()
  await expect(page.locator('pre')).not.toContainText('a__b')
})
