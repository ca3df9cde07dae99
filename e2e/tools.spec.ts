import { configure, everything, journalOf, stub } from '../test/gateway/servers'
import { browse, issuer, protectedServer } from '../test/mcp/support/remote'
import { writeFiles } from '../test/support/environment'
import { connectGateway } from '../test/support/gateway'
import { configOf } from '../test/support/plugins'
import { expectAccessible } from './support/axe'
import { expect, goTo, test } from './support/fixtures'
import { answerFileDialogs, button, chooseFromMenu, details, toggle, watchBrowser } from './support/steps'

async function openTools(launch) {
  const launched = await launch()
  await goTo(launched.page, 'Tools')
  return launched
}

test('a server added by form lists its tools, and the playground calls them', async ({ launch, machine }) => {
  const { page } = await openTools(launch)
  await expect(page.getByText('No tools yet')).toBeVisible()
  await expectAccessible(page)

  await button(page, 'Add server').click()
  await page.keyboard.type('demo')
  await page.getByLabel('Command').fill(`"${everything.command}" '${everything.args[0]}' stdio`)
  await page.getByLabel('Environment').fill('PRIVATE=planted-secret')
  await expectAccessible(page)
  await page.getByLabel('Command').press('Enter')
  await expect(details(page)).toContainText('Works')
  await expect(details(page)).toContainText('PRIVATE: ***')
  expect(configOf(machine).mcp.servers.demo).toEqual({ ...everything, env: { PRIVATE: 'planted-secret' } })
  await expectAccessible(page)

  await page.getByRole('searchbox').fill('get-sum')
  await page.getByLabel('a', { exact: true }).fill('40')
  await page.getByLabel('b', { exact: true }).fill('2.5')
  await page.keyboard.press('Enter')
  await expect(page.getByRole('group', { name: 'Result' })).toContainText('42.5')
  await expectAccessible(page)

  await button(page, 'JSON').click()
  await expect(page.getByRole('textbox', { name: 'Arguments' })).toHaveValue(/"a": 40,\s+"b": 2.5/)
  await page.getByRole('textbox', { name: 'Arguments' }).fill('{"a": ')
  await button(page, 'Call').click()
  await expect(page.getByRole('alert')).toContainText('not valid JSON')

  await page.getByRole('searchbox').fill('tiny-image')
  await expect(details(page)).toContainText('demo__get-tiny-image')
  await button(page, 'Call').click()
  await expect
    .poll(() => page.getByAltText(/returned/).evaluate((image) => image.naturalWidth))
    .toBeGreaterThan(0)
})

test('pasted JSON is checked whole, and replaces a namesake only on request', async ({ launch, machine }) => {
  configure(machine, { one: stub({ tools: ['old'] }) })
  const { page } = await openTools(launch)
  const paste = async (mcpServers) => {
    await page.getByRole('textbox', { name: 'JSON' }).fill(JSON.stringify({ mcpServers }))
    await button(page.getByRole('dialog'), 'Add server').click()
  }
  await button(page, 'Add server').click()
  await button(page, 'Paste JSON').click()
  await paste({ two: stub(), bad: { url: 'ftp://host' } })
  await expect(page.getByRole('alert')).toContainText('"bad"')
  await paste({ one: stub({ tools: ['new'] }), two: stub() })
  await expect(page.getByRole('alert')).toContainText('already')
  expect(configOf(machine).mcp.servers).toEqual({ one: stub({ tools: ['old'] }) })

  await button(page, 'Replace it').click()
  await expect(toggle(page, 'one__new')).toBeChecked()
  await toggle(page, 'MCP server one').click()
  await expect(toggle(page, 'one__new')).toBeHidden()
  await chooseFromMenu(page, 'Actions for one', 'Remove…')
  await button(page.getByRole('dialog'), 'Remove').click()
  await expect.poll(() => Object.keys(configOf(machine).mcp.servers)).toEqual(['two'])
})

test('a pasted server asks for its inputs, and a disabled one can be switched on', async ({ launch }) => {
  const { page } = await openTools(launch)
  const servers = {
    asks: { ...stub({ tools: ['one'] }), env: { KEY: '${input:api-key}' } },
    off: { ...stub({ tools: ['two'] }), disabled: true },
  }
  await button(page, 'Add server').click()
  await button(page, 'Paste JSON').click()
  await page.getByLabel('JSON').fill(JSON.stringify({ servers }))
  await button(page.getByRole('dialog'), 'Add server').click()
  await page.getByLabel('api-key (required)').fill('opensesame')
  await button(page, 'Save').click()
  await expect(page.getByText('It needs a value for api-key.')).toBeHidden()
  await expect(page.getByText('Options saved.')).toBeVisible()
  await button(page, 'off').click()
  await toggle(page, 'MCP server off').click()
  await expect(toggle(page, 'MCP server off')).toBeChecked()
})

