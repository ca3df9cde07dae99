// The client that the official conformance suite drives: Plugboard's pool and sign-in, with this file in
// the place of the agent and the browser.
import { rmSync } from 'node:fs'
import { ServerMemory } from '../../src/main/mcp/listing-cache'
import { McpPool } from '../../src/main/mcp/pool'
import { setServer } from '../../src/main/services/mcp/edit'
import { signIn } from '../../src/main/services/mcp/sign-in'
import { readSetup } from '../../src/main/settings/read-setup'
import { homeAt } from '../../src/main/store/home'
import { makeTempFolder } from '../support/environment'

const SIGN_INS = 2

const { MCP_CONFORMANCE_SCENARIO: scenario, MCP_CONFORMANCE_CONTEXT = '{}' } = process.env
const { client_id, client_secret, toolCalls } = JSON.parse(MCP_CONFORMANCE_CONTEXT)
// A client metadata document is an address that serves as the client's id.
const clientId =
  scenario === 'auth/basic-cimd' ? 'https://conformance-test.local/client-metadata.json' : client_id

process.env.PLUGBOARD_SECRETS = 'file'
const home = homeAt(makeTempFolder())
await setServer(home, 'suite', {
  url: process.argv.at(-1),
  type: 'http',
  oauth: { clientId, clientSecret: client_secret },
})

// These servers also accept a handshake, and would then never see the client for 2026-07-28 that they test.
if (/^(request-metadata|http-)/.test(scenario))
  new ServerMemory(home, readSetup(home).mcpServers[0]).saveHealth({ era: 'modern' })

/** Filling in a form's defaults is the agent's work. They must reach it for that. */
async function acceptDefaults(_method, { requestedSchema }) {
  const defaults = Object.entries(requestedSchema.properties).map(([key, field]) => [key, field.default])
  return { action: 'accept', content: Object.fromEntries(defaults) }
}

const pool = new McpPool({
  home,
  capabilities: () => ({ elicitation: { form: {} } }),
  onRequest: acceptDefaults,
})

async function callEveryTool() {
  const [server] = readSetup(home).mcpServers
  const { tools } = await pool.request(server, 'tools/list')
  if (toolCalls) {
    for (const params of toolCalls) await pool.request(server, 'tools/call', params)
    return
  }
  const call = (name, input) => pool.request(server, 'tools/call', { name, arguments: input })
  if (scenario !== 'json-schema-2020-12-preservation') {
    for (const { name } of tools) await call(name, { a: 2, b: 3 })
    return
  }
  const listed = (await pool.list(server)).tools.find(({ inputSchema }) => inputSchema.$defs)
  await call('json_schema_echo', { schema: listed.inputSchema })
}

async function run(signInsLeft) {
  try {
    await (/^(initialize|json-schema-ref-no-deref)$/.test(scenario)
      ? pool.list(readSetup(home).mcpServers[0])
      : callEveryTool())
  } catch (error) {
    if (error.code !== 'sign-in-needed' || signInsLeft === 0) throw error
    await signIn(home, 'suite', async (url) => void (await fetch(url)))
    await run(signInsLeft - 1)
  }
}

try {
  await run(SIGN_INS)
} finally {
  await pool.close()
  rmSync(home.dir, { recursive: true })
}
