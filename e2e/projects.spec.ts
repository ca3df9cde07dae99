import { renameSync } from 'node:fs'
import { join } from 'node:path'
import { stub } from '../test/gateway/servers'
import { writeFiles } from '../test/support/environment'
import { connectGateway } from '../test/support/gateway'
import { commit, configOf, install, pluginFiles, withServer } from '../test/support/plugins'
import { expectAccessible } from './support/axe'
import { expect, goTo, test } from './support/fixtures'
import {
  answerFileDialogs,
  button,
  confirm,
  details,
  listed,
  notifications,
  openTab,
  review,
  runFromPalette,
  section,
  toggle,
} from './support/steps'

const switcher = (page) => page.getByRole('combobox', { name: 'Project' })

async function launchIn(launch, folder) {
  const launched = await launch()
  await answerFileDialogs(launched.app, folder)
  await switcher(launched.page).selectOption('Choose a folder…')
  await expect(switcher(launched.page)).not.toHaveValue('')
  return launched
}

test('a folder where an agent ran is offered, and Plugins, Tools and Diagnostics follow it', async ({
  machine,
  launch,
}) => {
  await install(
    machine,
    machine.folder('kit', pluginFiles('kit', { files: withServer(stub({ tools: ['ping'] })) })),
    '--yes',
  )
  await machine.json('mcp', 'probe')
  await machine.json('agents', 'connect', 'claude-code')
  const { page } = await launch()
  await expect(switcher(page)).toBeVisible()
  const agent = await connectGateway(machine, { agent: 'claude-code' })
  await agent.text('main__ping').finally(() => agent.close())

  await switcher(page).selectOption('workspace')
  await toggle(page, 'kit').click()
  await expect(details(page)).toContainText('It is off in workspace, and on by default.')
  await expectAccessible(page)
  await goTo(page, 'Tools')
  await expect(page.getByText('No tools yet')).toBeVisible()
  await goTo(page, 'Diagnostics')
  await expect(page.getByText('No plugin is on')).toBeVisible()
  await openTab(page, 'Problems')
  writeFiles(machine.workspace, { '.plugboard/settings.json': '{ "tools": ' })
  await expect(section(page, 'What is wrong')).toContainText(/settings\.json is not valid JSON/)

  await switcher(page).selectOption('All projects')
  await expect(section(page, 'What is wrong')).toContainText(/settings\.json is not valid JSON/)
  await goTo(page, 'Plugins')
  await expect(toggle(page, 'kit')).toBeChecked()
  await expect(details(page)).toContainText('It is on everywhere but in workspace.')
})

test('an install and a sync are for the chosen project alone', async ({ machine, launch }) => {
  const file = join(machine.workspace, 'team.json')
  await install(machine, 'git-writing@starter')
  await machine.json('export', file)
  await machine.json('plugins', 'uninstall', 'git-writing', '--purge')
  const { app, page } = await launchIn(launch, machine.workspace)
  await expect(await review(page, machine.folder('kit', pluginFiles('kit')))).toContainText(
    'for workspace alone',
  )
  await confirm(page)

  await answerFileDialogs(app, file)
  await runFromPalette(page, 'team')
  await button(page, 'Sync…').click()
  await button(page, 'Review and sync…').click()
  await confirm(page, 'Sync')
  await expect(notifications(page)).toContainText(/The project .*workspace matches/)
  await expect(listed(page).getByRole('switch', { checked: true })).toHaveCount(2)
  await switcher(page).selectOption('All projects')
  await expect(listed(page).getByRole('switch', { checked: false })).toHaveCount(2)
})

test("an edit to a project's own file is asked about first", async ({ machine, launch }) => {
  commit(machine.workspace, { '.codex/config.toml': 'model = "small"\n' })
  await install(machine, machine.folder('kit', pluginFiles('kit')))
  await machine.json('agents', 'connect', 'codex')
  const { page } = await launchIn(launch, machine.workspace)
  await toggle(page, 'kit').click()
  await expect(page.getByRole('dialog')).toContainText(join(machine.workspace, '.codex/config.toml'))
  expect(configOf(machine).projects).toBeUndefined()
  await confirm(page, 'Edit and switch')
  await expect(toggle(page, 'kit')).not.toBeChecked()
})

test('a project that has moved takes its choices along', async ({ machine, launch }) => {
  const old = machine.folder('shop')
  await install(machine, machine.folder('kit', pluginFiles('kit')), '--project', old)
  renameSync(old, `${old}-2`)
  const { app, page } = await launch()
  await switcher(page).selectOption('shop (gone)')
  await answerFileDialogs(app, `${old}-2`)
  await confirm(page, 'Find it…')
  await expect(details(page)).toContainText('It is on in shop-2')
})

test("a server that runs a project's script waits for trust, which its button asks for", async ({
  machine,
  launch,
}) => {
  writeFiles(machine.workspace, { 'tools/server.js': '' })
  const files = withServer({ command: 'node', args: ['${CLAUDE_PROJECT_DIR}/tools/server.js'] })
  await install(machine, machine.folder('kit', pluginFiles('kit', { files })), '--yes')
  const { page } = await launchIn(launch, machine.workspace)
  await expect(section(page, 'MCP servers')).toContainText('waits until you trust the project')
  await button(page, 'Review project').click()
  await expect(page.getByRole('dialog')).toContainText('its own programs and packages')
  await button(page, 'Trust').click()
  await goTo(page, 'Plugins')
  await expect(section(page, 'MCP servers')).toContainText('Works')
})
