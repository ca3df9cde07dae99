import type { Diagnostic } from '../../shared/components'
import { own } from '../base'
import { readLspEntry, readMcpEntry, summarise } from '../bundles'
import {
  automationState,
  bareName,
  readConfig,
  readRecords,
  rootOf,
  withKeptValues,
  type Config,
  type Home,
  type InstallRecord,
  type Settings,
} from '../store'
import { bundleOf } from './bundle-of'
import { contributions, isSwitchedOn, shareIdenticalRemotes } from './contributions'
import { mergeValues, type ValueLayer } from './merge-values'
import type { InstalledPlugin, Setup } from './model'
import { overrideServers, type ServerLayer } from './override-servers'
import { isOnIn, type Switches } from './project-switches'
import { inProject, projectTrust } from './project-trust'
import { projectEntry, projectRootOf } from './projects'
import { readWorkspaceSettings } from './workspace'

interface SettingsLayer {
  layer: ServerLayer['layer']
  file: string
  settings: Settings
}

/**
 * Throws where the config, the index or the workspace's settings cannot be read. With `only`, it has just
 * the plugins with these ids, and those whose servers could be shared with them or rival them.
 */
export function readSetup(home: Home, workspace?: string, only?: Set<string>): Setup {
  const written = readConfig(home)
  const records = readRecords(home)
  const config = withKeptValues(home, written, records)
  const local = workspace ? readWorkspaceSettings(home, workspace) : undefined
  const project = workspace && projectRootOf(config, workspace)
  const here = project ? projectEntry(config, project) : undefined
  const plugins = readPlugins(
    home,
    only ? records.filter((record) => only.has(record.id) || mayHaveServers(record)) : records,
    config,
    {
      chosen: here?.entry.plugins ?? {},
      byRepository: local?.settings.plugins?.entries,
    },
  )
  const layers: SettingsLayer[] = [
    { layer: 'user', file: home.config, settings: { mcpServers: config.mcp?.servers } },
    { layer: 'user', file: home.config, settings: config.settings ?? {} },
    ...(local ? [{ layer: 'workspace' as const, file: local.file, settings: local.settings }] : []),
  ]
  const serverLayers = (key: 'mcpServers' | 'lspServers'): ServerLayer[] =>
    layers.map(({ layer, file, settings }) => ({ layer, file, entries: settings[key] }))

  const mcpServers = shareIdenticalRemotes(
    contributions(home, plugins, 'mcp', ({ summary }) => summary.mcpServers),
  )
  const lspServers = contributions(home, plugins, 'lsp', ({ summary }) => summary.lspServers)
  const trust = workspace ? projectTrust(home, workspace, local?.trusted) : undefined
  const awaitsTrust = !!local && !local.trusted && Object.keys(local.guarded).length > 0
  const diagnostics = awaitsTrust ? [untrusted(local.file)] : []

  return {
    home,
    workspace,
    project,
    config,
    plugins,
    mcpServers: inProject(
      overrideServers(mcpServers, serverLayers('mcpServers'), readMcpEntry, diagnostics),
      trust,
    ),
    lspServers: inProject(
      overrideServers(lspServers, serverLayers('lspServers'), readLspEntry, diagnostics),
      trust,
    ),
    hookPacks: contributions(home, plugins, 'hook-pack', ({ summary }) => summary.hookPacks),
    policies: [
      { source: 'tools', policy: config.tools ?? {} },
      ...(here?.entry.tools ? [{ source: `projects.${here.key}.tools`, policy: here.entry.tools }] : []),
      ...layers.flatMap(({ layer, settings: { tools } }) =>
        tools ? [{ source: layer === 'user' ? 'settings.tools' : 'workspace tools', policy: tools }] : [],
      ),
    ],
    ...mergeValues([...plugins.flatMap(defaultsOf), ...layers.map(valuesOf)]),
    awaitsTrust,
    diagnostics,
  }
}

function mayHaveServers({ origin, summary }: InstallRecord): boolean {
  return origin.source.kind === 'link' || summary.mcpServers.length + summary.lspServers.length > 0
}

function readPlugins(
  home: Home,
  records: InstallRecord[],
  config: Config,
  switches: Switches,
): InstalledPlugin[] {
  return records.map((record) => {
    const entry = own(config.plugins?.entries, record.id) ?? {}
    const summary =
      record.origin.source.kind === 'link' ? summarise(bundleOf(home, { record })) : record.summary
    const enabledEverywhere = entry.enabled ?? summary.defaultEnabled
    const automation = automationState(record.automation, summary)
    return {
      id: record.id,
      name: bareName(record.id),
      record,
      summary,
      root: rootOf(home, record),
      enabled: isOnIn(switches, { id: record.id, enabledEverywhere }),
      enabledEverywhere,
      entry,
      automation,
    }
  })
}

function defaultsOf(plugin: InstalledPlugin): ValueLayer[] {
  const { settings } = plugin.summary
  const applies =
    settings && plugin.enabled && isSwitchedOn(plugin, { kind: 'settings', name: settings.path })
  return applies ? [{ source: `bundle:${plugin.id}`, values: settings.values }] : []
}

function valuesOf({
  layer,
  settings: { mcpServers, lspServers, tools, ...values },
}: SettingsLayer): ValueLayer {
  return { source: layer, values }
}

function untrusted(path: string): Diagnostic {
  return {
    severity: 'warning',
    code: 'untrusted-workspace',
    message: 'The workspace sets commands, URLs or variables. They have no effect until you trust it.',
    path,
    hint: 'Review them with `plugboard trust`.',
  }
}
