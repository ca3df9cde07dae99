// An extension written for Gemini CLI, as other agents get it.
import { pathToFileURL } from 'node:url'
import { expect, test } from 'vitest'
import { everything } from '../gateway/servers'
import { testInAgents } from '../support/each-agent'
import { runAgent } from '../support/real-agents'
import { sandbox } from '../support/sandbox'
import { connect, installKit } from './fixture'

const FILES = {
  'gemini-extension.json': {
    name: 'kit',
    settings: [{ name: 'Size', envVar: 'DRAW_SIZE' }],
    mcpServers: { draw: { command: 'node', args: ['${extensionPath}${/}server.mjs'], timeout: 600 } },
  },
  'server.mjs': `await import(${JSON.stringify(pathToFileURL(everything.args[0]).href)})`,
  'GEMINI.md': 'CONTEXT @./more.md',
  'more.md': 'IMPORTED',
  'commands/draw.toml': 'prompt = "DRAW {{args}} for $5"',
}

testInAgents(
  'gets its context and its command',
  async (agent) => {
    const machine = sandbox()
    await installKit(machine, ['--automation'], FILES)
    await connect(machine, agent)
    const { first } = await runAgent(machine, agent, { command: 'kit:draw a-cat' })
    expect(first.context).toContain('CONTEXT IMPORTED')
    expect(first.context).toContain('DRAW a-cat for $5')
  },
  ['claude', 'gemini'],
)

test('its server starts from its folder, gets its settings, and has minutes for a call', async () => {
  const machine = sandbox()
  await installKit(machine, [], FILES)
  await machine.json('plugins', 'configure', 'kit', 'DRAW_SIZE=poster')
  const call = async (...args) => (await machine.run('mcp', 'call', ...args)).stdout
  expect(await call('draw__get-env')).toContain('poster')
  expect(await call('draw__trigger-long-running-operation', '{"duration": 1.5, "steps": 1}')).toContain(
    'completed',
  )
})
