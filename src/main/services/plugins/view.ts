import { tally } from '../../../shared/components'
import type { ComponentView, PluginView } from '../../../shared/views/plugin'
import { automationOf } from '../../bundles/automation'
import type { Bundle } from '../../bundles/model'
import { checkReadiness } from '../../runtime/readiness'
import { bundleOf } from '../../settings/bundle-of'
import { fromBundle, isSwitchedOn } from '../../settings/contributions'
import type { InstalledPlugin, PluginContext, Setup } from '../../settings/model'
import { readSetup } from '../../settings/read-setup'
import { idFinder } from '../../store/find-record'
import { dataFolder, type Home } from '../../store/home'
import { setAsideNotice } from '../install/set-aside-notice'
import { hookPackView, notRunViews, serverView, settingsView, skillView } from './components'
import { factsOf, FILES_GONE, rowOf } from './list'
import { runningParts } from './running-parts'

/** Installed plugins with all their components, by id or unambiguous name. */
export async function viewPlugins(home: Home, ids: string[]): Promise<PluginView[]> {
  const setup = readSetup(home)
  return viewInstalled(setup, ids.map(idFinder(setup.plugins)))
}

export async function viewInstalled(setup: Setup, plugins: InstalledPlugin[]): Promise<PluginView[]> {
  const parts = await runningParts(setup, plugins)
  return plugins.map((plugin, index) => {
    const row = rowOf(plugin, parts[index]!)
    const bundle = bundleOf(setup.home, plugin)
    const gone = row.diagnostics.find(({ code }) => code === FILES_GONE)
    const components = withContent(parts[index]!, bundle).map((component) => ({
      ...component,
      enabled: component.enabled && isSwitchedOn(plugin, component),
      ...(gone && { status: 'broken' as const, reason: gone.message, remedy: undefined }),
    }))
    return {
      ...row,
      components,
      diagnostics: gone ? [gone] : [...bundle.diagnostics, ...setAsideNotice(setup.home, plugin.id)],
    }
  })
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

function withContent(parts: ComponentView[], bundle: Bundle): ComponentView[] {
  return [...parts, ...bundle.skills.map(skillView), ...notRunViews(bundle)]
}
