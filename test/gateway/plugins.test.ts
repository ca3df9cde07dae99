import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { namesFile } from '../../src/main/tool-names/remembered'
import { withStoreLock } from '../../src/main/store/lock'
import { connectAgent } from '../support/agent'
import { writeFiles } from '../support/environment'
import { sandbox } from '../support/sandbox'
import { configure, journalOf, STUB } from './servers'

function bundle(machine, name, description = {}, files = {}) {
  const args = ['${CLAUDE_PLUGIN_ROOT}/server.mjs', JSON.stringify(description)]
  return machine.folder(name, {
    '.claude-plugin/plugin.json': { name },
    '.mcp.json': { mcpServers: { db: { command: 'node', args } } },
    'server.mjs': readFileSync(STUB, 'utf8'),
    ...files,
  })
}

const SKILL = { 'skills/tidy/SKILL.md': '---\nname: tidy\ndescription: Tidy a folder\n---\nSort it.\n' }

test('an install, a toggle and a removal reach a connected agent, and move no other name', async () => {
  const machine = sandbox()
  const agent = await connectAgent(machine)
  expect(await agent.toolNames()).toEqual([])
  const after = async (...command) => {
    const before = agent.heard('tools')
    await machine.json('plugins', ...command)
    await expect.poll(() => agent.heard('tools')).toBeGreaterThan(before)
    return agent.toolNames()
  }

  expect(await after('install', bundle(machine, 'zulu'), '--yes')).toEqual(['db__echo'])
  expect(await after('install', bundle(machine, 'alpha'), '--yes')).toEqual(['db-2__echo', 'db__echo'])
  expect(await after('disable', 'alpha')).toEqual(['db__echo'])
  expect(await after('enable', 'alpha')).toEqual(['db-2__echo', 'db__echo'])
  expect(await after('uninstall', 'zulu')).toEqual(['db-2__echo'])
})

test('a server that waits for approval is not started', async () => {
  const machine = sandbox()
  const journal = journalOf(machine)
  await machine.json('plugins', 'install', bundle(machine, 'kit', { journal: journal.file }))
  const agent = await connectAgent(machine)

  expect(await agent.toolNames()).toEqual([])
  await expect(agent.call('db__echo')).rejects.toThrow('No tool')
  expect(journal.lines()).toEqual([])
  await machine.json('plugins', 'approve', 'kit', '--yes')
  expect(await agent.toolNames()).toEqual(['db__echo'])
})

test('a plugin withheld from one agent gives it neither tools nor skills', async () => {
  const machine = sandbox()
  configure(machine, {}, { agents: { entries: { 'claude-code': { withoutPlugins: ['kit'] } } } })
  await machine.json('plugins', 'install', bundle(machine, 'kit', {}, SKILL), '--yes')
  const [native, other] = [await connectAgent(machine, { agent: 'claude-code' }), await connectAgent(machine)]

  expect(await native.toolNames()).toEqual([])
  await expect(native.client.readResource({ uri: 'skill://kit/tidy/SKILL.md' })).rejects.toThrow()
  expect(await other.toolNames()).toEqual(['db__echo', 'skills_read', 'skills_search'])
  expect((await other.client.readResource({ uri: 'skill://kit/tidy/SKILL.md' })).contents[0].text).toContain(
    'Sort it.',
  )
})

test('a version stays on disk through two updates while a call uses it, and no longer', async () => {
  const machine = sandbox()
  const journal = journalOf(machine)
  const release = (version) => bundle(machine, 'kit', { tools: ['wait'], journal: journal.file }, { version })
  const update = (version) => release(version) && machine.json('plugins', 'update', 'kit', '--yes')
  const { plugins } = await machine.json('plugins', 'install', release('one'), '--yes')
  const { text } = await connectAgent(machine)
  const readVersion = () => text('db__wait', { until: `${machine.dir}/go`, thenRead: 'version' })

  const underWay = readVersion()
  await expect.poll(journal.lines).toContain('waiting')
  await update('two')
  await update('three')
  writeFiles(machine.dir, { go: '' })
  expect([await underWay, await readVersion()]).toEqual(['one', 'three'])
  await update('four')
  expect(existsSync(plugins[0].root)).toBe(false)
})

test('a call waits for its server through one update after another', async () => {
  const machine = sandbox()
  const journal = journalOf(machine)
  const release = (version) =>
    bundle(machine, 'kit', { journal: journal.file, waitFor: `${machine.dir}/go` }, { version })
  await machine.json('plugins', 'install', release('one'), '--yes')
  const { text } = await connectAgent(machine)

  const underWay = text('db__echo', { text: 'found' })
  await expect.poll(journal.pids).toHaveLength(1)
  for (const version of ['two', 'three']) {
    release(version)
    await machine.json('plugins', 'update', 'kit', '--yes')
  }
  writeFiles(machine.dir, { go: '' })
  expect(await underWay).toBe('found')
})

/** `b` is left under the prefix `db-2`, and `c` under `db-3`. One tool of `b` is denied. */
async function withNamesakes() {
  const machine = sandbox()
  for (const name of ['a', 'b', 'c'])
    await machine.json('plugins', 'install', bundle(machine, name, { tools: ['drop', 'echo'] }), '--yes')
  await machine.json('mcp', 'probe')
  await machine.json('config', 'set', 'tools.deny', '["db-2__drop"]')
  await machine.json('plugins', 'uninstall', 'a')
  const files = [namesFile(machine.home).path, namesFile(machine.home, 'spare').path]
  return { machine, files, served: async () => (await connectAgent(machine)).toolNames() }
}

test('a query writes no names, and does not wait for the lock', async () => {
  const { machine, files } = await withNamesakes()
  for (const file of files) rmSync(file, { force: true })
  await withStoreLock(machine.home, async () => {
    for (const query of ['plugins list', 'plugins inspect b', 'mcp list'])
      await machine.json(...query.split(' '))
  })
  expect(files.filter(existsSync)).toEqual([])
})

test('a damaged names.json moves no name', async () => {
  const { machine, files, served } = await withNamesakes()
  const names = ['db-2__echo', 'db-3__drop', 'db-3__echo']
  writeFileSync(files[0], '{"format":1,')
  expect((await machine.json('plugins', 'list')).plugins).toHaveLength(2)
  expect(await served()).toEqual(names)
  await machine.json('doctor', '--fix')
  expect(await served()).toEqual(names)
})

test('with both copies damaged, plugins are listed, and a repair denies whatever a rule could have meant', async () => {
  const { machine, files, served } = await withNamesakes()
  for (const file of files) writeFileSync(file, '{"format":1,')
  expect((await machine.json('plugins', 'list')).plugins).toHaveLength(2)
  expect(await served()).toEqual([])
  await machine.json('doctor', '--fix')
  expect(await served()).toEqual(['db-2__echo', 'db__echo'])
})

test('gateway restart takes in a linked plugin’s new tools', async () => {
  const machine = sandbox()
  const folder = bundle(machine, 'kit')
  await machine.json('plugins', 'install', folder, '--link', '--yes')
  const agent = await connectAgent(machine)
  expect(await agent.toolNames()).toEqual(['db__echo'])
  await expect.poll(async () => (await machine.json('gateway', 'status')).gateways).toHaveLength(1)

  writeFiles(folder, { 'server.mjs': readFileSync(STUB, 'utf8').replace("['echo']", "['echo', 'fresh']") })
  await machine.json('gateway', 'restart')
  expect(await agent.toolNames()).toEqual(['db__echo', 'db__fresh'])
})