test('a server is edited in place, and keeps the secrets that were left hidden', async ({
  launch,
  machine,
}) => {
  const entry = { ...stub({ tools: ['old'] }), env: { KEY: 'planted-secret' }, requestTimeoutMs: 9000 }
  configure(machine, { mine: entry })
  const { page } = await openTools(launch)
  await button(page, 'mine').click()
  await button(page, 'Edit…').click()
  await expect(page.getByLabel('Environment')).toHaveValue('KEY=***')
  await expectAccessible(page)
  const command = page.getByLabel('Command', { exact: true })
  await command.fill((await command.inputValue()).replace('"old"', '"new"'))
  await page.getByLabel('Environment').fill('RENAMED=***')
  await command.press('Enter')
  await expect(page.getByRole('alert')).toContainText('Type the hidden part again')
  await page.getByLabel('Environment').fill('KEY=***\nMODE=fast')
  await button(page, 'Edit as JSON').click()
  await expect(page.getByRole('textbox', { name: 'JSON' })).toHaveValue(/"MODE": "fast".*9000/s)
  await button(page, 'Save').click()
  await expect(toggle(page, 'mine__new')).toBeChecked()
  expect(configOf(machine).mcp.servers.mine).toEqual({
    ...entry,
    ...stub({ tools: ['new'] }),
    env: { KEY: 'planted-secret', MODE: 'fast' },
  })
})

test('the playground runs a server in the workspace that is chosen', async ({ launch, machine }) => {
  configure(machine, { here: stub({ journal: '${workspaceFolder}/journal' }) })
  await machine.json('mcp', 'probe')
  const project = machine.folder('project')
  const { app, page } = await openTools(launch)
  await answerFileDialogs(app, project)
  await button(page, 'here__echo').click()
  await button(page, 'Workspace…').click()
  await expect(details(page)).toContainText(`in ${project}`)
  await button(page, 'Call').click()
  await expect.poll(journalOf({ dir: project }).lines).toContain('call echo')
})

test('a server added by URL is signed in to, called and signed out of', async ({ launch }) => {
  const server = await protectedServer(await issuer())
  const { app, page } = await openTools(launch)
  const opened = await watchBrowser(app)
  await button(page, 'Add server').click()
  await page.keyboard.type('cloud')
  await button(page, 'A URL').click()
  await page.getByLabel('URL').fill(`${server.url}?key=planted-secret`)
  await page.keyboard.press('Enter')
  await button(page, 'Sign in').click()
  await expect.poll(opened).toHaveLength(1)
  await browse((await opened())[0])
  await expect(details(page)).toContainText('signed in')
  await expect(details(page)).toContainText('/mcp?key=***')

  await button(page, 'cloud__echo').click()
  await button(page, 'Call').click()
  await expect(details(page)).toContainText('Answered')
  await button(page, 'cloud').click()
  await chooseFromMenu(page, 'Actions for cloud', 'Sign out')
  await expect(button(page, 'Sign in')).toBeVisible()
})

test('a server asks for its secret, and keeps it out of the config', async ({ launch, machine }) => {
  configure(machine, { vault: { ...stub(), env: { KEY: '${VAULT_KEY}' } } })
  const { page } = await openTools(launch)
  await button(page, 'vault').click()
  await expect(details(page)).toContainText('Needs setup')
  await page.getByLabel(/^VAULT_KEY/).fill('planted-secret')
  await page.keyboard.press('Enter')
  await expect(toggle(page, 'vault__echo')).toBeVisible()
  expect(JSON.stringify(configOf(machine))).not.toContain('planted-secret')
  await goTo(page, 'Settings')
  await expect(page.getByText(/1 secret in .*secrets\.json/)).toBeVisible()
})

