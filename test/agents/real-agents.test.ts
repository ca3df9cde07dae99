// Against the vendors' own programs: no network, no login.
import { readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { runOffline } from '../../bench/support/peers'
import { configure, everything } from '../gateway/servers'
import { testInAgents } from '../support/each-agent'
import { writeFiles } from '../support/environment'
import { commit } from '../support/plugins'
import { agentProgram, canRun, idOf, runAgent } from '../support/real-agents'
import { sandbox } from '../support/sandbox'
import { LAB, partsOf } from './support'

const CLAUDE = agentProgram('claude')
const CODEX = agentProgram('codex')

const IMPORTED = [
  { agent: 'claude', id: 'claude-code', program: CLAUDE, install: 'install' },
  { agent: 'codex', id: 'codex', program: CODEX, install: 'add' },
  { agent: 'copilot', id: 'copilot', program: agentProgram('copilot'), install: 'install' },
]

testInAgents('a tool call goes through the gateway, and its result reaches the model', async (agent) => {
  const machine = sandbox()
  configure(machine, { demo: everything })
  await machine.json('agents', 'connect', idOf(agent))
  const { results } = await runAgent(machine, agent, {
    steps: [{ gateway: 'demo__get-sum', input: { a: 1200, b: 34 } }],
  })
  expect(results).toEqual([expect.stringContaining('1234')])
})

test.runIf(canRun('claude'))('Claude Code connects to the gateway', async () => {
  const machine = sandbox()
  writeFiles(machine.userHome, {
    '.claude.json': { projects: { [machine.workspace]: { hasTrustDialogAccepted: true } } },
  })
  await machine.json('agents', 'connect', 'claude-code')
  expect(runOffline(machine, CLAUDE, 'mcp', 'get', 'plugboard')).toContain('✔ Connected')

  runOffline(machine, CLAUDE, 'mcp', 'add', '--scope', 'user', 'later', '--', 'true')
  await machine.json('agents', 'disconnect', 'claude-code')
  const { mcpServers } = JSON.parse(readFileSync(join(machine.userHome, '.claude.json'), 'utf8'))
  expect(Object.keys(mcpServers)).toEqual(['later'])
})

test.runIf(canRun('codex'))('Codex lists the gateway', async () => {
  const machine = sandbox()
  const listed = () => JSON.parse(runOffline(machine, CODEX, 'mcp', 'list', '--json'))
  await machine.json('agents', 'connect', 'codex')
  const { command, args } = await machine.json('agents', 'snippet', 'codex')
  expect(listed()).toMatchObject([{ name: 'plugboard', enabled: true, transport: { command, args } }])

  runOffline(machine, CODEX, 'mcp', 'add', 'later', '--', 'true')
  await machine.json('agents', 'disconnect', 'codex')
  expect(listed()).toMatchObject([{ name: 'later' }])
})

describe.each(IMPORTED)('what $id installed', ({ agent, id, program, install }) => {
  test.runIf(canRun(agent)).each(['folder', 'repository'])(
    'from a %s imports with the same components, and syncs to another machine',
    async (kind) => {
      const [machine, other] = [sandbox(), sandbox()]
      const lab = machine.folder('lab', LAB)
      const url = 'https://127.0.0.1:1/lab.git'
      const head = commit(lab)
      for (const { userHome } of [machine, other]) {
        writeFiles(userHome, { '.gitconfig': `[url "file://${lab}"]\ninsteadOf = ${url}\n` })
      }
      runOffline(machine, program, 'plugin', 'marketplace', 'add', kind === 'folder' ? lab : url)
      for (const name of ['kit@lab', 'red@lab']) runOffline(machine, program, 'plugin', install, name)

      // Importing must not need the repository.
      rmSync(join(machine.userHome, '.gitconfig'))
      const { installed, marketplaces } = await machine.json('agents', 'import', id, '--yes')
      const { plugins } = await other.json('plugins', 'inspect', 'kit', 'red', '--marketplace', lab)
      expect(installed.map(partsOf)).toEqual(plugins.map(partsOf))
      expect(marketplaces).toMatchObject([{ id: 'lab', state: 'new' }])
      // Copilot does not record the commit of its copy.
      if (kind === 'repository' && agent !== 'copilot') expect(installed[0].commit).toBe(head)

      const synced = await other.json('sync', (await machine.json('export')).file, '--yes')
      expect(synced.installed.map(partsOf)).toEqual(installed.map(partsOf))
    },
  )
})
