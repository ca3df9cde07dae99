import { componentKey, type ComponentKind } from '../../shared/components'
import { variablesOf, type McpServer } from '../bundles'
import { dataFolder, isApproved, ownerOf, type Home } from '../store'
import type { Effective, InstalledPlugin, PluginContext } from './model'

export const serverId = (pluginId: string, name: string): string => `${pluginId}/${name}`

export function contextOf(home: Home, { id, root, record, summary, entry }: InstalledPlugin): PluginContext {
  const owner = ownerOf(record)
  return {
    id,
    owner,
    instance: record.origin.instanceOf && id,
    root,
    dataDir: dataFolder(home, owner),
    // A namesake with the same files must not take over a running server.
    contentHash: record.current.contentHash + (owner === id ? '' : owner),
    options: summary.options,
    optionValues: entry.options ?? {},
  }
}

/** An instance, and a plugin that has followed a namesake, keep their remote servers and sign-ins to themselves. */
export function sharesServers({ id, owner, instance }: PluginContext): boolean {
  return owner === id && !instance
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
  return plugins
    .filter((plugin) => specsOf(plugin).length > 0)
    .flatMap((plugin) =>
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

function sharingKey({ spec, plugin }: Effective<McpServer>): string | undefined {
  // Each plugin holds its own values, so the same placeholder may stand for two accounts.
  if (spec.transport === 'stdio' || variablesOf(spec).length > 0 || !sharesServers(plugin!)) return undefined
  const { name, transport, url, headers, oauth, onlyTools, withoutTools } = spec
  const sortedHeaders = Object.entries(headers).sort()
  return JSON.stringify([name, transport, url, sortedHeaders, oauth, onlyTools, withoutTools])
}
