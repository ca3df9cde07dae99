import { isObject, type JsonObject } from '../../base'
import type { BundleFolder } from '../folder/bundle-folder'
import { readUserConfig } from '../parts/options'
import { readServer } from '../parts/servers'
import type { FormatAdapter, Manifest, Part, Reading } from '../reading'
import { objectOf, textOf, textsOf } from '../values'
import { CLAUDE_LAYOUT } from './claude'

export const mcpb: FormatAdapter = {
  manifest: 'manifest.json',
  read(folder, { earlier }) {
    const file = earlier.length === 0 && folder.find('manifest.json')
    if (!file) return undefined
    // Beside other components, a manifest that does not parse may well be something else's.
    const isOptional = CLAUDE_LAYOUT.some((path) => folder.find(path))
    const values = isOptional ? folder.attempt(file.path, () => folder.json(file)) : folder.json(file)
    return values && isMcpbManifest(values) ? readMcpb(folder, { path: file.path, values }) : undefined
  },
}

/** Browser extensions and web apps have a `manifest.json` too. */
function isMcpbManifest(values: JsonObject): boolean {
  return (
    isObject(values.server) &&
    ['manifest_version', 'mcpb_version', 'dxt_version'].some((key) => key in values)
  )
}

/** An unpacked `.mcpb` or `.dxt`: one local MCP server, made for Claude. */
function readMcpb(folder: BundleFolder, manifest: Manifest): Reading {
  const parts = [readPackedServer(folder, manifest)]
  return { format: 'claude', manifest, parts, options: readUserConfig(manifest.values.user_config) }
}

function readPackedServer(folder: BundleFolder, { path, values }: Manifest): Part {
  const name = textOf(values.name) ?? folder.name
  const platforms = textsOf(objectOf(values.compatibility).platforms)
  if (platforms.length > 0 && !platforms.includes(process.platform)) {
    return {
      kind: 'mcp',
      name,
      path,
      status: 'not-run',
      reason: `It is made only for ${platforms.join(' and ')}.`,
    }
  }
  const server = objectOf(values.server)
  const config = objectOf(server.mcp_config)
  const override = objectOf(objectOf(config.platform_overrides)[process.platform])
  const entry = {
    cwd: '.',
    ...(server.type === 'uv' && {
      command: 'uv',
      args: ['run', '--directory', '${__dirname}', server.entry_point],
    }),
    ...config,
    ...override,
    env: { ...objectOf(config.env), ...objectOf(override.env) },
  }
  const part = readServer(folder, 'mcp', name, entry, path)
  if ('server' in part && 'command' in part.server) part.server.spreadsLists = true
  return part
}
