// Subagents that are allowed a whole MCP server, in agents that take only single tools.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { stub } from '../gateway/servers'
import { markdown } from '../support/agent'
import { testInAgents } from '../support/each-agent'
import { runAgent } from '../support/real-agents'
import { sandbox } from '../support/sandbox'
import { connect, installKit, subagentName } from './fixture'

const kitWith = (limits) => ({
  '.claude-plugin/plugin.json': { name: 'kit' },
  '.mcp.json': {
    mcpServers: {
      db: stub({ tools: ['get_row', 'put_row', 'rows.drop', 'denied'] }),
      mail: stub({ tools: ['get_mail', 'send'] }),
    },
  },
  'agents/clerk.md': markdown({ name: 'clerk', description: 'Files', ...limits }, 'File.'),
})

const clerkIn = async (machine, agent) =>
  (await machine.json('plugins', 'inspect', 'kit')).plugins[0].components.find(({ kind }) => kind === 'agent')
    .agents[agent]

testInAgents(
  "a subagent gets its servers' tools from the second session on, and no others",
  async (agent) => {
    const machine = sandbox()
    const tools = 'Read, mcp__plugin_kit_db, mcp__mail__get_*'
    await installKit(machine, [], kitWith({ tools, disallowedTools: 'mcp__db__rows_drop' }))
    await machine.json('config', 'set', 'tools.deny', '["db__denied"]')
    await connect(machine, agent)
    expect((await clerkIn(machine, agent)).partly).toBe(true)
    const offered = async (...then) => {
      const { subagent } = await runAgent(machine, agent, {
        steps: [{ subagent: subagentName(agent, 'clerk') }, ...then],
      })
      return subagent[0].tools.flatMap(({ name }) => /[a-z]+__.*/.exec(name) ?? []).sort()
    }
    const untilHandedOver = 'until grep -rqs --include=clerk.md db__put_row ~; do sleep 0.2; done'
    expect(await offered({ shell: untilHandedOver })).toEqual([])
    expect(await offered()).toEqual(['db__get_row', 'db__put_row', 'mail__get_mail'])
    expect(await clerkIn(machine, agent)).toEqual({ route: 'native' })
  },
  ['gemini', 'copilot'],
)

test("a subagent's list follows its server's tools, and the badge the list", async () => {
  const machine = sandbox()
  await installKit(machine, [], kitWith({ tools: 'mcp__mine__*, mcp__mail' }))
  await connect(machine, 'gemini')
  const file = join(machine.userHome, '.gemini/extensions/plugboard-kit/agents/clerk.md')
  const after = async (tools, ...probed) => {
    await machine.json('mcp', 'set', 'mine', JSON.stringify(stub({ tools })))
    await machine.json('mcp', 'probe', ...probed)
    return [readFileSync(file, 'utf8').match(/(?<=mcp_plugboard_)[^"]+/g), await clerkIn(machine, 'gemini')]
  }
  expect(await after(['a'], 'mine')).toMatchObject([['mine__a'], { partly: true }])
  expect(await after(['a', 'b'])).toEqual([
    ['mine__a', 'mine__b', 'mail__get_mail', 'mail__send'],
    { route: 'native' },
  ])
})
