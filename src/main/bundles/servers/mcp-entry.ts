import * as z from 'zod/mini'
import type { Transport } from '../../../shared/components'
import { own, PlugboardError } from '../../base'
import type { McpServer, RemoteServer, StdioServer } from '../model'
import { defined, listOf, nonEmpty, objectOf, textOf } from '../values'
import {
  amount,
  invalidServer,
  milliseconds,
  programFields,
  readFields,
  text,
  textMap,
  texts,
} from './fields'
import { readOAuth } from './oauth'

// Every vendor's spelling of each field.
const entrySchema = z.looseObject({
  ...programFields,
  workingDirectory: text,
  type: text,
  transport: text,
  url: text,
  httpUrl: text,
  serverUrl: text,
  headers: textMap,
  http_headers: textMap,
  env_http_headers: textMap,
  bearer_token_env_var: text,
  connectionTimeoutMs: amount,
  startup_timeout_sec: amount,
  startup_timeout_ms: amount,
  requestTimeoutMs: amount,
  tool_timeout_sec: amount,
  timeout: amount,
  enabled_tools: texts,
  disabled_tools: texts,
  includeTools: texts,
  excludeTools: texts,
  toolFilter: z.optional(z.object({ include: texts, exclude: texts })),
})

type Entry = z.infer<typeof entrySchema>

const TRANSPORTS: Record<string, Transport> = {
  stdio: 'stdio',
  local: 'stdio',
  sse: 'sse',
  http: 'streamable-http',
  streamablehttp: 'streamable-http',
}

/** One of the user's own servers, in any vendor's dialect. Throws `invalid-server` or `unsupported-transport`. */
export function readMcpEntry(name: string, raw: unknown): McpServer {
  const server = readBundledMcpEntry(name, raw)
  if ('url' in server && !server.url) throw invalidServer(`MCP server "${name}" has an empty URL.`)
  return server
}

/** The same for a bundle, which may leave the URL empty for the user to fill in. */
export function readBundledMcpEntry(name: string, raw: unknown): McpServer {
  const subject = `MCP server "${name}"`
  const entry = readFields(entrySchema, raw, subject)
  const command = entry.command?.trim()
  const url = (entry.httpUrl ?? entry.url ?? entry.serverUrl)?.trim()
  const transport = declaredTransport(entry, subject)

  if (command && url) throw invalidServer(`${subject} has both a command and a url.`, 'Keep one of the two.')
  if (!command && url === undefined) throw invalidServer(`${subject} has neither a command nor a url.`)
  if (transport && (transport === 'stdio') !== Boolean(command)) {
    throw invalidServer(
      `${subject} uses the ${transport} transport, but has no ${command ? 'url' : 'command'}.`,
    )
  }
  return defined({
    name,
    description: textOf(entry.description),
    ...(command ? readProgram(entry, command) : readRemote(entry, checkUrl(url ?? '', subject), transport)),
    disabled: entry.enabled === false || entry.disabled || undefined,
    connectionTimeoutMs:
      milliseconds(entry.connectionTimeoutMs ?? entry.startup_timeout_ms) ??
      milliseconds(entry.startup_timeout_sec, 1000),
    requestTimeoutMs:
      milliseconds(entry.requestTimeoutMs) ??
      plainTimeout(entry) ??
      milliseconds(entry.tool_timeout_sec, 1000),
    onlyTools:
      entry.enabled_tools ??
      entry.toolFilter?.include ??
      entry.includeTools?.map((tool) => tool.split('(', 1)[0]!),
    withoutTools: entry.disabled_tools ?? entry.toolFilter?.exclude ?? entry.excludeTools,
  })
}

/**
 * `timeout` is in milliseconds for Claude Code, which ignores less than a second, and in seconds for Cline and
 * Roo Code, whose entries have keys of their own. So a small one can lengthen the default minute, but not shorten it.
 */
function plainTimeout({ timeout = 0, autoApprove, alwaysAllow }: Entry): number | undefined {
  const isSeconds = timeout < 1000 || (timeout <= 3600 && Boolean(autoApprove ?? alwaysAllow))
  return isSeconds ? milliseconds(timeout > 60 ? timeout : 0, 1000) : milliseconds(timeout)
}

function declaredTransport(entry: Entry, subject: string): Transport | undefined {
  const written = entry.transport ?? entry.type ?? (entry.httpUrl && 'http')
  if (!written) return undefined
  const transport = own(TRANSPORTS, written.toLowerCase().replace(/[-_ ]/g, ''))
  if (transport) return transport
  throw new PlugboardError(
    'unsupported-transport',
    `${subject} uses the "${written}" transport. Plugboard speaks stdio, streamable-http and sse.`,
  )
}

function readProgram(entry: Entry, command: string): Omit<StdioServer, 'name'> {
  const forwarded = listOf(entry.env_vars).flatMap(
    (item) => textOf(item) ?? textOf(objectOf(item).name) ?? [],
  )
  return {
    transport: 'stdio',
    command,
    args: entry.args ?? [],
    env: entry.env ?? {},
    cwd: textOf(entry.cwd ?? entry.workingDirectory),
    forwardEnv: nonEmpty(forwarded),
  }
}

function readRemote(entry: Entry, url: string, transport?: Transport): Omit<RemoteServer, 'name'> {
  const fromVariables = Object.entries(entry.env_http_headers ?? {}).map(
    ([header, variable]) => [header, `\${${variable}:-}`] as const,
  )
  const token = entry.bearer_token_env_var
  return {
    transport: transport === 'streamable-http' ? transport : 'sse',
    transportGuessed: transport ? undefined : true,
    url,
    headers: {
      ...entry.http_headers,
      ...entry.headers,
      ...Object.fromEntries(fromVariables),
      ...(token && { Authorization: `Bearer \${${token}}` }),
    },
    oauth: readOAuth(entry),
  }
}

function checkUrl(url: string, subject: string): string {
  // What a placeholder stands for is known, and checked, only at launch.
  if (url === '' || url.startsWith('${')) return url
  if (!/^https?:\/\//i.test(url))
    throw invalidServer(`The url of ${subject} must begin with http:// or https://.`)
  if (!url.includes('${') && !URL.canParse(url))
    throw invalidServer(`The url of ${subject} is not a valid URL.`)
  return url
}
