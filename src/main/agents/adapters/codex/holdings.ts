import { basename, join } from 'node:path'
import type { JsonObject } from '../../../base'
import { textOf, textsOf } from '../../../bundles'
import { OUR_NAME, type Agent } from '../../adapter'
import type { Holdings, TheirPlugin, ToolRule, ToolRules } from '../../import/model'
import { newestFolderIn, objectAt, splitPluginKey } from '../../import/their-files'

export function codexHoldings({ folder, configFile }: Agent, config: JsonObject): Holdings {
  const plugins = Object.entries(objectAt(config, 'plugins')).flatMap(([key, entry]) => {
    const { name, marketplace } = splitPluginKey(key)
    if (marketplace === OUR_NAME) return []
    const copy = marketplace && newestFolderIn(join(folder, 'plugins/cache', marketplace, name))
    const version = copy && basename(copy) !== 'local' ? basename(copy) : undefined
    return {
      name,
      marketplace,
      folder: copy,
      isAltered: true,
      version,
      enabled: objectAt(entry).enabled !== false,
      switchOff: {
        file: configFile,
        syntax: 'toml' as const,
        path: ['plugins', key, 'enabled'],
        value: false,
      },
    }
  })
  const marketplaces = Object.entries(objectAt(config, 'marketplaces')).map(([name, entry]) => {
    const { source, source_type: kind, ref } = objectAt(entry)
    const place = textOf(source)
    return {
      name,
      source: place && textOf(ref) ? `${place}#${textOf(ref)}` : place,
      copy: kind === 'local' ? place : join(folder, '.tmp/marketplaces', name),
    }
  })
  const blocksServer: Holdings['blocksServer'] = (name, plugin) =>
    !!plugin && objectAt(config, 'plugins', keyOf(plugin), 'mcp_servers', name).enabled === false
  return { plugins, marketplaces, blocksServer }
}

/**
 * Codex keeps these rules in each server's table and not as names, so a prefix is made up that tells servers
 * apart.
 */
export function codexToolRules({ configFile: file }: Agent, config: JsonObject): ToolRules {
  const prefixOf: ToolRules['prefixOf'] = (server, plugin) => `${plugin ? keyOf(plugin) : ''}/${server}/`
  const rulesIn = (table: JsonObject, owner: string): ToolRule[] =>
    Object.keys(objectAt(table, 'mcp_servers')).flatMap((server) => {
      const entry = objectAt(table, 'mcp_servers', server)
      const rule = (effect: ToolRule['effect'], tool: string, written: string): ToolRule => ({
        effect,
        file,
        written,
        glob: `${owner}/${server}/${tool}`,
      })
      const approval = (tool: string, key: string, mode: unknown): ToolRule[] =>
        mode === 'approve' || mode === 'prompt'
          ? [rule(mode === 'approve' ? 'allow' : 'ask', tool, `${key} = ${mode}`)]
          : []
      return [
        // Only for a plugin's server: one of the user's own is imported with `disabled_tools` in its entry.
        ...textsOf(owner ? entry.disabled_tools : []).map((tool) =>
          rule('deny', tool, `disabled_tools: ${tool}`),
        ),
        ...approval('*', 'default_tools_approval_mode', entry.default_tools_approval_mode),
        ...Object.keys(objectAt(entry, 'tools')).flatMap((tool) =>
          approval(tool, `tools.${tool}.approval_mode`, objectAt(entry, 'tools', tool).approval_mode),
        ),
      ]
    })
  const ofPlugins = Object.keys(objectAt(config, 'plugins')).flatMap((key) =>
    rulesIn(objectAt(config, 'plugins', key), key),
  )
  return { prefixOf, rules: [...rulesIn(config, ''), ...ofPlugins] }
}

const keyOf = ({ name, marketplace }: TheirPlugin): string => (marketplace ? `${name}@${marketplace}` : name)
