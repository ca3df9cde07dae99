import { existsSync } from 'node:fs'
import { tally, type Diagnostic } from '../../../shared/components'
import type { BundleFacts, ComponentView, PluginRow } from '../../../shared/views/plugin'
import { bundleOf, isSwitchedOn, readSetup, type InstalledPlugin } from '../../settings'
import type { Home } from '../../store'
import { withContent } from './components'
import { describeOrigin } from './origin'
import { runningParts } from './running-parts'

/** Every installed plugin, sorted by id. A bundle is read only if it is linked, or has parts switched off. */
export async function listPlugins(home: Home, setup = readSetup(home)): Promise<PluginRow[]> {
  const parts = await runningParts(setup, setup.plugins)
  return setup.plugins
    .map((plugin, index) => rowOf(home, plugin, parts[index]!))
    .sort((a, b) => (a.id < b.id ? -1 : 1))
}

export function listPluginsIn(home: Home, project?: string): Promise<PluginRow[]> {
  return listPlugins(home, readSetup(home, project))
}

export function rowOf(home: Home, plugin: InstalledPlugin, parts: ComponentView[]): PluginRow {
  const { id, record, summary, root, enabled, enabledEverywhere, automation, entry } = plugin
  const hasSwitches = !!entry.disabled?.length
  const named = hasSwitches ? withContent(parts, bundleOf(home, plugin)) : parts
  const on = named.filter((part) => part.enabled !== false && isSwitchedOn(plugin, part))
  const counts = tally([...on, ...(hasSwitches ? [] : summary.counts)])
  const isPresent = existsSync(root)
  return {
    id,
    ...factsOf(summary),
    installed: true,
    enabled,
    enabledEverywhere,
    root,
    origin: describeOrigin(record.origin),
    commit: record.current.commit,
    instanceOf: record.origin.instanceOf,
    linked: record.origin.source.kind === 'link',
    pinned: record.pinned ?? false,
    automation,
    counts: isPresent ? counts : tally(counts.map((row) => ({ ...row, status: 'broken' }))),
    partsOff: named.length - on.length || undefined,
    toolCount: on.reduce((sum, { tools }) => sum + (tools?.length ?? 0), 0),
    diagnostics: isPresent ? summary.diagnostics : [filesGone(root)],
  }
}

export function factsOf(bundle: BundleFacts): BundleFacts {
  const { name, displayName, version, description, author, homepage, license, category } = bundle
  const { logo, readme, format, formats, options } = bundle
  return {
    name,
    displayName,
    version,
    description,
    author,
    homepage,
    license,
    category,
    logo,
    readme,
    format,
    formats,
    options,
  }
}

export const FILES_GONE = 'files-gone'

function filesGone(path: string): Diagnostic {
  const hint = 'Run `plugboard doctor --fix` to fetch them again.'
  return { severity: 'error', code: FILES_GONE, message: 'The files of this plugin are gone.', path, hint }
}
