import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { signIn } from '../../src/main/services/mcp/sign-in'
import { browse, issuer, protectedServer } from '../mcp/support/remote'
import { testInAgents } from '../support/each-agent'
import { writeFiles } from '../support/environment'
import { connectGateway } from '../support/gateway'
import {
  below,
  catalogue,
  configOf,
  install,
  installedIds,
  pluginFiles,
  withServer,
} from '../support/plugins'
import { idOf, runAgent } from '../support/real-agents'
import { layReleasedState } from '../support/released'
import { sandbox } from '../support/sandbox'
import { skillText } from './support'

/** Answers with what it was given, and counts its calls in its data folder. */
const SERVER = `const fs = require('node:fs')
require('node:readline').createInterface({ input: process.stdin }).on('line', (line) => {
  const { id, method, params } = JSON.parse(line)
  const { TOKEN, REGION, EXTRA = '', CLAUDE_PLUGIN_DATA } = process.env
  const call = () => {
    fs.appendFileSync(CLAUDE_PLUGIN_DATA + '/calls', '.')
    return JSON.stringify([TOKEN.length, REGION, EXTRA.length, fs.statSync(CLAUDE_PLUGIN_DATA + '/calls').size])
  }
  const result = method === 'initialize' ? { protocolVersion: params.protocolVersion, capabilities: { tools: {} }, serverInfo: { name: 'kit', version: '1' } }
    : method === 'tools/list' ? { tools: [{ name: 'show', inputSchema: { type: 'object' } }] }
    : method === 'tools/call' && { content: [{ type: 'text', text: call() }] }
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, ...(result ? { result } : { error: { code: -32601, message: 'Unknown' } }) }))
})`
const kit = (text = 'one') =>
  pluginFiles('kit', {
    text,
    manifest: { userConfig: { token: { type: 'string', sensitive: true }, region: { type: 'string' } } },
    files: {
      'server.cjs': SERVER,
      ...withServer({
        command: 'node',
        args: ['${CLAUDE_PLUGIN_ROOT}/server.cjs'],
        env: { TOKEN: '${user_config.token}', REGION: '${user_config.region}' },
      }),
    },
  })

/** The length of the token, the region, the length of the amended variable, and the number of calls so far. */
async function given(machine, tool = 'main__show') {
  const gateway = await connectGateway(machine)
  return JSON.parse(await gateway.text(tool).finally(gateway.close))
}

async function configured() {
  const machine = sandbox({ PLUGBOARD_SECRETS: 'file' })
  const [north, south] = [machine.folder('north', kit()), machine.folder('south', kit('two'))]
  await install(machine, north, '--yes')
  await machine.json('plugins', 'configure', 'kit', 'token=0123456789', 'region=north')
  await machine.json('config', 'set', 'mcp.servers.main', '{"env":{"EXTRA":"abc"}}')
  expect(await given(machine)).toEqual([10, 'north', 3, 1])
  return { machine, north, south }
}

test('a namesake gets nothing of a removed plugin, which a restore brings back whole', async () => {
  const { machine, south } = await configured()
  await machine.json('plugins', 'disable', 'kit', '--component', 'skill:tidy')
  await machine.json('plugins', 'uninstall', 'kit')
  const { diagnostics } = await install(machine, south, '--yes')
  expect(diagnostics).toContainEqual(expect.objectContaining({ code: 'starts-afresh' }))
  expect(await given(machine)).toEqual([0, '', 0, 1])

  await machine.json('plugins', 'uninstall', 'kit', '--purge')
  expect((await machine.json('plugins', 'restore')).removed).toMatchObject([{ id: 'kit' }])
  await machine.json('plugins', 'restore', 'kit', '--yes')
  expect(await given(machine)).toEqual([10, 'north', 3, 2])
  expect(configOf(machine).plugins.entries.kit.disabled).toEqual(['skill:tidy'])
  expect([
    (await machine.json('plugins', 'restore')).removed,
    (await machine.json('doctor')).findings,
  ]).toEqual([[], []])
})

