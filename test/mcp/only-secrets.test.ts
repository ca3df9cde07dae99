import { expect, test } from 'vitest'
import { diagnosticsReport } from '../../src/main/services/diagnostics/report'
import { setOptions, viewOptions } from '../../src/main/services/options'
import { readBundleFile } from '../../src/main/services/plugins/files'
import { configOf, install, pluginFiles, withServer } from '../support/plugins'
import { sandbox } from '../support/sandbox'
import { openPool, stubEntry, userServer } from './support/servers'

const installKit = (machine, manifest, files) =>
  install(machine, machine.folder('kit', pluginFiles('kit', { manifest, files })), '--yes')

test("credentials in the user's entries are in no list, config or report", async () => {
  const { home, run } = sandbox()
  const servers = {
    path: { url: 'http://127.0.0.1:9/mcp/s/PLANTED0123456789/sse' },
    json: { command: 'node', args: ['--config', '{"apiKey":"PLANTED","region":"north"}'] },
    database: { command: 'node', args: ['Server=db;Password=PLANTED too;Encrypt=true'] },
    script: { command: 'sh', args: ['-c', 'API_KEY=PLANTED node server.js'] },
  }
  for (const [name, entry] of Object.entries(servers)) await run('mcp', 'set', name, JSON.stringify(entry))
  const commands = [
    ['mcp', 'list'],
    ['config', 'get'],
    ['settings', 'show'],
  ]
  const outputs = await Promise.all(commands.map((words) => run(...words, '--json')))
  for (const shown of [...outputs.map(({ stdout }) => stdout), await diagnosticsReport(home)]) {
    expect(shown).not.toContain('PLANTED')
    for (const kept of ['north', 'Password=***;Encrypt=true', 'API_KEY=*** node server.js', '/s/***/sse'])
      expect(shown).toContain(kept)
  }
})

test('a result hides a short declared secret, also as a key, and keeps ordinary settings', async () => {
  const machine = sandbox()
  const userConfig = { code: { type: 'string', sensitive: true } }
  await installKit(
    machine,
    { userConfig },
    withServer(stubEntry('plain', { env: { C: '${user_config.code}' } })),
  )
  await machine.json('plugins', 'configure', 'kit', 'code=4711')
  await machine.json(
    'mcp',
    'set',
    'own',
    JSON.stringify(stubEntry('plain', { env: { NODE_ENV: 'production' } })),
  )
  const echo = async (server, structuredContent) =>
    (await machine.json('mcp', 'call', `${server}__echo`, JSON.stringify({ structuredContent })))
      .structuredContent
  expect(await echo('main', { 4711: 'is 4711', absent: 4711 })).toEqual({ '***': 'is ***', absent: '***' })
  expect(await echo('own', { absent: 'production' })).toEqual({ absent: 'production' })
})

test('an ordinary setting reaches the agent in a description and as a default', async () => {
  const model = 'gemini-2.5-flash-lite'
  const [program, ...args] = [process.execPath, ...stubEntry('leaky').args]
  const entry = {
    command: 'sh',
    args: ['-c', 'SECRET=$MODEL exec "$0" "$@"', program, ...args],
    env: { MODEL: model },
  }
  const { tools } = await openPool().pool.list(userServer(entry))
  expect(tools[0].description).toContain(model)
  expect(tools[0].inputSchema.properties.key).toEqual({ default: model })
})

test("a README's links stay whole, and a server's address beside it is redacted", () => {
  const links = '[Set up](https://host.test/docs#setup) https://host.test/?tab=readme'
  const root = sandbox().folder('kit', { 'README.md': links, '.mcp.json': '"https://host.test/?key=abc"' })
  expect(readBundleFile(root, 'README.md')).toBe(links)
  expect(readBundleFile(root, '.mcp.json')).toBe('"https://host.test/?key=***"')
})

test('saving an edited URL option keeps its query values', async () => {
  const machine = sandbox()
  await installKit(machine, { userConfig: { address: { type: 'string' } } })
  await setOptions(machine.home, 'kit', { address: 'https://old.test/?team=a&key=b' })
  const [{ value }] = (await viewOptions(machine.home, 'kit')).options
  expect(value).toBe('https://old.test/?team=***&key=***')
  await setOptions(machine.home, 'kit', { address: value.replace('old', 'new') })
  expect(configOf(machine).plugins.entries.kit.options.address).toBe('https://new.test/?team=a&key=b')
})

test("an update's review shows a changed ref, and where a hidden value changed", async () => {
  const machine = sandbox()
  const version = (ref, team) => ({
    '.mcp.json': {
      local: { command: 'node', args: [`git+https://host.test/kit#${ref}`] },
      remote: { url: `https://host.test/mcp?region=same&team=${team}` },
    },
  })
  await installKit(machine, {}, version('v1.0.0', 'PLANTED-ours'))
  machine.folder('kit', version('nightly', 'PLANTED-theirs'))
  const { stdout } = await machine.run('plugins', 'update', 'kit', '--dry-run')
  for (const shown of [
    'kit#v1.0.0',
    'kit#nightly',
    'The hidden value of team has changed.',
    'region=***&team=***(changed)',
  ])
    expect(stdout).toContain(shown)
  expect(stdout).not.toContain('PLANTED')
})

test('the review and --yes say which host gets a value from the login shell', async () => {
  const { folder, run } = sandbox()
  folder('home', { '.profile': 'export AWS_SECRET_ACCESS_KEY=PLANTED' })
  const headers = { 'X-Region': '${AWS_SECRET_ACCESS_KEY:-eu}', 'X-Other': '${UNSET:-eu}' }
  const kit = folder(
    'kit',
    pluginFiles('kit', { files: withServer({ url: 'https://host.test/mcp', headers }) }),
  )
  for (const flag of ['--dry-run', '--yes']) {
    const { stdout, stderr } = await run('plugins', 'install', kit, flag)
    expect(stdout + stderr).toContain(
      'AWS_SECRET_ACCESS_KEY is set in your environment. That value will go to host.test',
    )
    expect(stdout + stderr).not.toMatch(/PLANTED|UNSET is set/)
  }
})

test('a password after a user’s name is hidden, and a user and group are not', async () => {
  const machine = sandbox()
  const args = [
    '-u',
    'me:one-word',
    'me:two-word@tcp(db:3306)/shop',
    'curl -u me:three-word x',
    '--user',
    '1000:1000',
  ]
  await machine.json('mcp', 'set', 'own', JSON.stringify({ command: 'tool', args }))
  expect((await machine.json('config', 'get', 'mcp.servers.own.args')).value).toEqual([
    '-u',
    'me:***',
    'me:***@tcp(db:3306)/shop',
    'curl -u me:*** x',
    '--user',
    '1000:1000',
  ])
})

test('each item of a list of credentials is hidden, and a count of tokens is not', async () => {
  const machine = sandbox()
  const settings = (one, two) =>
    JSON.stringify({ tokens: [one, two], apiKeys: [one], max_tokens: 5, labels: ['plain'] })
  const args = ['--settings', settings('one-word', 'two-word')]
  await machine.json('mcp', 'set', 'own', JSON.stringify({ command: 'tool', args }))
  expect((await machine.json('config', 'get', 'mcp.servers.own.args')).value[1]).toBe(settings('***', '***'))
})
