import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { writeFiles } from '../test/support/environment'
import { createMachine } from '../test/support/machine'
import { configOf, installedIds } from '../test/support/plugins'
import { expectAccessible } from './support/axe'
import { expect, goTo, test } from './support/fixtures'
import { answerFileDialogs, button, clipboardOf, details, notifications, toggle } from './support/steps'

async function openAgents(launch) {
  const launched = await launch()
  await goTo(launched.page, 'Agents')
  return launched
}

test('a switch shows the exact edit, makes it on a yes, and undoes it, by keyboard', async ({
  launch,
  machine,
}) => {
  const before = '# Mine\nmodel = "small"\n'
  const file = join(writeFiles(machine.userHome, { '.codex/config.toml': before }), '.codex/config.toml')
  const { page } = await openAgents(launch)
  await expectAccessible(page)

  await toggle(page, 'Codex').press('Space')
  const shown = await page.getByRole('figure').locator('pre').textContent()
  await page.keyboard.press('Escape')
  await expect(toggle(page, 'Codex')).not.toBeChecked()
  await expect(toggle(page, 'Codex')).toBeFocused()
  expect(readFileSync(file, 'utf8')).toBe(before)

  await page.keyboard.press('Space')
  await expect(page.getByRole('figure')).toBeVisible()
  await button(page.getByRole('dialog'), 'Connect').press('Enter')
  await expect(toggle(page, 'Codex')).toBeChecked()
  expect(readFileSync(file, 'utf8').slice(before.length).trim()).toBe(shown.trim())

  await toggle(page, 'Codex').press('Space')
  await expect(notifications(page)).toContainText('disconnected')
  expect(readFileSync(file, 'utf8')).toBe(before)
})

test('a file that does not parse is named and left alone', async ({ launch, machine }) => {
  writeFiles(machine.userHome, { '.cursor/mcp.json': '{ "mcpServers": ' })
  const { page } = await openAgents(launch)
  await expect(page.getByRole('alert')).toContainText('mcp.json')
  await expectAccessible(page)
  await toggle(page, 'Cursor').click()
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('line 1')
  await expect(button(page.getByRole('dialog'), 'Connect')).toBeDisabled()
})

test("someone else's entry of the same name is replaced only on request", async ({ launch, machine }) => {
  const file = join(machine.userHome, '.cursor/mcp.json')
  writeFiles(machine.userHome, { '.cursor/mcp.json': { mcpServers: { plugboard: { command: 'theirs' } } } })
  const { page } = await openAgents(launch)
  await toggle(page, 'Cursor').click()
  await expect(page.getByRole('dialog')).toContainText('Replaces the entry')
  expect(readFileSync(file, 'utf8')).toContain('theirs')
  await button(page, 'Replace and connect').click()
  await expect(page.getByRole('dialog')).toBeHidden()
  expect(readFileSync(file, 'utf8')).not.toContain('theirs')
})

test('an agent has its own policy, name cap and withheld plugins', async ({ launch, machine }) => {
  writeFiles(machine.userHome, { '.cursor/mcp.json': {} })
  await machine.json('plugins', 'install', 'git-writing@starter')
  const { page } = await openAgents(launch)
  await page.getByLabel('Tool mode').selectOption('search')
  await page.getByLabel('Longest tool name').selectOption('40')
  await page.getByLabel('Add a deny rule').fill('shop__*, mail__send')
  await page.keyboard.press('Enter')
  await page.getByLabel('Plugin to withhold').selectOption('git-writing@starter')
  await button(page, 'Withhold').click()
  await expect
    .poll(() => configOf(machine).agents?.entries.cursor)
    .toEqual({
      tools: { mode: 'search', deny: ['shop__*', 'mail__send'] },
      maxToolNameLength: 40,
      withoutPlugins: ['git-writing@starter'],
    })
  await expectAccessible(page)
  await button(page, /^Serve again/).click()
  await expect.poll(() => configOf(machine).agents.entries.cursor.withoutPlugins ?? []).toEqual([])
})

