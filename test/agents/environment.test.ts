import { expect } from 'vitest'
import { stubEntry } from '../mcp/support/servers'
import { testInAgents } from '../support/each-agent'
import { install, pluginFiles, withServer } from '../support/plugins'
import { runAgent } from '../support/real-agents'
import { sandbox } from '../support/sandbox'

testInAgents(
  "passes the terminal's proxy and account on to a plugin's server, but no credential",
  async (agent) => {
    const machine = sandbox()
    await install(
      machine,
      machine.folder('kit', pluginFiles('kit', { files: withServer(stubEntry('env')) })),
      '--yes',
    )
    await machine.json('agents', 'connect', 'codex')
    const passed = { HTTPS_PROXY: 'http://127.0.0.1:9', AWS_PROFILE: 'staging' }
    const env = { ...passed, AWS_SECRET_ACCESS_KEY: 'made-up' }
    const { results } = await runAgent(machine, agent, {
      prompt: 'Go.',
      env,
      steps: [{ gateway: 'main__env', input: {} }],
    })
    const seen = JSON.parse(Buffer.from(/[\da-f]{100,}/.exec(results[0])[0], 'hex').toString())
    expect(seen).toMatchObject(passed)
    expect(seen).not.toHaveProperty('AWS_SECRET_ACCESS_KEY')
  },
  ['codex'],
)
