import { posix } from 'node:path'
import * as z from 'zod/mini'
import { validate } from '../../base'
import type { BundleFolder } from '../folder/bundle-folder'
import type { TreeNode } from '../folder/tree'
import type { McpServer, RemoteServer, StdioServer } from '../model'
import { broken, type Part } from '../reading'
import { withBundleFiles } from '../servers/bundle-files'
import { invalidServer } from '../servers/fields'

const textMap = z._default(z.record(z.string(), z.string()), {})

const fileSchema = z.strictObject({
  $schema: z.literal('https://agent-plugins.org/schemas/1.0.0/mcp.schema.json'),
  mcpServers: z.record(z.string(), z.unknown()),
})

const serverSchema = z.discriminatedUnion(
  'type',
  [
    z.strictObject({
      type: z.literal('stdio'),
      command: z.string(),
      args: z._default(z.array(z.string()), []),
      env: textMap,
      cwd: z._default(z.string(), '${PLUGIN_ROOT}'),
    }),
    z.strictObject({ type: z.enum(['streamable-http', 'sse']), url: z.string(), headers: textMap }),
  ],
  { error: 'must be "stdio", "streamable-http" or "sse"' },
)

/** Throws where the file as a whole breaks the standard. */
export function readStandardServers(folder: BundleFolder, file: TreeNode): Part[] {
  const { path } = file
  const { mcpServers } = validate(fileSchema, folder.json(file), path, 'invalid-servers')
  return Object.entries(mcpServers).map(([name, raw]) => {
    try {
      return { kind: 'mcp', name, server: readStandardServer(folder, name, raw, path) }
    } catch (error) {
      return broken('mcp', name, path, error)
    }
  })
}

function readStandardServer(folder: BundleFolder, name: string, raw: unknown, path: string): McpServer {
  const subject = `MCP server "${name}"`
  const { type: transport, ...fields } = validate(serverSchema, raw, subject, 'invalid-server')
  const server = { name, path, transport, ...fields, strictPlaceholders: true } as McpServer
  const rule = server.transport === 'stdio' ? programRuleBrokenBy(server) : remoteRuleBrokenBy(server)
  if (rule) throw invalidServer(`${subject} breaks the Agent Plugins standard: ${rule}.`)
  if (server.transport !== 'stdio') return server
  // The standard holds arguments to be plain text, never paths to check.
  const command = server.command.replace(/^\.\//, '${PLUGIN_ROOT}/')
  return withBundleFiles(folder, server, { ...server, command, args: [] })
}

function programRuleBrokenBy({ command, env, cwd = '' }: StdioServer): string | undefined {
  if (!/^(\.\/.+|[^\s/\\]+)$/.test(command))
    return '"command" must be one program name, or a path that begins with ./'
  if (Object.keys(env).some((key) => /^PLUGIN_(ROOT|DATA)$/.test(key))) {
    return '"env" may not set PLUGIN_ROOT or PLUGIN_DATA'
  }
  const [base] = /^(\.\/|\$\{PLUGIN_(ROOT|DATA)\}(\/|$))/.exec(cwd) ?? []
  if (!base) return '"cwd" must begin with ./, ${PLUGIN_ROOT} or ${PLUGIN_DATA}'
  const below = posix.join('.', cwd.slice(base.length).replaceAll('\\', '/'))
  return /^\.\.(\/|$)/.test(below) ? '"cwd" must stay inside the folder that it begins with' : undefined
}

function remoteRuleBrokenBy({ url, headers }: RemoteServer): string | undefined {
  if (!/^https?:\/\//i.test(url) || !URL.canParse(url)) return '"url" must be an absolute http or https URL'
  const { protocol, hostname, username, password } = new URL(url)
  if (username || password || url.includes('#')) return '"url" may hold no user info and no fragment'
  if (protocol === 'http:' && !/^(localhost|127(\.\d+){3}|\[::1\])$/.test(hostname)) {
    return '"url" must use https, unless it is on this machine'
  }
  const names = Object.keys(headers).map((header) => header.toLowerCase())
  if (new Set(names).size < names.length) return 'no header may be given twice'
  const isValid = ([header, value]: [string, string]): boolean =>
    /^[\w!#$%&'*+.^`|~-]+$/.test(header) && /^[\t -~\u0080-\u00ff]*$/.test(value)
  return Object.entries(headers).every(isValid) ? undefined : 'headers must have valid names and values'
}
