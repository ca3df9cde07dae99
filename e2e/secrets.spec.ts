import { CHANNELS } from '../src/shared/contract/bridge'
import { configure, stub } from '../test/gateway/servers'
import { remoteServer } from '../test/mcp/support/remote'
import { writeFiles } from '../test/support/environment'
import { connectGateway } from '../test/support/gateway'
import { pluginFiles } from '../test/support/plugins'
import { expect, goTo, test } from './support/fixtures'
import { answerFileDialogs, button, details, openTab } from './support/steps'

/** Notes every reply and event on its way to the page, from a fresh load on. */
async function tapMessages({ app, page }) {
  await app.evaluate(({ BrowserWindow, ipcMain }, channel) => {
    const tap = (globalThis.tap = { messages: [], unanswered: 0 })
    // Electron has no public way to wrap a handler.
    const answer = ipcMain._invokeHandlers.get(channel)
    ipcMain._invokeHandlers.set(channel, async (event, callId, name, input) => {
      tap.unanswered++
      const outcome = await answer(event, callId, name, input)
      tap.messages.push(`${name} ${JSON.stringify(outcome)}`)
      tap.unanswered--
      return outcome
    })
    const { webContents } = BrowserWindow.getAllWindows()[0]
    const send = webContents.send.bind(webContents)
    webContents.send = (...event) => {
      tap.messages.push(`event ${JSON.stringify(event)}`)
      send(...event)
    }
  }, CHANNELS.call)
  await page.reload()
  return {
    messages: () => app.evaluate(() => globalThis.tap.messages),
    async settled() {
      await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))))
      await expect.poll(() => app.evaluate(() => globalThis.tap.unanswered)).toBe(0)
    },
  }
}

/** Servers that give their secrets away: on stderr, in a result, as they die and in a refusal. */
function talkative(origin, secret) {
  const announce = 'data:text/javascript,console.error("my key is",process.env.KEY)'
  const program = ({ command, args }) => ({
    command,
    args: ['--import', announce, ...args, '--token', secret('argument')],
    env: { KEY: secret('env') },
  })
  const remote = (path) => ({
    url: `${origin.replace('//', `//me:${secret('password')}@`)}/${path}?key=${secret('query')}`,
    transport: 'streamable-http',
    headers: { 'X-Key': secret('header') },
  })
  return {
    local: program(stub({ tools: ['env'] })),
    dying: program(stub({ exitWith: 'Error: no database' })),
    remote: remote('mcp'),
    refusing: remote('refuse'),
  }
}

async function plantSecrets(machine) {
  const { origin, requests } = await remoteServer(
    ({ url, headers }, reply) =>
      url.pathname === '/refuse' && reply(500, { error: `Bad ${headers['x-key']} at ${url}` }),
  )
  const own = talkative(origin, (kind) => `planted-own-${kind}`)
  configure(machine, own)
  const project = { url: own.remote.url }
  writeFiles(machine.workspace, { '.plugboard/settings.json': { mcpServers: { project } } })
  writeFiles(machine.userHome, {
    '.cursor/mcp.json': { mcpServers: talkative(origin, (kind) => `planted-agent-${kind}`) },
  })

  const servers = Object.entries(talkative(origin, () => '${user_config.key}'))
  const kit = pluginFiles('kit', {
    manifest: { userConfig: { key: { type: 'string', title: 'Key', sensitive: true } } },
    files: {
      '.mcp.json': { mcpServers: Object.fromEntries(servers.map(([name, entry]) => [`kit-${name}`, entry])) },
    },
  })
  await machine.json('plugins', 'install', machine.folder('kit', kit), '--yes')
  await machine.json('plugins', 'configure', 'kit', 'key=planted-option')
  await machine.run('mcp', 'probe')
  expect(new Set(requests.map(({ headers }) => headers['x-key']))).toEqual(
    new Set(['planted-own-header', 'planted-option']),
  )
  return Object.keys(own)
}

test('no reply or event on any screen holds a secret', async ({ launch, machine }) => {
  const ownServers = await plantSecrets(machine)
  const { app, page } = await launch()
  const { messages, settled } = await tapMessages({ app, page })
  const press = (name) => button(page, name).click().then(settled)
  const visit = (screen) => goTo(page, screen).then(settled)
  const leaveDialog = () => page.keyboard.press('Escape')
  async function openEveryTab() {
    await expect(page.getByRole('tab').first()).toBeVisible()
    for (const tab of await page.getByRole('tab').all()) await tab.click().then(settled)
  }

  const agent = await connectGateway(machine, { agent: 'cursor' })
  try {
    expect(await agent.text('local__env', { name: 'KEY' })).toBe('planted-own-env')
    expect(await agent.text('kit-local__env', { name: 'KEY' })).toBe('planted-option')
    await openEveryTab()
    await visit('Discover')

    await visit('Tools')
    for (const name of ownServers) {
      for (const server of [`kit-${name}`, name]) {
        await press(server)
        await press('Check')
      }
      await press('Edit…')
      await leaveDialog()
    }
    for (const tool of ['local__env', 'kit-local__env']) {
      await press(tool)
      await press('JSON')
      await page.getByRole('textbox', { name: 'Arguments' }).fill('{"name": "KEY"}')
      await press('Call')
      await expect(page.getByRole('group', { name: 'Result' })).toContainText('***')
    }

    await visit('Agents')
    await press('Import…')
    await expect(page.getByRole('dialog')).toContainText('refusing')
    await leaveDialog()
    await button(details(page), /^Connect/)
      .click()
      .then(settled)
    await leaveDialog()
    await answerFileDialogs(app, `${machine.workspace}/team.json`)
    for (const name of ['Other clients', 'Team', 'Export…', 'Sync…']) await press(name)
    await leaveDialog()

    await visit('Diagnostics')
    await openEveryTab()
    await expect(page.getByRole('log')).toContainText('kit-local my key is ***')
    await press('Copy report')
    await visit('Settings')
    await openEveryTab()
    await openTab(page, 'Workspace')
    await answerFileDialogs(app, machine.workspace)
    await press('Choose a folder…')
    await page.keyboard.press('ControlOrMeta+k')
    await settled()
  } finally {
    await agent.close()
  }

  const sent = await messages()
  expect(
    sent.flatMap(
      (text) => text.match(/.{0,80}planted-\w+/g)?.map((leak) => `${text.split(' ')[0]}: ${leak}`) ?? [],
    ),
  ).toEqual([])
  expect(sent.map((text) => text.split(' ')[0])).toEqual(
    expect.arrayContaining(
      `event plugins.view options.view servers.logs servers.probe tools.serverEntry tools.call agents.offerImport
      agents.previewConnect agents.checkTeam gateway.status diagnostics.problems diagnostics.activity
      diagnostics.report settings.config settings.effective settings.reviewTrust`.split(/\s+/),
    ),
  )
})