test('a replacement and the plugin that it replaced each keep their own, over rollbacks', async () => {
  const { machine, south } = await configured()
  await install(machine, south, '--force', '--yes')
  expect(await given(machine)).toEqual([0, '', 0, 1])
  await machine.json('plugins', 'configure', 'kit', 'token=012345', 'region=south')
  await machine.json('plugins', 'rollback', 'kit')
  expect(await given(machine)).toEqual([10, 'north', 3, 2])
  await machine.json('plugins', 'rollback', 'kit')
  expect(await given(machine)).toEqual([6, 'south', 0, 2])
})

test('a purge after an uninstall leaves nothing', async () => {
  const { machine, north } = await configured()
  await machine.json('plugins', 'uninstall', 'kit')
  await machine.json('plugins', 'uninstall', 'kit', '--purge')
  expect(readFileSync(machine.home.secrets, 'utf8')).not.toContain('0123456789')
  expect(await machine.failure('plugins', 'restore', 'kit')).toMatchObject({ code: 'not-removed' })
  await install(machine, north, '--yes')
  expect(await given(machine)).toEqual([0, '', 0, 1])
})

test('a plugin that was off comes back off', async () => {
  const machine = sandbox()
  const source = machine.folder('kit', pluginFiles('kit'))
  await install(machine, source)
  await machine.json('plugins', 'disable', 'kit')
  await machine.json('plugins', 'uninstall', 'kit')
  expect((await install(machine, source)).enabled).toBe(false)
})

test("a plugin's choice of project outlasts an uninstall, but not a purge", async () => {
  const machine = sandbox()
  const source = machine.folder('kit', pluginFiles('kit'))
  const choices = () => Object.values(configOf(machine).projects).map(({ plugins }) => plugins)
  await install(machine, source)
  await machine.json('plugins', 'uninstall', 'kit')
  await install(machine, source, '--project', machine.workspace)
  expect(configOf(machine).plugins.entries.kit.enabled).toBe(false)
  await machine.json('plugins', 'uninstall', 'kit')
  expect(choices()).toEqual([{ kit: true }])
  await machine.json('plugins', 'uninstall', 'kit', '--purge')
  expect(choices()).toEqual([{}])
})

test('data of unknown origin goes to no newcomer', async () => {
  const machine = sandbox()
  writeFiles(machine.home.dir, { 'data/kit/calls': '.....' })
  await install(machine, machine.folder('kit', kit()), '--yes')
  expect(await given(machine)).toEqual([0, '', 0, 1])
})

test('a plugin of 0.1.0 keeps its secret over an uninstall', async () => {
  const machine = sandbox({ PLUGBOARD_SECRETS: 'file' })
  layReleasedState(machine)
  await machine.json('plugins', 'uninstall', 'kit')
  await machine.json('plugins', 'restore', 'kit', '--yes')
  const { options } = await machine.json('plugins', 'configure', 'kit')
  expect(options.map(({ source }) => source)).toEqual(['file', 'config'])
})

test('a value goes neither to a plugin nor to an own server where both have the name', async () => {
  const machine = sandbox({ PLUGBOARD_SECRETS: 'file' })
  await install(machine, machine.folder('kit', kit()))
  await machine.json('mcp', 'set', 'kit', '{"command":"node","env":{"TOKEN":"${token}"}}')
  expect(await machine.failure('plugins', 'configure', 'kit', 'token=abc')).toMatchObject({
    code: 'ambiguous-name',
  })
  await machine.json('plugins', 'configure', 'server:kit', 'token=abc')
  const sourceIn = async (id) => (await machine.json('plugins', 'configure', id)).options[0].source
  expect([await sourceIn('server:kit'), await sourceIn('plugin:kit')]).toEqual(['file', undefined])
})

