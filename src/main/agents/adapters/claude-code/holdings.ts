import { existsSync } from 'node:fs'
import { basename, join } from 'node:path'
import { own, type JsonObject } from '../../../base'
import { textOf, textsOf } from '../../../bundles'
import type { Agent } from '../../adapter'
import type { Holdings, TheirPlugin, ToolRule, ToolRules } from '../../import/model'
import {
  foldersIn,
  jsonSetting,
  marketplaceOf,
  objectAt,
  readJsonObject,
  splitPluginKey,
} from '../../import/their-files'
import { isKeptOff } from './server-lists'

/** Sensitive options lie in `.credentials.json`, which is never opened: the user is asked for them again. */
export function claudeCodeHoldings({ folder }: Agent, config: JsonObject): Holdings {
  const store = process.env.CLAUDE_CODE_PLUGIN_CACHE_DIR || join(folder, 'plugins')
  const file = join(folder, 'settings.json')
  const settings = readJsonObject(file)
  const installed = objectAt(readJsonObject(join(store, 'installed_plugins.json')), 'plugins')
  const known = {
    ...objectAt(settings, 'extraKnownMarketplaces'),
    ...readJsonObject(join(store, 'known_marketplaces.json')),
  }
  const unrecorded = foldersIn(join(folder, 'skills')).filter((path) =>
    existsSync(join(path, '.claude-plugin')),
  )
  return {
    plugins: [
      ...Object.entries(installed).flatMap(([key, installs]) =>
        pluginOf(key, installs, settings).map((plugin) => ({
          ...plugin,
          dataFolder: join(store, 'data', key.replace(/[^\w-]/g, '-')),
          switchOff: jsonSetting(file, ['enabledPlugins', key], { value: false }),
        })),
      ),
      ...unrecorded.map((path) => ({
        name: basename(path),
        folder: path,
        enabled: objectAt(settings, 'enabledPlugins')[`${basename(path)}@skills-dir`] !== false,
      })),
    ],
    marketplaces: Object.entries(known).map(([name, record]) => marketplaceOf(name, record)),
    blocksServer: (name, plugin, address = objectAt(config, 'mcpServers', name)) =>
      isKeptOff(settings, plugin ? `plugin:${plugin.name}:${name}` : name, address),
  }
}

function pluginOf(key: string, installs: unknown, settings: JsonObject): TheirPlugin[] {
  const records = [installs].flat().map((record) => objectAt(record))
  const everywhere = records.find(
    ({ projectPath, scope }) => !projectPath && scope !== 'project' && scope !== 'local',
  )
  const record = everywhere ?? records[0]
  if (!record) return []
  const { relativeSource, ...declared } = objectAt(record, 'entryDeclarations')
  return [
    {
      ...splitPluginKey(key),
      folder: textOf(record.installPath),
      version: textOf(record.version),
      commit: textOf(record.gitCommitSha),
      enabled: Boolean(own(objectAt(settings, 'enabledPlugins'), key) ?? everywhere),
      projects: records.flatMap(({ projectPath }) => textOf(projectPath) ?? []),
      options: objectAt(settings, 'pluginConfigs', key, 'options'),
      entry: { ...declared, name: splitPluginKey(key).name, source: relativeSource },
    },
  ]
}

/** Includes the rules of single projects: it is safer to block a tool everywhere than to lose the block. */
export function claudeCodeToolRules({ folder, configFile }: Agent, config: JsonObject): ToolRules {
  const inProjects = Object.keys(objectAt(config, 'projects')).flatMap((project) =>
    ['settings.json', 'settings.local.json'].map((name) => join(project, '.claude', name)),
  )
  const rules = [...new Set([join(folder, 'settings.json'), ...inProjects])].flatMap((file) => {
    const permissions = permissionsIn(file)
    return (['deny', 'ask', 'allow'] as const).flatMap((effect) =>
      textsOf(permissions[effect])
        .filter((written) => written.startsWith('mcp__'))
        .map((written) => ({ effect, written, file, glob: globOf(written) })),
    )
  })
  const spelt = (name: string): string => name.replace(/[^\w-]/g, '_')
  // A plugin's server is listed as `plugin:kit:db`, which is spelt like the prefix of its tools.
  const switchedOff = Object.entries(objectAt(config, 'projects')).flatMap(([project, entry]) =>
    textsOf(objectAt(entry).disabledMcpServers).map((written): ToolRule => ({
      effect: 'deny',
      written,
      file: configFile,
      glob: `mcp__${spelt(written)}__*`,
      folder: project,
    })),
  )
  return {
    rules: [...rules, ...switchedOff.filter((rule) => existsSync(rule.folder!))],
    prefixOf: (server, plugin) => `mcp__${spelt(plugin ? `plugin_${plugin.name}_${server}` : server)}__`,
  }
}

/** A server's name alone stands for all its tools. */
function globOf(rule: string): string {
  const name = rule.replace(/\(.*/s, '')
  return name.split('__').length > 2 || name.endsWith('*') ? name : `${name}__*`
}

function permissionsIn(file: string): JsonObject {
  try {
    return objectAt(readJsonObject(file), 'permissions')
  } catch {
    // Claude Code cannot have followed a file that does not parse.
    return {}
  }
}
