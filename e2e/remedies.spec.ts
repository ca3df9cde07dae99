import { chmodSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { gzipSync } from 'node:zlib'
import { journalOf, stub, STUB } from '../test/gateway/servers'
import { below, configOf, entriesOf, install, pluginFiles, tarOf, withServer } from '../test/support/plugins'
import { browse, issuer, protectedServer } from '../test/mcp/support/remote'
import { connectGateway } from '../test/support/gateway'
import { expectAccessible } from './support/axe'
import { expect, test } from './support/fixtures'
import {
  button,
  chooseFromMenu,
  confirm,
  details,
  openTab,
  review,
  section,
  toggle,
  watchBrowser,
} from './support/steps'

const kit = (machine, files, manifest = {}) => machine.folder('kit', pluginFiles('kit', { files, manifest }))

test('a server that was held back starts only after its review', async ({ machine, launch }) => {
  const journal = journalOf(machine)
  await install(machine, kit(machine, withServer(stub({ tools: ['ping'], journal: journal.file }))))
  const { page } = await launch()
  await button(page, 'Review').click()
  await expect(section(page, 'Runs on this computer')).toContainText('stub-server.mjs')
  expect(journal.pids()).toEqual([])
  await confirm(page, 'Approve')
  await expect(toggle(page, 'main__ping')).toBeChecked()
  expect(journal.pids()).toHaveLength(1)
})

test('a missing value is asked for in a form that checks it', async ({ machine, launch }) => {
  const userConfig = {
    port: { type: 'number', title: 'Port', required: true, max: 65535 },
    verbose: { type: 'boolean', title: 'Say more' },
    root: { type: 'directory', title: 'Root' },
  }
  const server = { ...stub({ tools: ['ping'] }), env: { PORT: '${user_config.port}' } }
  await install(machine, kit(machine, withServer(server), { userConfig }), '--yes')
  const { page } = await launch()
  await button(page, 'Set up').click()
  await page.getByLabel('Port').fill('99999')
  await page.keyboard.press('Enter')
  await expect(page.getByRole('alert')).toContainText('65535')
  await expectAccessible(page)

  await page.getByLabel('Port').fill('8080')
  await page.getByLabel('Say more').check()
  await button(page, 'Save').click()
  await expect(page.getByText('Options saved.')).toBeVisible()
  expect(configOf(machine).plugins.entries.kit.options).toEqual({ port: 8080, verbose: true })
  await openTab(page, 'Capabilities')
  await expect(toggle(page, 'main__ping')).toBeChecked()
})

test('a remote server is checked, signed in to through the browser, and signed out of', async ({
  machine,
  launch,
}) => {
  const remote = await protectedServer(await issuer())
  await install(machine, kit(machine, withServer({ type: 'http', url: remote.url })), '--yes')
  const { app, page } = await launch()
  const opened = await watchBrowser(app)
  await button(page, 'Check').click()
  await button(page, 'Sign in').click()
  await expect.poll(opened).toHaveLength(1)
  await browse((await opened())[0])

  await expect(toggle(page, 'main__echo')).toBeChecked()
  await expect(details(page)).toContainText('signed in')
  await chooseFromMenu(page, 'Actions for main', 'Sign out')
  await expect(button(page, 'Sign in')).toBeVisible()
})

test('a sign-in that is too narrow, or has expired, says so beside its button', async ({
  machine,
  launch,
}) => {
  const authority = await issuer()
  const remote = await protectedServer(authority)
  await install(machine, kit(machine, withServer({ type: 'http', url: remote.url })), '--yes')
  const { app, page } = await launch()
  const opened = await watchBrowser(app)
  const signIn = async (count) => {
    await button(page, 'Sign in').click()
    await expect.poll(opened).toHaveLength(count)
    await browse((await opened()).at(-1))
    await expect(details(page)).toContainText(/signed in.*Works/)
  }
  await button(page, 'Check').click()
  await signIn(1)

  // The server wants the wider scope of any request that names `write`.
  await machine.run('mcp', 'call', 'main__echo', '{"name":"write"}')
  await expect(details(page)).toContainText('more permissions: write')
  await signIn(2)
  expect(authority.visits[1].scope).toBe('read write')

  authority.accessTokens.clear()
  authority.refreshTokens.clear()
  await machine.run('mcp', 'call', 'main__echo')
  await expect(details(page)).toContainText('Its sign-in has expired.')
  await expect(details(page)).not.toContainText('signed in')
  await expect(button(page, 'Sign in')).toBeVisible()
})

test('a review says that a value from the environment will go to the host', async ({ machine, launch }) => {
  machine.folder('home', { '.profile': 'export CLOUD_KEY=made-up' })
  await install(
    machine,
    kit(machine, withServer({ url: 'http://127.0.0.1:9/mcp', headers: { 'X-Region': '${CLOUD_KEY:-eu}' } })),
  )
  const { page } = await launch()
  await button(page, 'Review').click()
  await expect(section(page, 'Needs from you')).toContainText('That value will go to 127.0.0.1:9')
})

test('a missing program is named, and found once it is there', async ({ machine, launch }) => {
  const program = join(machine.dir, 'bin/odd-server')
  await install(
    machine,
    kit(machine, { '.lsp.json': { odd: { command: program, extensionToLanguage: { '.odd': 'odd' } } } }),
    '--yes',
  )
  const { page } = await launch()
  await expect(section(page, 'Language servers')).toContainText(/odd-server.*Needs setup/)

  machine.folder('bin', { 'odd-server': '#!/bin/sh\n' })
  chmodSync(program, 0o755)
  await button(page, 'Look again').click()
  await expect(section(page, 'Language servers')).toContainText('Works')
})

test('missing npm packages are installed on request', async ({ machine, launch }) => {
  const manifest = { name: 'kit', version: '1.0.0', dependencies: { stub: 'file:stub.tgz' } }
  const packed = { 'package.json': '{"name":"stub","version":"1.0.0"}', 'main.mjs': readFileSync(STUB) }
  const files = {
    ...withServer({ command: 'node', args: ['${CLAUDE_PLUGIN_ROOT}/main.mjs'] }),
    'main.mjs': "import 'stub/main.mjs'",
    'stub.tgz': gzipSync(tarOf(entriesOf(below('package', packed)))),
    'package.json': manifest,
    'package-lock.json': {
      lockfileVersion: 3,
      packages: { '': manifest, 'node_modules/stub': { version: '1.0.0', resolved: 'file:stub.tgz' } },
    },
  }
  const { page } = await launch()
  const sheet = await review(page, kit(machine, files))
  await expect(sheet.getByLabel('npm ci --ignore-scripts')).not.toBeChecked()
  await confirm(page)
  await button(page, 'Install packages').click()
  await expect(toggle(page, 'main__echo')).toBeChecked()
})

test('one click picks between language servers for the same files', async ({ machine, launch }) => {
  const files = { '.lsp.json': { odd: { command: 'node', extensionToLanguage: { '.odd': 'odd' } } } }
  await install(
    machine,
    ...['alder', 'birch'].map((name) => machine.folder(name, pluginFiles(name, { files }))),
    '--yes',
  )
  const { page } = await launch()
  await button(page, 'birch').click()
  await expect(details(page).getByRole('heading', { level: 2 })).toHaveText('birch')
  await button(page, 'Use this one').click()
  await expect(section(page, 'Language servers')).toContainText('Works')
  expect(configOf(machine).lsp.extensions['.odd']).toContain('birch')
})

test('a server and the whole gateway are restarted under a connected agent', async ({ machine, launch }) => {
  const journal = journalOf(machine)
  await install(machine, kit(machine, withServer(stub({ tools: ['ping'], journal: journal.file }))), '--yes')
  const { page } = await launch()
  const agent = await connectGateway(machine, { agent: 'codex' })
  try {
    for (const restart of [
      () => chooseFromMenu(page, 'Actions for main', 'Restart'),
      () => button(page, 'Restart the gateway').click(),
    ]) {
      await agent.text('main__ping')
      await expect(details(page)).toContainText('running for codex')
      const before = journal.pids().at(-1)
      await restart()
      await expect.poll(journal.living).not.toContain(before)
    }
    await agent.text('main__ping')
  } finally {
    await agent.close()
  }
})

test('quitting ends a server that never answered', async ({ machine, launch }) => {
  const journal = journalOf(machine)
  const script = `fs.appendFileSync(process.argv[1], 'start ' + process.pid); setInterval(() => {}, 1000)`
  await install(
    machine,
    kit(machine, withServer({ command: 'node', args: ['-e', script, journal.file] })),
    '--yes',
  )
  const { app, page } = await launch()
  await chooseFromMenu(page, 'Actions for main', 'Ask for its tools')
  await expect.poll(journal.living).toHaveLength(1)
  await app.close()
  await expect.poll(journal.living).toEqual([])
})
