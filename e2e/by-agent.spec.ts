import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { writeFiles } from '../test/support/environment'
import { below, catalogue, configOf, install, pluginFiles } from '../test/support/plugins'
import { layReleasedState } from '../test/support/released'
import { expectAccessible } from './support/axe'
import { expect, goTo, test } from './support/fixtures'
import {
  button,
  confirm,
  details,
  listed,
  openTab,
  rowWith,
  runFromPalette,
  section,
  toggle,
} from './support/steps'

const KIT = pluginFiles('kit', {
  files: {
    'agents/critic.md': '---\nname: critic\ndescription: Judges\n---\nJudge it.',
    'hooks/hooks.json': {
      hooks: { SessionStart: [{ hooks: [{ type: 'command', command: 'echo hello' }] }] },
    },
  },
})

async function connect(machine, ...agents) {
  for (const agent of agents) await machine.json('agents', 'connect', agent)
}

test('Discover, the review and the page say what each agent lacks, and one action mends it', async ({
  machine,
  launch,
}) => {
  await connect(machine, 'claude-code', 'gemini', 'claude-desktop')
  const shop = machine.folder('shop', {
    ...catalogue('shop', [{ name: 'kit', source: './kit' }]),
    ...below('kit', KIT),
  })
  await machine.json('plugins', 'marketplace', 'add', shop)
  const { page } = await launch()
  await goTo(page, 'Discover')
  await page.getByRole('searchbox').fill('kit@shop')
  await expect(rowWith(section(page, 'In your agents'), 'Claude Desktop')).toContainText('takes only skills')

  await button(details(page), 'Install').click()
  const reviewed = rowWith(section(page.getByRole('dialog'), 'In your agents'), 'Claude Code')
  await expect(reviewed).toContainText(/Gemini CLI.*1 skill, 1 subagent.*automation.*Partly/)
  await expectAccessible(page)
  await toggle(page, 'Automation of kit').click()
  await expect(reviewed).toContainText(/1 hook file.*Works/)
  await toggle(page, 'Automation of kit').click()
  await confirm(page)

  await goTo(page, 'Plugins')
  await expect(section(page, 'Subagents')).toContainText(/critic in Claude Code and Gemini CLI.*Works/)
  await expect(section(page, 'Detected, not run')).toContainText('1 hook file')
  await button(page, 'Automation…').click()
  await expect(page.getByRole('dialog')).toContainText('echo hello')
  await confirm(page, 'Switch on')
  await expect(section(page, 'Detected, not run')).toBeHidden()
  await expect(listed(page)).toHaveText([/1 hook file: Works/])
  await expectAccessible(page)
})

test('Diagnostics shows plugins by agents, and a cell gives the cause', async ({ machine, launch }) => {
  await install(machine, machine.folder('kit', KIT), '--automation')
  await connect(machine, 'claude-code', 'codex', 'claude-desktop')
  const { page } = await launch()
  await expect(section(page, 'In your agents').getByText('once you approve it in /hooks')).toBeVisible()
  await goTo(page, 'Diagnostics')
  await expect(button(page, 'kit, Claude Code: 3 of 3 parts')).toBeVisible()
  await expectAccessible(page)
  await button(page, 'kit, Claude Desktop: 1 of 3 parts').click()
  await expect(page.getByRole('dialog')).toContainText('Claude Desktop takes only skills')
})

test('the connect preview names what is then written, and Disconnect all takes it back', async ({
  machine,
  launch,
}) => {
  await install(machine, machine.folder('kit', KIT))
  writeFiles(machine.userHome, { '.codex/config.toml': '# Mine\n', '.cursor/mcp.json': '{}' })
  const { changes } = await machine.json('agents', 'connect', 'codex', '--dry-run')
  const { page } = await launch()
  await runFromPalette(page, 'connect cursor')
  await expect(page.getByRole('dialog')).toContainText('built from its docs')
  await confirm(page, 'Connect')

  await runFromPalette(page, 'connect codex')
  expect(changes.length).toBeGreaterThan(1)
  for (const text of changes.flatMap(({ path, keys = [] }) => [path, ...keys]))
    await expect(page.getByRole('dialog')).toContainText(text)
  await expectAccessible(page)
  await confirm(page, 'Connect')
  expect(changes.filter(({ path }) => !existsSync(path))).toEqual([])

  await button(page, 'Disconnect all').click()
  await button(page, 'Disconnect all…').click()
  await expect(page.getByRole('dialog')).toContainText('Codex and Cursor')
  await confirm(page, 'Disconnect all')
  await expect(details(page)).toContainText('No agent is connected')
  expect(readFileSync(join(machine.userHome, '.codex/config.toml'), 'utf8')).toBe('# Mine\n')
  expect(changes.filter(({ action, path }) => action === 'create-folder' && existsSync(path))).toEqual([])
})

test('an agent that 0.1.0 connected is a problem until it is connected again', async ({
  machine,
  launch,
}) => {
  await layReleasedState(machine)
  const { page } = await launch()
  await goTo(page, 'Diagnostics')
  await openTab(page, 'Problems')
  await button(rowWith(page, 'Codex gets skills and servers'), 'Show agent').click()
  await button(page, 'Connect again…').click()
  await confirm(page, 'Connect')
  await expect(button(page, 'Connect again…')).toBeHidden()
})

test('the context picture shows the budget and what is on demand, and a pin lists a plugin', async ({
  machine,
  launch,
}) => {
  const wordy = (name) => {
    const skills = Array.from({ length: 12 }, (_, index) => [
      `skills/s${index}/SKILL.md`,
      `---\nname: s${index}\ndescription: ${'Does one thing well. '.repeat(14)}\n---\nGo.`,
    ])
    return machine.folder(name, pluginFiles(name, { files: Object.fromEntries(skills) }))
  }
  await install(machine, wordy('alder'), wordy('birch'))
  await connect(machine, 'claude-code')
  const { page } = await launch()
  await goTo(page, 'Tools')
  await expect(details(page)).toContainText('of 6,000 tokens')
  await expect(section(page, 'On demand')).toBeHidden()

  const budget = page.getByLabel('Budget in tokens')
  await budget.fill('0')
  await budget.press('Enter')
  await expect(page.getByRole('alert')).toContainText('at least')
  expect(configOf(machine).agents?.entries['claude-code']?.contextBudget).toBeUndefined()
  await budget.fill('1800')
  await budget.press('Enter')
  await expect(section(page, 'On demand')).toContainText('birch')
  await expectAccessible(page)
  await button(page, 'Pin birch').click()
  await expect(section(page, 'On demand')).toContainText('alder')
})
