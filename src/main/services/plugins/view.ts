import { tally } from '../../../shared/components'
import type { PluginView } from '../../../shared/views/plugin'
import { automationOf, summarise, type Bundle } from '../../bundles'
import { hasLedger } from '../../delivery'
import {
  bundleOf,
  fromBundle,
  isSwitchedOn,
  readSetup,
  type InstalledPlugin,
  type PluginContext,
  type Setup,
} from '../../settings'
import { bareName, dataFolder, idFinder, type Home } from '../../store'
import { setAsideNotice } from '../install/set-aside-notice'
import { checkReadiness } from '../readiness'
import { hookPackView, serverView, settingsView, withContent } from './components'
import { factsOf, FILES_GONE, rowOf } from './list'
import { runningParts } from './running-parts'

export interface Detail {
  /** Nobody will be shown how each part reaches each agent, which takes a plan for every agent. */
  withoutRoutes?: boolean
}

/** Installed plugins with all their components, by id or unambiguous name. */
export async function viewPlugins(home: Home, ids: string[], workspace?: string): Promise<PluginView[]> {
  const setup = readSetup(home, workspace)
  return viewInstalled(setup, ids.map(idFinder(setup.plugins)))
}

/** The plugins that a change was about, by their exact ids. */
export async function viewChanged(
  home: Home,
  ids: string[],
  detail: Detail,
  workspace?: string,
): Promise<PluginView[]> {
  if (ids.length === 0) return []
  const setup = readSetup(home, workspace, detail.withoutRoutes ? new Set(ids) : undefined)
  return viewInstalled(setup, ids.map(idFinder(setup.plugins)), detail)
}

export async function viewInstalled(
  setup: Setup,
  plugins: InstalledPlugin[],
  { withoutRoutes }: Detail = {},
): Promise<PluginView[]> {
  const parts = await runningParts(setup, plugins)
  const withRoutes = withoutRoutes
    ? (view: PluginView) => view
    : await routeViewerFor(setup.home, () => setup)
  return plugins.map((plugin, index) => {
    const row = rowOf(setup.home, plugin, parts[index]!)
    const bundle = bundleOf(setup.home, plugin)
    const gone = row.diagnostics.find(({ code }) => code === FILES_GONE)
    const components = withContent(parts[index]!, bundle).map((component) => ({
      ...component,
      enabled: component.enabled && isSwitchedOn(plugin, component),
      ...(gone && { status: 'broken' as const, reason: gone.message, remedy: undefined }),
    }))
    const diagnostics = gone ? [gone] : [...bundle.diagnostics, ...setAsideNotice(setup.home, plugin.id)]
    return withRoutes({ ...row, components, diagnostics }, bundle)
  })
}

/** Adds to the views of bundles the routes that they would take, were they all installed now. */
export async function withFutureRoutes(
  home: Home,
  previews: { view: PluginView; bundle: Bundle; keepsAutomation?: boolean }[],
): Promise<PluginView[]> {
  const withRoutes = await routeViewerFor(home, () => {
    const setup = readSetup(home)
    const plugins = new Map(setup.plugins.map((plugin) => [plugin.id, plugin]))
    for (const { view, bundle, keepsAutomation } of previews) {
      const { id, root, automation } = view
      const record = { id, origin: { source: { kind: 'folder', path: root } } } as InstalledPlugin['record']
      const blank = {
        id,
        name: bareName(id),
        record,
        root,
        entry: {},
        enabled: true,
        enabledEverywhere: true,
      }
      plugins.set(id, {
        ...blank,
        ...plugins.get(id),
        summary: summarise(bundle),
        automation: keepsAutomation ? 'on' : automation,
      })
    }
    return { ...setup, plugins: [...plugins.values()] }
  })
  return previews.map(({ view, bundle }) => withRoutes(view, bundle))
}

/** With no agent connected, neither the set-up nor the planner is loaded. */
async function routeViewerFor(
  home: Home,
  setupOf: () => Setup,
): Promise<(view: PluginView, bundle: Bundle) => PluginView> {
  const ledger = hasLedger(home)
    ? (await import('../../delivery/read-ledger')).readLedgerIfWhole(home)
    : undefined
  return ledger?.connections.length
    ? (await import('./routes')).routeViewer(setupOf(), ledger)
    : (view) => view
}

interface Whereabouts {
  id: string
  owner?: string
  instance?: string
  root: string
  /** As `describeOrigin` words it. */
  origin: string
  commit?: string
}

/** A bundle as it would be once installed and approved. */
export async function viewBundle(home: Home, bundle: Bundle, whereabouts: Whereabouts): Promise<PluginView> {
  const { id, owner = id, instance, root, origin, commit } = whereabouts
  const { options, settings } = bundle
  const context: PluginContext = {
    id,
    root,
    owner,
    instance,
    dataDir: dataFolder(home, owner),
    contentHash: '',
    options,
    optionValues: {},
  }
  const servers = [...bundle.mcpServers, ...bundle.lspServers].map((spec) => fromBundle(context, spec))
  const readiness = await checkReadiness(home, servers)
  const parts = [
    ...servers.map((server, index) => serverView(server, readiness[index]!)),
    ...bundle.hookPacks.map((pack) => hookPackView(pack, true)),
    ...(settings ? [settingsView(settings)] : []),
  ]
  const components = withContent(parts, bundle)
  return {
    id,
    ...factsOf(bundle),
    installed: false,
    enabled: false,
    root,
    origin,
    commit,
    linked: false,
    pinned: false,
    automation: automationOf(bundle).length > 0 ? 'off' : 'none',
    counts: tally(components),
    toolCount: 0,
    components,
    diagnostics: bundle.diagnostics,
  }
}