test('an instance has its own values, data and tool names, over an update, an export and a sync', async () => {
  const [machine, colleague] = [sandbox({ PLUGBOARD_SECRETS: 'file' }), sandbox()]
  const lab = machine.folder('lab', {
    ...catalogue('lab', [{ name: 'kit', source: './kit' }]),
    ...below('kit', kit()),
  })
  await install(machine, 'kit', '--marketplace', lab, '--yes')
  expect(await install(machine, 'kit', '--marketplace', lab, '--as', 'Work', '--yes')).toMatchObject({
    id: 'work',
    instanceOf: 'kit@lab',
  })
  await machine.json('plugins', 'configure', 'work', 'token=0123456789', 'region=north')
  expect(await given(machine, 'work-main__show')).toEqual([10, 'north', 0, 1])
  expect(await given(machine)).toEqual([0, '', 0, 1])

  machine.folder('lab', below('kit', kit('two')))
  expect((await machine.json('plugins', 'update', '--all')).plugins.map(skillText)).toEqual(['two', 'two'])
  expect(await given(machine, 'work-main__show')).toEqual([10, 'north', 0, 2])

  const file = join(machine.dir, 'team.json')
  await machine.json('export', file)
  expect(await colleague.json('sync', file, '--yes')).toMatchObject({ inSync: true })
  expect(await given(colleague, 'work-main__show')).toEqual([0, '', 0, 1])
})

testInAgents(
  'a model reaches two instances, each with its own values',
  async (agent) => {
    const machine = sandbox()
    const source = machine.folder('kit', kit())
    for (const name of ['work', 'home']) {
      await install(machine, source, '--as', name, '--yes')
      await machine.json('plugins', 'configure', name, `region=at-${name}`)
    }
    await machine.json('agents', 'connect', idOf(agent))
    const steps = ['work', 'home'].map((name) => ({ gateway: `${name}-main__show`, input: {} }))
    const { results } = await runAgent(machine, agent, { steps })
    expect(results).toEqual([expect.stringContaining('at-work'), expect.stringContaining('at-home')])
  },
  ['claude', 'codex'],
)

test('instances and namesakes share no remote server and no sign-in', async () => {
  const machine = sandbox({ PLUGBOARD_SECRETS: 'file' })
  const { url } = await protectedServer(await issuer())
  const files = pluginFiles('docs', { files: withServer({ type: 'http', url }) })
  const source = machine.folder('docs', files)
  const signedIn = async () =>
    Object.fromEntries(
      (await machine.json('mcp', 'list')).servers.map(({ id, signedIn }) => [id, !!signedIn]),
    )
  for (const flags of [[], ['--as', 'work'], ['--as', 'home']])
    await install(machine, source, '--yes', ...flags)

  await signIn(machine.home, 'work/main', browse)
  expect(await signedIn()).toEqual({ 'docs/main': false, 'work/main': true, 'home/main': false })
  await signIn(machine.home, 'docs/main', browse)
  await machine.json('plugins', 'uninstall', 'work', '--purge')
  await install(machine, source, '--yes', '--as', 'work')
  expect(await signedIn()).toEqual({ 'docs/main': true, 'work/main': false, 'home/main': false })

  await install(machine, machine.folder('other', files), '--yes', '--force')
  expect((await signedIn())['docs/main']).toBe(false)
})

test('a bad name for an instance changes nothing', async () => {
  const machine = sandbox()
  const names = ['kit', 'notes']
  const lab = machine.folder('lab', {
    ...catalogue(
      'lab',
      names.map((name) => ({ name, source: `./${name}` })),
    ),
    ...Object.assign({}, ...names.map((name) => below(name, pluginFiles(name)))),
  })
  const codeOf = async (...args) =>
    (await machine.failure('plugins', 'install', '--marketplace', lab, ...args)).code
  await install(machine, 'kit', '--marketplace', lab)
  await install(machine, 'kit', '--marketplace', lab, '--as', 'work')
  for (const name of ['', '../up', 'a@b', 'two words'])
    expect(await codeOf('kit', '--as', name)).toBe('invalid-name')
  expect(await codeOf('kit', '--as', 'kit')).toBe('name-in-use')
  expect(await codeOf('notes', '--as', 'work')).toBe('name-in-use')
  expect(await codeOf('kit', 'notes', '--as', 'both')).toBe('usage')
  expect(await installedIds(machine)).toEqual(['kit@lab', 'work'])
})