test('a switch takes a tool from a running agent, by keyboard, and a wider rule is named', async ({
  launch,
  machine,
}) => {
  configure(machine, { shop: stub({ tools: ['buy', 'drop_all', 'sell'] }) }, { tools: { deny: ['*drop*'] } })
  const agent = await connectGateway(machine)
  try {
    expect(await agent.toolNames()).toEqual(['shop__buy', 'shop__sell'])
    const { page } = await openTools(launch)
    await button(page, 'shop').focus()
    await page.keyboard.press('Enter')
    await page.keyboard.press('ArrowDown')
    await expect(button(page, 'shop__buy')).toBeFocused()
    await page.keyboard.press('Tab')
    await page.keyboard.press('Space')
    await expect.poll(agent.toolNames).toEqual(['shop__sell'])
    await expect(button(page, 'Call')).toBeDisabled()

    await page.keyboard.press('ArrowDown')
    await expect(toggle(page, 'shop__drop_all')).toBeDisabled()
    await expect(details(page)).toContainText('*drop*')
    await expectAccessible(page)
    await button(page, 'Show the rule').click()
    await button(page, 'Remove *drop*').click()
    await expect.poll(agent.toolNames).toEqual(['shop__drop_all', 'shop__sell'])
  } finally {
    await agent.close()
  }
})

test('the picture of context follows a switch that is for one agent', async ({ launch, machine }) => {
  writeFiles(machine.userHome, { '.claude.json': {} })
  configure(machine, { shop: stub({ tools: ['buy', 'sell'] }) })
  await machine.json('plugins', 'install', 'git-writing@starter')
  await machine.json('agents', 'connect', 'claude-code', '--yes')
  const { page } = await openTools(launch)
  await button(page, 'Check now').click()
  await page.getByLabel('Whose tools').selectOption('Claude Code')
  const shares = page.getByRole('group', { name: 'Claude Code, by plugin' })
  await expect(shares).toContainText('shop 2 tools')
  await expect(shares).toContainText('git-writing@starter 2 skills')
  await expectAccessible(page)

  await toggle(page, 'shop__buy').click()
  await expect(shares).toContainText('shop 1 tool')
  await page.getByLabel('Whose tools').selectOption('All agents')
  await expect(toggle(page, 'shop__buy')).toBeChecked()
  await button(page, /^Any other agent/).click()
  await expect(page.getByRole('group', { name: 'Any other agent, by plugin' })).toContainText('shop 2 tools')
})

test('thousands of tools are searched with few of them drawn', async ({ launch, machine }) => {
  const tools = Array.from({ length: 1000 }, (_, index) => `tool${index}`)
  configure(machine, Object.fromEntries([...'abcde'].map((name) => [name, stub({ tools })])))
  await machine.json('mcp', 'probe')
  const { page } = await openTools(launch)
  await expect(button(page, 'All 5000')).toBeVisible()
  expect(await page.getByRole('switch').count()).toBeLessThan(40)
  await page.getByRole('searchbox').fill('e__tool999')
  await toggle(page, 'e__tool999').click()
  await expect(button(page, 'Off 1')).toBeVisible()
})

test('a call can be cancelled, and its server ends when the screen is left', async ({ launch, machine }) => {
  const journal = journalOf(machine)
  configure(machine, { slow: stub({ tools: ['wait'], journal: journal.file }) })
  await machine.json('mcp', 'probe')
  const { page } = await openTools(launch)
  await button(page, 'slow__wait').click()
  await button(page, 'JSON').click()
  await page
    .getByRole('textbox', { name: 'Arguments' })
    .fill(JSON.stringify({ until: `${journal.file}.never` }))
  await button(page, 'Call').click()
  await expect.poll(journal.lines).toContain('waiting')
  await button(page, 'Cancel').click()
  await expect(button(page, 'Call')).toBeEnabled()
  expect(journal.living()).toHaveLength(1)
  await goTo(page, 'Plugins')
  await expect.poll(journal.living).toEqual([])
})

test('skills of all plugins are searched and switched in one place', async ({ launch, machine }) => {
  await machine.json('plugins', 'install', 'git-writing@starter', 'change-review@starter')
  const { page } = await openTools(launch)
  await button(page, 'Skills and commands').click()
  await page.getByLabel('Search skills and commands').fill('release')
  await expect(details(page).getByRole('switch')).toHaveCount(1)
  await expectAccessible(page)
  await toggle(page, 'skill release-notes').click()
  await expect
    .poll(() => configOf(machine).plugins.entries['git-writing@starter'].disabled)
    .toEqual(['skill:release-notes'])
})

test('a server of the user’s own shows for whom it runs, and can be restarted', async ({
  launch,
  machine,
}) => {
  configure(machine, { mine: stub({ tools: ['count'] }) })
  const agent = await connectGateway(machine, { agent: 'codex' })
  try {
    await agent.text('mine__count')
    const { page } = await openTools(launch)
    await page.getByText('mine', { exact: true }).first().click()
    await expect(details(page)).toContainText('running for codex')
    await chooseFromMenu(page, 'Actions for mine', 'Restart')
    await expect.poll(async () => (await agent.call('mine__count')).content[0].text).toBe('1')
  } finally {
    await agent.close()
  }
})
