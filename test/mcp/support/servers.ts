import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { onTestFinished } from 'vitest'
import { readMcpEntry } from '../../../src/main/bundles/servers/mcp-entry'
import { McpPool } from '../../../src/main/mcp/pool'
import { PROJECT } from '../../support/environment'
import { sandbox } from '../../support/sandbox'

export const STUB = join(import.meta.dirname, 'stub-server.js')

export const stubEntry = (mode = 'plain', more = {}) => ({
  command: process.execPath,
  args: [STUB, mode],
  ...more,
})

export const referenceServer = (name) =>
  join(PROJECT, `node_modules/@modelcontextprotocol/server-${name}/dist/index.js`)

export function userServer(entry, id = 'demo') {
  const spec = readMcpEntry(id, entry)
  return { id, standsFor: [], spec, layer: 'user' as const, owners: [], enabled: true, approved: true }
}

export function bundleServer(machine, files, entry, more = {}) {
  const root = machine.folder('kit', files)
  const dataDir = join(machine.home.dir, 'data/kit')
  const plugin = { id: 'kit', root, dataDir, contentHash: 'one', options: [], optionValues: {}, ...more }
  return { ...userServer(entry), id: 'kit/demo', layer: 'bundle' as const, owners: ['kit'], plugin }
}

/** A pool on a throwaway machine, closed when the test ends. */
export function openPool(options = {}, machine = sandbox()) {
  const pool = new McpPool({ home: machine.home, workspace: machine.workspace, ...options })
  onTestFinished(() => pool.close())
  const call = (server, name, input = {}, callOptions = {}) =>
    pool.request(server, 'tools/call', { name, arguments: input }, callOptions)
  return {
    ...machine,
    pool,
    call,
    /** Calls a tool of the stub that answers with JSON text. */
    ask: async (server, name, input = {}, callOptions = {}) =>
      JSON.parse((await call(server, name, input, callOptions)).content[0].text),
  }
}

/** The text of every file below a folder, but for the named ones. */
export function allText(folder, ...except) {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && !except.includes(entry.name))
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), 'utf8'))
    .join('\n')
}

/** The environment that the CLI gives a stub in `env` mode. */
export async function envOf({ json }, server) {
  const { content } = await json('mcp', 'call', `${server}__env`)
  return JSON.parse(Buffer.from(JSON.parse(content[0].text), 'hex').toString())
}
