import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { stub } from '../gateway/servers'
import { testInAgents } from '../support/each-agent'
import { writeFiles } from '../support/environment'
import { connectGateway } from '../support/gateway'
import { commit, configOf, install, pluginFiles, withServer } from '../support/plugins'
import { idOf, runAgent } from '../support/real-agents'
import { sandbox } from '../support/sandbox'

async function teamAndMachine() {
  const [colleague, machine] = [sandbox(), sandbox()]
  const files = withServer(stub({ tools: ['read', 'write', 'wipe'] }))
  const kit = colleague.folder('kit', pluginFiles('kit', { files }))
  await install(colleague, kit, '--yes')
  await colleague.json('mcp', 'probe')
  await colleague.json('config', 'set', 'tools.deny', '["main__wipe"]')
  await colleague.json('config', 'set', 'agents.entries.codex.tools.deny', '["main__write"]')
  commit(machine.workspace, { 'src/a.txt': 'a' })
  return { colleague, machine, kit, file: (await colleague.json('export')).file }
}

async function switchedOn(machine, ...args) {
  const { plugins } = await machine.json('plugins', 'list', ...args)
  return plugins.filter(({ enabled }) => enabled).map(({ id }) => id)
}

test("a file's plugins and rules hold in its project, and nowhere else", async () => {
  const { machine, file } = await teamAndMachine()
  await install(machine, machine.folder('mine', pluginFiles('mine')))
  expect(await machine.json('sync', file, '--project', 'src', '--yes')).toMatchObject({
    inSync: true,
    extra: ['mine'],
  })
  expect(await switchedOn(machine)).toEqual(['mine'])
  expect(await switchedOn(machine, '--project')).toEqual(['kit', 'mine'])
  expect(configOf(machine).tools).toBeUndefined()
  expect((await machine.json('sync', file, '--project', '--check')).inSync).toBe(true)
  expect((await machine.failure('sync', file, '--check')).code).toBe('out-of-sync')

  const agent = await connectGateway(machine, { agent: 'codex' })
  try {
    const { tools } = await agent.client.listTools()
    expect(tools.map(({ name }) => name).filter((name) => name.startsWith('main'))).toEqual(['main__read'])
  } finally {
    await agent.close()
  }

  await machine.json('sync', file, '--project', '--prune', '--yes')
  expect(await switchedOn(machine, '--project')).toEqual(['kit'])
  expect(await switchedOn(machine)).toEqual(['mine'])
})

test('a part that other projects use is not switched off, and the sync says so', async () => {
  const { colleague, machine, kit, file } = await teamAndMachine()
  await colleague.json('plugins', 'disable', 'kit', '--component', 'skill:tidy')
  await colleague.json('export')
  await install(machine, kit, '--yes')
  const { status, stdout } = await machine.run('sync', file, '--project', '--yes')
  expect([status, stdout]).toEqual([1, expect.stringContaining('switch off skill:tidy')])
  expect(configOf(machine).plugins.entries.kit).toEqual({ enabled: true })
})

test("an export of a project has that project's plugins on, and keeps the rules that a sync gave it", async () => {
  const { machine, file } = await teamAndMachine()
  await machine.json('sync', file, '--project', '--yes')
  await machine.json('config', 'set', 'tools.deny', '["other__*"]')
  const exported = async (...args) => {
    const { file, diagnostics } = await machine.json('export', ...args)
    return { ...JSON.parse(readFileSync(file, 'utf8')), codes: diagnostics.map(({ code }) => code) }
  }
  expect(await exported()).toMatchObject({
    plugins: { kit: { enabled: false } },
    tools: { deny: ['other__*'] },
    codes: ['local-source', 'project-only'],
  })
  expect(await exported('--project')).toMatchObject({
    plugins: { kit: { enabled: true } },
    tools: { deny: ['main__wipe', 'other__*'] },
    agents: { codex: { tools: { deny: ['main__write'] } } },
    codes: ['local-source'],
  })
})

test('a project that is not there changes nothing', async () => {
  const { machine, file } = await teamAndMachine()
  expect((await machine.failure('sync', file, '--project', 'absent', '--yes')).code).toBe('not-found')
  expect(await switchedOn(machine)).toEqual([])
})

testInAgents("a file's skill reaches the model in its project alone", async (agent) => {
  const { machine, file } = await teamAndMachine()
  // These two heed a project's files only where the user has told them to trust it.
  writeFiles(machine.userHome, {
    '.copilot/config.json': { trustedFolders: [machine.workspace] },
    '.codex/config.toml': `[projects."${machine.workspace}"]\ntrust_level = "trusted"\n`,
  })
  await machine.json('agents', 'connect', idOf(agent))
  await machine.json('sync', file, '--project', '--yes')
  const elsewhere = machine.folder('elsewhere')
  commit(elsewhere, { 'b.txt': 'b' })
  const seenIn = async (cwd) =>
    JSON.stringify((await runAgent(machine, agent, { prompt: 'Hello', cwd })).first.body)
  expect(await seenIn(machine.workspace)).toContain('tidy')
  expect(await seenIn(elsewhere)).not.toContain('tidy')
})

test("a badge says where an agent heeds a project's plugins only once it trusts the folder", async () => {
  const { machine, file } = await teamAndMachine()
  for (const agent of ['claude-code', 'codex']) await machine.json('agents', 'connect', agent)
  const { installed } = await machine.json('sync', file, '--project', '--yes')
  const { agents } = installed[0].components.find(({ kind }) => kind === 'skill')
  expect(agents).toMatchObject({
    'claude-code': { route: 'native' },
    codex: { caveat: expect.stringContaining('trust') },
  })
  expect(agents['claude-code'].caveat).toBeUndefined()
})
