import { setImmediate as nextTurn } from 'node:timers/promises'
import type { Task } from '../../../shared/views/common'
import type { EntryView } from '../../../shared/views/marketplace'
import { describeError } from '../../base'
import { defined, readBundle, type Bundle } from '../../bundles'
import { openMarketplace, resolveEntry, type Marketplace } from '../../marketplaces'
import type { Home } from '../../store'
import { readLogo } from '../plugins/files'
import { viewBundle } from '../plugins/view'

/** Adds to local entries what only their bundles can tell. */
export async function addFacts(
  home: Home,
  marketplace: Marketplace,
  entries: EntryView[],
  task?: Task,
): Promise<void> {
  for (const entry of entries.filter(({ installable, remote }) => installable && !remote)) {
    // Reading is synchronous, and the window must stay alive through hundreds of bundles.
    await nextTurn(undefined, { signal: task?.signal })
    Object.assign(entry, await factsOf(home, marketplace, entry))
  }
}

/** The logo of an entry that `hasLogo`, as a `data:` URL. */
export async function readEntryLogo(
  home: Home,
  marketplace: string,
  name: string,
): Promise<string | undefined> {
  const local = readLocalEntry(await openMarketplace(home, marketplace), name)
  return local?.bundle.logo && readLogo(local.root, local.bundle.logo)
}

async function factsOf(
  home: Home,
  marketplace: Marketplace,
  { id, name }: EntryView,
): Promise<Partial<EntryView>> {
  try {
    const { bundle, root } = readLocalEntry(marketplace, name)!
    const { counts } = await viewBundle(home, bundle, { id, root, origin: marketplace.name })
    const { displayName, description, version, author, homepage, category, keywords, format, logo } = bundle
    return defined({
      displayName,
      description,
      version,
      author,
      homepage,
      category,
      keywords,
      format,
      counts,
      hasLogo: !!logo,
    })
  } catch (error) {
    return { installable: false, reason: describeError(error).message }
  }
}

function readLocalEntry(
  marketplace: Marketplace,
  name: string,
): { bundle: Bundle; root: string } | undefined {
  const { source, entry } = resolveEntry(marketplace, name).origin
  if (source.kind !== 'folder') return undefined
  return { bundle: readBundle(source.path, { entry, within: source.within }), root: source.path }
}
