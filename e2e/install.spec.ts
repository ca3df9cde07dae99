import { once } from 'node:events'
import { readFileSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { gzipSync } from 'node:zlib'
import { stub } from '../test/gateway/servers'
import {
  below,
  catalogue,
  commit,
  entriesOf,
  install,
  installedIds,
  namesIn,
  pluginFiles,
  saved,
  skill,
  tarOf,
  withServer,
} from '../test/support/plugins'
import { writeFiles } from '../test/support/environment'
import { expectAccessible } from './support/axe'
import { expect, test } from './support/fixtures'
import {
  answerFileDialogs,
  button,
  confirm,
  details,
  listed,
  notifications,
  openTab,
  review,
  section,
} from './support/steps'

const archiveOf = (name) => gzipSync(tarOf(entriesOf(below('package', pluginFiles(name)))))

test("a plugin's .asar file is installed as the file that it is", async ({ machine, launch }) => {
  const header = '{"files":{"a.txt":{"size":1,"offset":"0"}}}'.padEnd(44)
  const sizes = new Uint32Array([4, header.length + 8, header.length + 4, header.length])
  const asar = Buffer.concat([Buffer.from(sizes.buffer), Buffer.from(`${header}A`)])
  const folder = machine.folder('kit', pluginFiles('kit'))
  writeFileSync(join(folder, 'app.asar'), asar)
  const { page } = await launch()
  await review(page, folder)
  await confirm(page)
  const { plugins } = await machine.json('plugins', 'inspect', 'kit')
  expect(readFileSync(join(plugins[0].root, 'app.asar'))).toEqual(asar)
})

test('installs a chosen folder, an archive and a git repository', async ({ machine, launch }) => {
  const repository = machine.folder('repository')
  const sha = commit(repository, pluginFiles('from-git'))
  const { app, page } = await launch()
  await answerFileDialogs(app, machine.folder('folder', pluginFiles('from-folder')))

  await button(page, 'Install').click()
  await page.getByRole('dialog').waitFor()
  await expectAccessible(page)
  await button(page, 'Choose a folder…').click()
  await confirm(page)
  await review(page, `"${saved(machine, 'my plugin.tgz', archiveOf('from-archive'))}"`)
  await confirm(page)
  await expect(await review(page, `file://${repository}`)).toContainText(sha.slice(0, 7))
  await confirm(page)

  await expect(listed(page)).toContainText(['from-archive', 'from-folder', 'from-git'])
  await expect(details(page).getByRole('heading', { level: 2 })).toHaveText('from-git')
})

test("installs a package from the user's npm registry", async ({ machine, launch }) => {
  const server = createServer(({ url: path }, response) => {
    const release = { name: 'kit', version: '1.0.0', dist: { tarball: `${url}/kit.tgz` } }
    const listing = { name: 'kit', 'dist-tags': { latest: '1.0.0' }, versions: { '1.0.0': release } }
    response.end(path === '/kit.tgz' ? archiveOf('kit') : JSON.stringify(listing))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const url = `http://127.0.0.1:${server.address().port}`
  writeFiles(machine.userHome, { '.npmrc': `registry=${url}\n` })
  const { page } = await launch()
  await expect(await review(page, 'npm:kit')).toContainText('1 skill')
  await confirm(page)
  await expect(details(page)).toContainText('from npm:kit')
  server.close()
})

test('a value that is refused in the review does not lose the others', async ({ machine, launch }) => {
  const userConfig = {
    port: { type: 'number', title: 'Port', description: 'A port', required: true },
    team: { type: 'string', title: 'Team', description: 'A team', required: true },
  }
  const env = { PORT: '${user_config.port}', TEAM: '${user_config.team}' }
  const folder = machine.folder('kit', {
    '.claude-plugin/plugin.json': { name: 'kit', userConfig },
    ...withServer({ ...stub({ tools: ['ping'] }), env }),
  })
  const { page } = await launch()
  const sheet = await review(page, folder)
  await sheet.getByLabel('port').fill('eighty')
  await sheet.getByLabel('team').fill('blue')
  await confirm(page)
  await expect(notifications(page)).toContainText('number')
  await openTab(page, 'Options')
  await expect(page.getByLabel('Team (required)')).toHaveValue('blue')
})

test('a linked folder is read in place', async ({ machine, launch }) => {
  const folder = machine.folder('draft', pluginFiles('draft'))
  const { page } = await launch()
  await button(page, 'Install').click()
  await page.getByLabel('Source').fill(folder)
  await page.getByLabel('Link the folder').check()
  await button(page, 'Review').click()
  await confirm(page)
  await expect(details(page)).toContainText(`linked to ${folder}`)

  writeFiles(folder, { 'skills/tidy/SKILL.md': skill('edited since') })
  await button(details(page), 'tidy').click()
  await expect(details(page)).toContainText('edited since')
})

test('a dropped archive opens the review, whose files can be read, and Cancel leaves nothing', async ({
  machine,
  launch,
}) => {
  const { page } = await launch()
  await expect(page.getByText('No plugins yet')).toBeVisible()
  const browser = await page.context().newCDPSession(page)
  const data = { items: [], files: [saved(machine, 'drop.tgz', archiveOf('dropped'))], dragOperationsMask: 1 }
  const drag = (type) => browser.send('Input.dispatchDragEvent', { type, x: 700, y: 300, data })
  await drag('dragEnter')
  await drag('dragOver')
  await expect(page.getByText('Drop a folder or archive to review it')).toBeVisible()
  await drag('drop')

  const sheet = page.getByRole('dialog', { name: 'Install dropped?' })
  await button(sheet, 'Browse files').click()
  await sheet.getByRole('button', { name: 'SKILL.md' }).click()
  await expect(sheet).toContainText('description: Tidies up')
  await expectAccessible(page)
  await button(sheet, 'Cancel').click()

  await expect.poll(() => namesIn(machine.home.dir, 'staging')).toEqual([])
  expect(await installedIds(machine)).toEqual([])
})

test('bad input gets a message that names the cause, and changes nothing', async ({ machine, launch }) => {
  const causes = [
    [machine.folder('empty', { 'notes.txt': 'hello' }), /not a plugin/i],
    [machine.folder('broken', { '.claude-plugin/plugin.json': '{"name": ' }), /plugin\.json.*line 1/],
    [saved(machine, 'cut.tgz', archiveOf('cut').subarray(0, 90)), /cut\.tgz.*unexpected end of file/],
    [join(machine.dir, 'missing'), /missing/],
  ]
  const { page } = await launch()
  for (const [source, cause] of causes) {
    const sheet = await review(page, source)
    await expect(sheet.getByRole('alert')).toContainText(cause)
    await button(sheet, 'Back').click()
    await expect(page.getByLabel('Source')).toHaveValue(source)
    await button(sheet, 'Cancel').click()
  }
  expect(await installedIds(machine)).toEqual([])
})

test('a marketplace given as a plugin can be added as what it is', async ({ machine, launch }) => {
  const files = {
    ...catalogue('shop', [{ name: 'kit', source: './kit' }]),
    ...below('kit', pluginFiles('kit')),
  }
  const { page } = await launch()
  await review(page, machine.folder('shop', files))
  await button(page, 'Add as a marketplace…').waitFor()
  await expectAccessible(page)
  await button(page, 'Add as a marketplace…').click()
  await button(page, 'Add').click()
  await expect(section(page, 'Yours')).toContainText('shop 1 plugin')
})

test('a namesake replaces the installed plugin only when asked to', async ({ machine, launch }) => {
  await install(machine, machine.folder('first', pluginFiles('kit')))
  const second = machine.folder('second', pluginFiles('kit', { text: 'two' }))
  const { page } = await launch()
  await review(page, second)
  await button(page, 'Review as a replacement').click()
  await confirm(page, 'Replace')
  await expect(details(page)).toContainText(`from ${second}`)
})

test('a slow download shows progress, and Cancel ends it', async ({ launch }) => {
  const server = createServer((_, response) => response.writeHead(200, { 'content-length': 1e6 }).write('x'))
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const { page } = await launch()
  const requested = once(server, 'request')
  const sheet = await review(page, `http://127.0.0.1:${server.address().port}/plugin.tgz`)
  const hungUp = once((await requested)[1], 'close')

  await expect(sheet.getByRole('status')).toContainText('Downloading')
  await button(sheet, 'Cancel').click()
  await hungUp
  server.close()
})

test('a secret typed in the review reaches the server, and never comes back to the page', async ({
  machine,
  launch,
}) => {
  const server = stub({ tools: ['ping'] })
  const announce = 'data:text/javascript,console.error("token", process.env.TOKEN, process.env.TOKEN.length)'
  const files = withServer({
    ...server,
    args: ['--import', announce, ...server.args],
    env: { TOKEN: '${LEDGER_TOKEN}' },
  })
  const { page } = await launch()
  const sheet = await review(page, machine.folder('ledger', pluginFiles('ledger', { files })))
  await sheet.getByLabel('LEDGER_TOKEN').fill('open-sesame')
  await expectAccessible(page)
  await confirm(page)

  await expect(details(page)).toContainText('main__ping')
  await openTab(page, 'Logs')
  await expect(page.getByRole('log')).toContainText('token *** 11')
  await expectAccessible(page)
  await openTab(page, 'Options')
  await expect(page.getByLabel('LEDGER_TOKEN (required)')).toHaveAttribute('placeholder', /^Saved in/)
  await expect(page.getByLabel('LEDGER_TOKEN (required)')).toHaveValue('')
})
