import { componentKey, type ComponentKind } from '../../shared/components'
import type { McpServer } from '../bundles/model'
import { variablesOf } from '../bundles/placeholders'
import { isApproved } from '../store/consent'
import { dataFolder, type Home } from '../store/home'
import type { Effective, InstalledPlugin, PluginContext } from './model'

export const serverId = (pluginId: string, name: string): string => `${pluginId}/${name}`

export function contextOf(home: Home, { id, root, record, summary, entry }: InstalledPlugin): PluginContext {
  const { contentHash } = record.current
  const optionValues = entry.options ?? {}
  return { id, root, dataDir: dataFolder(home, id), contentHash, options: summary.options, optionValues }
}

export function isSwitchedOn(
  { entry }: InstalledPlugin,
  component: { kind: ComponentKind; name: string },
): boolean {
  return !entry.disabled?.includes(componentKey(component))
}

export function fromBundle<Spec extends { name: string }>(
  plugin: PluginContext,
  spec: Spec,
): Effective<Spec> {
  const id = serverId(plugin.id, spec.name)
  return {
    id,
    standsFor: [],
    spec,
    layer: 'bundle',
    plugin,
    owners: [plugin.id],
    enabled: true,
    approved: true,
  }
}

/** What the installed plugins bring of one kind, in install order. */
export function contributions<Spec extends { name: string; disabled?: boolean }>(
  home: Home,
  plugins: InstalledPlugin[],
  kind: ComponentKind,
  specsOf: (plugin: InstalledPlugin) => Spec[],
): Effective<Spec>[] {
  return plugins.flatMap((plugin) =>
    specsOf(plugin).map((spec) => ({
      ...fromBundle(contextOf(home, plugin), spec),
      enabled: plugin.enabled && !spec.disabled && isSwitchedOn(plugin, { kind, name: spec.name }),
      approved: isApproved(plugin.record.current, plugin.summary, { kind, name: spec.name }),
    })),
  )
}

/** Makes one server of the identical remote definitions in several bundles. */
export function shareIdenticalRemotes(servers: Effective<McpServer>[]): Effective<McpServer>[] {
  const byKey = new Map<string, Effective<McpServer>>()
  for (const server of servers) {
    const key = sharingKey(server) ?? server.id
    const first = byKey.get(key)
    if (!first) {
      byKey.set(key, server)
      continue
    }
    first.owners.push(...server.owners)
    first.standsFor.push(server.id)
    // It runs only where one and the same owner is both switched on and approved.
    if (server.enabled) first.approved = server.approved || (first.enabled && first.approved)
    first.enabled ||= server.enabled
  }
  return [...byKey.values()]
}

function sharingKey({ spec }: Effective<McpServer>): string | undefined {
  // Each plugin holds its own values, so the same placeholder may stand for two accounts.
  if (spec.transport === 'stdio' || variablesOf(spec).length > 0) return undefined
  const { name, transport, url, headers, oauth, onlyTools, withoutTools } = spec
  const sortedHeaders = Object.entries(headers).sort()
  return JSON.stringify([name, transport, url, sortedHeaders, oauth, onlyTools, withoutTools])
}
