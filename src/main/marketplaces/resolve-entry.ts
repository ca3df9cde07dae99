import { didYouMean, PlugboardError, remembered, type JsonObject } from '../base'
import { pluginId, SHARES_FOLDER, slugOf } from '../bundles'
import { placeOf } from '../sources'
import type { Origin, Source } from '../store'
import type { Entry, Marketplace } from './model'

const sharedPlaces = new WeakMap<Marketplace['entries'], Set<string>>()

/** What to install for an entry's name, or for a name that it once had. */
export function resolveEntry(marketplace: Marketplace, name: string): { id: string; origin: Origin } {
  const entry = findEntry(marketplace, name)
  const files = entry.files()
  if ('reason' in files) {
    throw new PlugboardError('not-installable', `"${entry.name}" cannot be installed. ${files.reason}`)
  }
  return {
    id: pluginId(entry.name, marketplace.name),
    origin: {
      source: files.source,
      marketplace: { name: marketplace.name, source: marketplace.source },
      entry: withSharingNoted(marketplace, entry, files.source),
    },
  }
}

function findEntry({ name: marketplace, source, entries, renames }: Marketplace, typed: string): Entry {
  const suffix = `@${marketplace}`
  const wanted = typed.trim().toLowerCase().endsWith(suffix) ? typed.trim().slice(0, -suffix.length) : typed
  let key = slugOf(wanted)
  // Counting the steps ends a circle of renames.
  for (let steps = renames.size; steps > 0 && !entries.has(key) && renames.has(key); steps--) {
    const renamed = renames.get(key)
    if (!renamed) {
      throw new PlugboardError(
        'withdrawn',
        `"${wanted}" has been withdrawn from the marketplace "${marketplace}".`,
      )
    }
    key = slugOf(renamed)
  }
  const entry = entries.get(key)
  if (entry) return entry
  throw new PlugboardError(
    'not-found',
    `The marketplace "${marketplace}" has no plugin called "${wanted}".`,
    {
      hint:
        didYouMean(slugOf(wanted), [...entries.keys()]) ??
        `See its plugins with \`plugboard plugins marketplace list ${source}\`.`,
    },
  )
}

/** Entries that list skills of one folder each mean only their own. */
function withSharingNoted({ entries }: Marketplace, { written }: Entry, source: Source): JsonObject {
  const isShared =
    written.skills && remembered(sharedPlaces, entries, () => placesOfSeveral(entries)).has(placeOf(source))
  return isShared ? { ...written, [SHARES_FOLDER]: true } : written
}

function placesOfSeveral(entries: Marketplace['entries']): Set<string> {
  const [seen, shared] = [new Set<string>(), new Set<string>()]
  for (const entry of entries.values()) {
    const files = entry.files()
    if (!('source' in files)) continue
    const place = placeOf(files.source)
    if (seen.has(place)) shared.add(place)
    seen.add(place)
  }
  return shared
}
