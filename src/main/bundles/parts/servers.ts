import { describeError, isObject, PlugboardError, redactUrl, type JsonObject } from '../../base'
import type { BundleFolder } from '../folder/bundle-folder'
import type { TreeNode } from '../folder/tree'
import type { InertComponent } from '../model'
import type { Manifest, Part } from '../reading'
import { withBundleFiles } from '../servers/bundle-files'
import { readLspEntry } from '../servers/lsp-entry'
import { readBundledMcpEntry } from '../servers/mcp-entry'
import { listOf, objectOf } from '../values'
import { locate } from './locate'

type ServerKind = 'mcp' | 'lsp'

const PACKED_SERVER = /\.(mcpb|dxt)$/i
const COMMENT = /^(\$|\/\/|_comment)/
/** Keys under which text describes the file, and is no server. */
const NOTE = /^(_|(name|description|version|comment|inputs)$)/

/** The servers of `files`, then those that the manifest names or holds. A later one wins its name. */
export function readServers(
  folder: BundleFolder,
  kind: ServerKind,
  files: TreeNode[],
  manifest: Manifest,
): Part[] {
  const key = `${kind}Servers`
  const fromMap = (path: string, read: () => JsonObject): Part[] =>
    folder.attempt(path, () =>
      serversIn(read(), key, path).map(([name, raw]) => readServer(folder, kind, name, raw, path)),
    ) ?? []
  const fromFile = (file: TreeNode): Part[] =>
    PACKED_SERVER.test(file.name) ? [packedServer(file.path)] : fromMap(file.path, () => folder.json(file))
  const fromItem = (item: unknown): Part[] => {
    if (isObject(item)) return fromMap(manifest.path, () => item)
    if (typeof item === 'string' && /^https?:/.test(item)) return [packedServer(redactUrl(item))]
    return locate(folder, manifest, key, item).flatMap(fromFile)
  }
  const parts = [...files.flatMap(fromFile), ...listOf(manifest.values[key]).flatMap(fromItem)]
  return [...new Map(parts.map((part) => [part.name, part])).values()]
}

export function readServer(
  folder: BundleFolder,
  kind: ServerKind,
  name: string,
  raw: unknown,
  source: string,
): Part {
  const path = folder.find(source)?.path
  try {
    if (kind === 'lsp')
      return { kind, name, server: withBundleFiles(folder, { ...readLspEntry(name, raw), path }) }
    const server = { ...readBundledMcpEntry(name, raw), path }
    if (objectOf(raw).headersHelper ?? objectOf(raw).http_headers_helper) {
      folder.warn(
        'headers-helper',
        `MCP server "${name}" gets headers from a shell command, which Plugboard does not run.`,
        path,
      )
    }
    return { kind, name, server: server.transport === 'stdio' ? withBundleFiles(folder, server) : server }
  } catch (error) {
    const { code, message, hint } = describeError(error)
    const status = code === 'unsupported-transport' ? 'not-run' : 'broken'
    return { kind, name, path, status, reason: hint ? `${message} ${hint}` : message }
  }
}

/** A map of servers may stand bare, or under the usual key, VS Code's or Codex's. */
function serversIn(map: JsonObject, key: string, path: string): [name: string, raw: unknown][] {
  const isMap = (value: unknown): boolean => isObject(value) && Object.values(value).every(isObject)
  const servers = map[key] ?? [map.servers, map.mcp_servers].find(isMap) ?? map
  if (!isObject(servers) || typeof (servers.command ?? servers.url) === 'string') {
    throw new PlugboardError('invalid-servers', `${path} should give each server under its name.`, {
      hint: `Write {"${key}": {"NAME": {"command": …}}}.`,
    })
  }
  return Object.entries(servers).filter(
    ([name, raw]) => !COMMENT.test(name) && (isObject(raw) || !NOTE.test(name)),
  )
}

function packedServer(location: string): InertComponent {
  const name = location.split('?', 1)[0]!.split('/').at(-1)!.replace(PACKED_SERVER, '')
  const reason = `This server is packed in ${location}. To run it, install that file as a plugin of its own.`
  return { kind: 'mcp', name, status: 'not-run', reason }
}
