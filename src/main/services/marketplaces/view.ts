import type { Task } from '../../../shared/views/common'
import type { EntryView, MarketplaceView } from '../../../shared/views/marketplace'
import { redactText } from '../../base'
import { displayFacts, manifestFacts, mergeFacts, pluginId, type DisplayFacts } from '../../bundles'
import { openMarketplace, type Entry, type Marketplace } from '../../marketplaces'
import type { Home } from '../../store'

export interface ViewOptions {
  /** Also read the bundles that need no fetch, for their format, counts and logo. */
  facts?: boolean
}

/** An added marketplace, or any source. */
export async function viewMarketplace(
  home: Home,
  nameOrSource: string,
  { facts }: ViewOptions = {},
  task?: Task,
): Promise<MarketplaceView> {
  const marketplace = await openMarketplace(home, nameOrSource, task)
  const view = marketplaceView(marketplace)
  if (facts) await (await import('./facts')).addFacts(home, marketplace, view.plugins, task)
  return view
}

export function marketplaceView(marketplace: Marketplace): MarketplaceView {
  const { name, displayName, description, source, builtIn, fetchedAt, refreshError, entries, diagnostics } =
    marketplace
  const plugins = [...entries.values()].map((entry) => entryView(entry, name))
  return {
    name,
    displayName,
    description,
    source: redactText(source),
    builtIn,
    fetchedAt,
    refreshError,
    plugins,
    diagnostics,
  }
}

function entryView(entry: Entry, marketplace: string): EntryView {
  const files = entry.files()
  const { license, ...shown } = factsOf(entry, files)
  return {
    id: pluginId(entry.name, marketplace),
    name: entry.name,
    marketplace,
    ...shown,
    installable: 'source' in files,
    reason: 'reason' in files ? redactText(files.reason) : undefined,
    remote: 'source' in files && files.source.kind !== 'folder',
  }
}

/** Codex's catalogues leave descriptions to the manifests. */
function factsOf(entry: Entry, files: ReturnType<Entry['files']>): DisplayFacts {
  const listed = displayFacts(entry.written)
  const inner =
    !listed.description &&
    'source' in files &&
    files.source.kind === 'folder' &&
    manifestFacts(files.source.path)
  return inner ? mergeFacts([listed, inner]) : listed
}
