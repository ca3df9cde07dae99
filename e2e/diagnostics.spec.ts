import { rmSync } from 'node:fs'
import { kitFiles } from '../test/delivery/fixture'
import { configure, journalOf, stub } from '../test/gateway/servers'
import { writeFiles } from '../test/support/environment'
import { connectGateway } from '../test/support/gateway'
import { expectAccessible } from './support/axe'
import { expect, goTo, test } from './support/fixtures'
import { button, clipboardOf, details, notifications, openTab } from './support/steps'

async function openDiagnostics(launch, tab) {
  const launched = await launch()
  await goTo(launched.page, 'Diagnostics')
  await openTab(launched.page, tab)
  return launched
}

function installKit(machine, mcpServers) {
  const files = { '.claude-plugin/plugin.json': { name: 'kit' }, '.mcp.json': { mcpServers } }
  return machine.json('plugins', 'install', machine.folder('kit', files))
}

test('every tab says what it will show while there is nothing', async ({ launch }) => {
  const { page } = await openDiagnostics(launch, 'Overview')
  const titles = {
    Overview: 'No plugin is on',
    Problems: 'are in order',
    Gateways: 'No gateway is running',
    Timeline: 'Nothing has run yet',
    Logs: 'Nothing logged yet',
  }
  for (const [tab, title] of Object.entries(titles)) {
    await openTab(page, tab)
    await expect(page.getByText(title)).toBeVisible()
    await expectAccessible(page)
  }
})

test('a cell of the matrix leads to its cause and fix, by keyboard', async ({ launch, machine }) => {
  await machine.json('plugins', 'install', 'change-review@starter')
  await installKit(machine, { held: stub() })
  const { page } = await openDiagnostics(launch, 'Overview')
  const rows = page.getByRole('list', { name: 'Plugins by kind of component' }).getByRole('listitem')
  await expect(rows).toHaveText([/^kit/, /^Change review/i])
  await expectAccessible(page)

  await button(page, 'kit').focus()
  await page.keyboard.press('Tab')
  await expect(button(page, 'kit, 1 MCP server: Needs setup')).toBeFocused()
  await page.keyboard.press('Enter')
  await expect(page.getByRole('dialog')).toContainText(/approv/i)
  await expectAccessible(page)
  await button(page, 'Review').press('Enter')
  await button(page, 'Approve').press('Enter')
  await expect(notifications(page)).toContainText('Approved')
  await goTo(page, 'Diagnostics')
  await expect(button(page, 'kit, 1 MCP server: Works')).toBeVisible()
})

test('the matrix says where an agent has its own copy', async ({ launch, machine }) => {
  const installPath = machine.folder('kit', kitFiles())
  writeFiles(machine.userHome, {
    '.claude/plugins/installed_plugins.json': { plugins: { 'kit@lab': [{ scope: 'user', installPath }] } },
  })
  await machine.json('agents', 'import', 'claude-code', '--yes')
  await machine.json('plugins', 'install', 'change-review@starter')
  for (const agent of ['claude-code', 'gemini']) await machine.json('agents', 'connect', agent)
  const { page } = await openDiagnostics(launch, 'Overview')
  const cell = button(page, 'kit, Claude Code: has its own copy')
  await expect(cell).toHaveText('Own copy')
  await expectAccessible(page)
  await cell.click()
  await expect(page.getByRole('dialog').getByText('Own copy', { exact: true })).toBeVisible()
})

test('a problem names its file and opens it', async ({ launch, machine }) => {
  await installKit(machine, { both: { command: 'node', url: 'https://example.com' } })
  const { page } = await openDiagnostics(launch, 'Problems')
  await expect(page.getByRole('group', { name: 'What is wrong' })).toContainText(
    /kit.*both a command and a url.*\.mcp\.json/,
  )
  await expectAccessible(page)
  await button(page, 'Open file').click()
  await expect(details(page)).toContainText('"both"')
})

test("a fault of the user's own server leads to that server", async ({ launch, machine }) => {
  configure(machine, { dead: stub({ exitWith: 'Error: no database' }) })
  await machine.run('mcp', 'probe')
  const { page } = await openDiagnostics(launch, 'Problems')
  await button(page, 'Show server').click()
  await expect(page.getByRole('group', { name: 'End of its log' })).toContainText('no database')
})

