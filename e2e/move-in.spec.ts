import { join } from 'node:path'
import { readJson } from '../test/agents/support'
import { kitFiles } from '../test/delivery/fixture'
import { stub } from '../test/gateway/servers'
import { writeFiles } from '../test/support/environment'
import { expectAccessible } from './support/axe'
import { expect, goTo, test } from './support/fixtures'
import { button, notifications, toggle } from './support/steps'

test("an import says what will differ, and one step switches off the agent's own copies", async ({
  launch,
  machine,
}) => {
  const installPath = writeFiles(join(machine.userHome, '.claude/plugins/cache/lab/kit/1'), kitFiles())
  writeFiles(machine.userHome, {
    '.claude.json': {
      mcpServers: {
        db: stub({ tools: ['drop', 'write'] }),
        keyed: { ...stub(), env: { KEY: '${UNSET_KEY}' } },
      },
    },
    '.claude/plugins/installed_plugins.json': { plugins: { 'kit@lab': [{ scope: 'user', installPath }] } },
    '.claude/settings.json': {
      enabledPlugins: { 'kit@lab': true },
      permissions: { deny: ['mcp__db__drop'], ask: ['mcp__db__write'] },
    },
  })
  const { page } = await launch()
  const dialog = page.getByRole('dialog')
  await goTo(page, 'Agents')
  await button(page, 'Import…').click()
  await expect(dialog).toContainText('The ask rule "mcp__db__write"')
  await expect(dialog).toContainText('Its hooks and standing rules')
  await button(dialog, 'Cancel').click()

  await machine.json('agents', 'import', 'claude-code', '--yes')
  await machine.json('agents', 'connect', 'claude-code')
  await button(page, 'Switch over…').click()
  await expect(toggle(dialog, 'kit@lab')).not.toBeChecked()
  await expect(toggle(dialog, 'keyed')).not.toBeChecked()
  await toggle(dialog, 'Automation of kit@lab').click()
  await expect(toggle(dialog, 'kit@lab')).toBeChecked()
  await expect(dialog).toContainText('enabledPlugins.kit@lab')
  await expectAccessible(page)
  await button(dialog, 'Switch over').click()
  await expect(notifications(page)).toContainText('now uses Plugboard’s copies')
  expect(readJson(machine.userHome, '.claude/settings.json').enabledPlugins).toEqual({
    'kit@lab': false,
    'kit@plugboard': true,
  })
  expect(Object.keys(readJson(machine.userHome, '.claude.json').mcpServers)).toEqual(['keyed', 'plugboard'])
})

test('a file that does not parse is named, and not taken for an empty one', async ({ launch, machine }) => {
  writeFiles(machine.userHome, { '.claude.json': '{"mcpServers": ' })
  const { page } = await launch()
  await goTo(page, 'Agents')
  await button(page, 'Import…').click()
  await expect(page.getByRole('dialog')).toContainText('.claude.json is not valid JSON')
  await expect(page.getByRole('dialog')).not.toContainText('Nothing to import')
})