test('a skills folder names its readers and gets links, and other clients get a snippet', async ({
  launch,
  machine,
}) => {
  await machine.json('plugins', 'install', 'git-writing@starter')
  const folder = join(machine.userHome, '.agents/skills')
  const { app, page } = await openAgents(launch)
  await button(page, 'Skills folders').click()
  await expect(details(page)).toContainText(/Read by.*Codex/)
  await toggle(page, folder).click()
  await expect(details(page)).toContainText('2 skills')
  expect(readdirSync(folder)).toEqual(['commit-message', 'release-notes'])
  await expectAccessible(page)

  await button(page, 'Other clients').click()
  await page.getByLabel('Client name').fill('zed')
  await expect(details(page).locator('pre')).toContainText('"zed"')
  await expectAccessible(page)
  await button(page, 'Copy').click()
  await expect.poll(() => clipboardOf(app)).toContain('"zed"')
})

test("an agent's plugin is imported through the review", async ({ launch, machine }) => {
  const files = { '.claude-plugin/plugin.json': { name: 'kit' }, 'commands/ship.md': 'Ship it.' }
  const installPath = writeFiles(join(machine.userHome, '.claude/plugins/cache/lab/kit/1'), files)
  writeFiles(machine.userHome, {
    '.claude/plugins/installed_plugins.json': {
      version: 2,
      plugins: { 'kit@lab': [{ scope: 'user', installPath }] },
    },
    '.claude/settings.json': { enabledPlugins: { 'kit@lab': true } },
  })
  const { page } = await openAgents(launch)
  await button(page, 'Import…').click()
  await button(page, 'Review and import…').click()
  await button(page.getByRole('dialog'), 'Install').click()
  await expect(details(page)).toContainText('/ship')
  await expect(notifications(page)).toContainText('Claude Code already had')
  await machine.json('agents', 'connect', 'claude-code')
  await expect(details(page)).toContainText('Installed in the agent itself')
  await goTo(page, 'Agents')
  await expect(page.getByRole('group', { name: 'Withheld from it' })).toContainText(
    'kit@lab it has its own copy',
  )

  await machine.json('config', 'set', 'agents.entries.claude-code.withoutPlugins', '[]')
  await expect(details(page)).toContainText('gets kit@lab twice')
  await expectAccessible(page)
  await button(page, 'Serve once').click()
  await expect(details(page)).not.toContainText('twice')
})

test('a team file that is exported here is synced on another machine', async ({ launch, machine }) => {
  await machine.json('plugins', 'install', 'git-writing@starter')
  const file = join(machine.workspace, 'team.json')
  const { app, page } = await openAgents(launch)
  await answerFileDialogs(app, file)
  await button(page, 'Team').click()
  await button(page, 'Export…').click()
  await expect(details(page)).toContainText('Wrote 1 plugin')
  await expectAccessible(page)

  const colleague = createMachine()
  try {
    await colleague.json('sync', file, '--yes')
    await colleague.json('plugins', 'install', 'change-review@starter')
    await colleague.json('config', 'set', 'tools.deny', '["mail__*"]')
    await colleague.json('export', file)
  } finally {
    colleague.remove()
  }

  await button(page, 'Sync…').click()
  await expect(page.getByRole('dialog')).toContainText('tools.deny')
  await expectAccessible(page)
  await button(page, 'Review and sync…').click()
  await expect(page.getByRole('dialog')).toContainText('What you get')
  expect(existsSync(join(machine.home.dir, 'plugins/change-review@starter'))).toBe(false)
  await button(page.getByRole('dialog'), 'Sync').click()
  await expect(notifications(page)).toContainText('This machine matches')
  expect(await machine.json('sync', file, '--check')).toMatchObject({ inSync: true })
})

test('a sync uninstalls what the file does not list only when asked to', async ({ launch, machine }) => {
  const file = join(machine.workspace, 'team.json')
  await machine.json('plugins', 'install', 'git-writing@starter')
  await machine.json('export', file)
  await machine.json('plugins', 'install', 'change-review@starter')
  const { app, page } = await openAgents(launch)
  await answerFileDialogs(app, file)
  await button(page, 'Team').click()
  await button(page, 'Sync…').click()
  await expect(page.getByRole('dialog')).toContainText('change-review@starter')
  await expect(button(page, 'Sync')).toBeDisabled()
  await page.getByLabel(/^Also uninstall/).press('Space')
  await expect(page.getByRole('group', { name: 'What changes' })).toContainText('change-review@starter')
  await button(page, 'Sync').click()
  await expect(notifications(page)).toContainText('This machine matches')
  expect(await installedIds(machine)).toEqual(['git-writing@starter'])
})
