// The window claims only what happened, and says it as the command line does.
import { renameSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { configure, stub } from '../test/gateway/servers'
import { writeFiles } from '../test/support/environment'
import { createMachine } from '../test/support/machine'
import { below, catalogue, commit, install, pluginFiles, withServer } from '../test/support/plugins'
import { expectAccessible } from './support/axe'
import { expect, goTo, test } from './support/fixtures'
import { resize } from './support/launch'
import {
  answerFileDialogs,
  button,
  chooseFromMenu,
  clipboardOf,
  confirm,
  details,
  listed,
  notifications,
  openTab,
  review,
  rowWith,
  runFromPalette,
  section,
  toggle,
} from './support/steps'

const publish = (machine, name, version, files = {}) =>
  machine.folder(name, pluginFiles(name, { manifest: { version }, files }))

/** A team file, written on another machine after `prepare`. */
async function teamFile(machine, prepare) {
  const colleague = createMachine()
  const file = join(machine.workspace, 'team.json')
  try {
    await prepare(colleague)
    await colleague.json('export', file)
  } finally {
    colleague.remove()
  }
  return file
}

test('a sync that leaves a difference says so, in the words of the command line', async ({
  machine,
  launch,
}) => {
  const server = withServer(stub({ tools: ['ping'] }))
  const file = await teamFile(machine, (colleague) =>
    install(colleague, publish(machine, 'theirs', '1', server), '--yes'),
  )
  await install(machine, publish(machine, 'mine', '1', server), '--yes')
  await machine.json('mcp', 'probe')
  const { app, page } = await launch()
  await answerFileDialogs(app, file)
  await runFromPalette(page, 'team')
  await button(page, 'Sync…').click()
  await button(page, 'Review and sync…').click()
  await confirm(page, 'Sync')
  await expect(notifications(page)).toContainText((await machine.failure('sync', file, '--check')).message)
  await expect(notifications(page)).toContainText('theirs/main')
})

test('git and starter plugins have no update after a sync', async ({ machine, launch }) => {
  const lab = machine.folder('lab')
  const entry = { name: 'kit', source: './kit', version: '1.0.0', description: 'Fields out of order' }
  commit(lab, { ...catalogue('lab', [entry]), ...below('kit', pluginFiles('kit')) })
  const file = await teamFile(machine, async (colleague) => {
    await install(colleague, 'kit', '--marketplace', pathToFileURL(lab).href)
    await install(colleague, 'git-writing@starter')
  })
  await machine.json('sync', file, '--yes')
  const { page } = await launch()
  await runFromPalette(page, 'check for updates')
  await button(page, 'Check for updates').click()
  await expect(page.getByText('No updates')).toBeVisible()
})

test('an origin that cannot be reached is named, and its known update stays', async ({ machine, launch }) => {
  await install(machine, publish(machine, 'kit', '1.0.0'))
  const folder = publish(machine, 'kit', '2.0.0')
  await machine.json('plugins', 'update', '--all', '--check')
  renameSync(folder, `${folder}-moved`)
  const { page } = await launch()
  await expect(page.getByRole('img', { name: '1 update' })).toBeVisible()
  await button(page, 'Updates 1').click()
  await button(page, 'Check for updates').click()
  await expect(page.getByText('1 update found. 1 plugin could not be checked.')).toBeVisible()
  await expect(listed(page)).toHaveText([/kit.*Update/])
  await expectAccessible(page)
  expect((await machine.run('plugins', 'list')).stdout).toMatch(
    /1 update found\. 1 plugin could not be checked\.\n +kit +2\.0\.0/,
  )
})

test('origins are checked daily only once that is turned on', async ({ machine, launch }) => {
  await install(machine, publish(machine, 'kit', '1.0.0'))
  publish(machine, 'kit', '2.0.0')
  const { page } = await launch()
  await button(page, 'Updates').click()
  await expect(page.getByText('Not checked yet')).toBeVisible()
  expect((await machine.json('plugins', 'list')).updates.checkedAt).toBeUndefined()
  await toggle(page, 'Check daily').click()
  await expect(page.getByRole('img', { name: '1 update' })).toBeVisible()
})

test('Diagnostics, its report and doctor have one list of problems', async ({ machine, launch }) => {
  const { root } = await install(machine, publish(machine, 'kit', '1'))
  writeFiles(machine.userHome, { '.cursor/mcp.json': '{}' })
  await machine.json('agents', 'connect', 'cursor')
  const { app, page } = await launch()
  await goTo(page, 'Diagnostics')
  await expect(page.getByText('No problems')).toBeVisible()

  await goTo(page, 'Tools')
  rmSync(join(root, 'skills'), { recursive: true })
  writeFiles(machine.userHome, { '.cursor/mcp.json': '{ "mcpServers": ' })
  await runFromPalette(page, 'doctor')
  const { problems } = await machine.json('doctor')
  expect(problems).toMatchObject([{ code: 'files-altered' }, { agent: { id: 'cursor' } }])
  await expect(page.getByText('2 problems')).toBeVisible()
  await button(page, 'Copy report').click()
  await expect.poll(() => clipboardOf(app)).toMatch(/skills\/tidy\/SKILL\.md.*\n.*cursor.*mcp\.json/)
  await expectAccessible(page)
})

test('a restart, a profile and a trust are shown as they are', async ({ machine, launch }) => {
  const settings = (command) =>
    writeFiles(machine.workspace, { '.plugboard/settings.json': { mcpServers: { own: { command } } } })
  settings('one')
  await machine.json('trust', '--yes')
  await machine.json('config', 'set', 'tools.profile', '"minimal"')
  await machine.json('config', 'set', 'agents.entries.cursor.tools.profile', '"full"')
  const { app, page } = await launch()
  await runFromPalette(page, 'restart')
  await expect(notifications(page)).toContainText((await machine.run('gateway', 'restart')).stdout.trim())

  await runFromPalette(page, 'cursor')
  await expect(rowWith(details(page), 'Profile')).toContainText('No tools at all.')

  await runFromPalette(page, 'trust')
  await answerFileDialogs(app, machine.workspace)
  await button(page, 'Choose a folder…').click()
  await expect(button(page, 'Stop trusting')).toBeVisible()
  settings('two')
  await expect(button(page, 'Review…')).toBeVisible()
})

test('the review names warnings, the former command, what is removed and what is there already', async ({
  machine,
  launch,
}) => {
  const first = publish(machine, 'kit', '1.0.0', {
    ...withServer({ command: 'node', args: ['-e', 'old'] }),
    'commands/go.md': 'Go',
  })
  await install(machine, first, '--yes')
  configure(machine, { main: stub() })
  const { page } = await launch()
  const sheet = await review(page, first)
  await expect(sheet).toContainText('installed already')
  await expect(section(sheet, 'Problems')).toContainText('used in place of')
  await button(sheet, 'Cancel').click()

  rmSync(join(first, 'commands'), { recursive: true })
  publish(
    machine,
    'kit',
    '2.0.0',
    withServer({ command: 'node', args: ['-e', 'new'], env: { KEY: '${KIT_KEY}' } }),
  )
  await chooseFromMenu(page, 'More actions', 'Check for an update')
  await expect(section(sheet, 'Runs on this computer')).toContainText(/node -e new.*Before: node -e old/)
  await expect(section(sheet, 'Removed in this version')).toContainText('go command')
  await expectAccessible(page)
  await sheet.getByLabel('KIT_KEY').fill('typed')
  await page.keyboard.press('Enter')
  await expect(notifications(page)).toContainText('Updated kit')
})

test("an own server takes a plugin's name only on request, and an export says what is withheld", async ({
  machine,
  launch,
}) => {
  await install(machine, publish(machine, 'kit', '1', withServer(stub())), '--yes')
  await machine.json('config', 'set', 'agents.entries.cursor.withoutPlugins', '["kit"]')
  const { app, page } = await launch()
  await runFromPalette(page, 'add an mcp')
  await page.getByLabel('Name').fill('main')
  await page.getByLabel('Command').fill('node')
  await page.keyboard.press('Enter')
  await expect(page.getByRole('alert')).toContainText('kit has a server called "main"')
  await button(page, 'Cancel').click()
  expect((await machine.run('mcp', 'set', 'main', '{"command": "node"}')).stdout).toContain(
    'in place of kit/main',
  )

  await answerFileDialogs(app, join(machine.workspace, 'team.json'))
  await runFromPalette(page, 'team')
  await button(page, 'Export…').click()
  await expect(section(page, 'What will not travel')).toContainText('kit from cursor')
})

test('errors give no command-line advice and no validator text', async ({ launch }) => {
  const { page } = await launch()
  const sheet = await review(page, 'zzzzzz@starter')
  await expect(sheet.getByRole('alert')).toContainText('zzzzzz')
  await expect(sheet).not.toContainText('plugboard plugins')
  await button(sheet, 'Close').click()

  await goTo(page, 'Settings')
  await page.getByLabel('Port').fill('70000')
  await expect(page.getByRole('alert')).toContainText('A port is a whole number')
  await page.getByLabel('Port').fill('0')
  await toggle(page, 'Serve over HTTP').click()
  await expect(button(page, 'Copy URL')).toBeVisible()
  await openTab(page, 'Config')
  await page.getByLabel('Key').fill('tools.deny')
  await page.getByRole('textbox', { name: 'Value' }).fill('3')
  await button(page, 'Set').click()
  await expect(page.getByRole('alert')).toContainText('it must be a list')
})

test('badges that a narrow row drops are counted', async ({ machine, launch }) => {
  const files = {
    ...withServer(stub()),
    'commands/go.md': 'Go',
    'agents/critic.md': 'Judge',
    '.lsp.json': { go: { command: 'absent', extensionToLanguage: { '.go': 'go' } } },
  }
  await install(machine, publish(machine, 'kit', '1', files), '--yes')
  const launched = await launch()
  await resize(launched, 900, 600)
  await expect(listed(launched.page)).toHaveText([/\+\d$/])
})

test('a row does not count the parts and tools that are off', async ({ machine, launch }) => {
  await install(machine, publish(machine, 'kit', '1', withServer(stub({ tools: ['ping', 'pid'] }))), '--yes')
  await machine.json('mcp', 'probe')
  const { page } = await launch()
  await expect(listed(page)).toHaveText([/2 tools.*1 skill/])
  await toggle(page, 'skill tidy').click()
  await toggle(page, 'main__pid').click()
  await expect(listed(page)).toHaveText([/1 tool: Works1 off$/])
})

test('a server whose script is gone does not work', async ({ machine, launch }) => {
  const files = {
    ...withServer({ command: 'node', args: ['${CLAUDE_PLUGIN_ROOT}/server.js'] }),
    'server.js': '',
  }
  const { root } = await install(machine, publish(machine, 'kit', '1', files), '--yes')
  rmSync(join(root, 'server.js'))
  const { page } = await launch()
  await expect(section(page, 'MCP servers')).toContainText(/server\.js.*Broken/)
})