test("doctor's repair is a button", async ({ launch, machine }) => {
  const { plugins } = await machine.json('plugins', 'install', 'git-writing@starter')
  rmSync(plugins[0].root, { recursive: true })
  const { page } = await openDiagnostics(launch, 'Problems')
  const problems = page.getByRole('group', { name: 'What is wrong' })
  await problems.getByRole('listitem').getByRole('button').click()
  await expect(problems).toContainText('are in order')
  expect(await machine.json('doctor')).toMatchObject({ healthy: true })
})

test('several repairs are made at once', async ({ launch, machine }) => {
  const { plugins } = await machine.json('plugins', 'install', 'git-writing@starter', 'change-review@starter')
  for (const { root } of plugins) rmSync(root, { recursive: true })
  const { page } = await openDiagnostics(launch, 'Problems')
  await button(page, 'Repair all').click()
  await expect(notifications(page)).toContainText('Made 2 repairs')
  expect(await machine.json('doctor')).toMatchObject({ healthy: true })
})

test('a config that does not parse is explained on each screen', async ({ launch, machine }) => {
  writeFiles(machine.home.dir, { 'config.json': '{ "tools": ' })
  const { page } = await openDiagnostics(launch, 'Problems')
  await expect(page.getByRole('group', { name: 'What is wrong' })).toContainText('line 1')
  await expectAccessible(page)
  for (const screen of ['Tools', 'Agents']) {
    await goTo(page, screen)
    await expect(page.getByRole('alert')).toContainText('line 1')
  }
})

test("a gateway's servers, calls and crashes show live, and can be stopped", async ({ launch, machine }) => {
  const journal = journalOf(machine)
  configure(machine, { shop: stub({ tools: ['pid', 'crash'], journal: journal.file }) })
  const { page } = await openDiagnostics(launch, 'Gateways')
  const agent = await connectGateway(machine, { agent: 'codex' })
  try {
    const first = await agent.text('shop__pid')
    await expect(page.getByRole('tabpanel')).toContainText(
      new RegExp(`Codex.*shop process ${first}.*Running`),
    )
    await expectAccessible(page)
    await button(page, 'Restart shop').click()
    await expect(page.getByRole('tabpanel')).not.toContainText(`process ${first} `)
    await expect(page.getByRole('tabpanel')).toContainText('Running')
    await button(page, 'Stop shop').click()
    await expect.poll(journal.living).toEqual([])
    const second = await agent.text('shop__pid')
    await button(page, 'Restart all').click()
    await expect.poll(journal.living).not.toContain(Number(second))
    expect(await agent.text('shop__pid')).not.toBe(second)

    await openTab(page, 'Timeline')
    await agent.call('shop__crash')
    const events = page.getByRole('list', { name: 'Events' })
    await expect(events).toContainText('Crashed')
    await expect(events).toContainText(/Answered\s*shop__pid\s*Codex.*ms/)
    await expect(button(page, /^shop 4 calls · median/)).toBeVisible()
    await expectAccessible(page)
  } finally {
    await agent.close()
  }
})

test('logs are searched, and they and the report hide a secret', async ({ launch, machine }) => {
  const env = { KEY: 'planted-secret' }
  const failing = (text) => ({
    command: process.execPath,
    args: ['-e', `console.error('${text}', process.env.KEY)`],
    env,
  })
  configure(machine, { first: failing('bad key'), second: failing('no disk') })
  await machine.run('mcp', 'probe')
  const { app, page } = await openDiagnostics(launch, 'Logs')
  await expect(page.getByRole('log')).toContainText('first bad key ***')
  await page.getByRole('searchbox').fill('DISK')
  await expect(page.getByRole('log')).not.toContainText('bad key')
  await expect(page.getByRole('log')).toContainText('no disk ***')
  await expectAccessible(page)

  await button(page, 'Copy report').click()
  await expect.poll(() => clipboardOf(app)).toContain('second')
  expect(await clipboardOf(app)).not.toContain('planted-secret')
})
