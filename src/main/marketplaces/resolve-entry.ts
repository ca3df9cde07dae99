import { didYouMean, PlugboardError, type JsonObject } from '../base'
import { pluginId, SHARES_FOLDER, slugOf } from '../bundles'
import { placeOf } from '../sources'
import type { Origin, Source } from '../store'
import type { Entry, Marketplace } from './model'

/** What to install for an entry's name, or for a name that it once had. */
export function resolveEntry(marketplace: Marketplace, name: string): { id: string; origin: Origin } {
  const entry = findEntry(marketplace, name)
  if ('reason' in entry) {
    throw new PlugboardError('not-installable', `"${entry.name}" cannot be installed. ${entry.reason}`)
  }
  return {
    id: pluginId(entry.name, marketplace.name),
    origin: {
      source: entry.source,
      marketplace: { name: marketplace.name, source: marketplace.source },
      entry: withSharingNoted(marketplace, entry),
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
function withSharingNoted({ entries }: Marketplace, entry: Entry & { source: Source }): JsonObject {
  if (!entry.written.skills) return entry.written
  const place = placeOf(entry.source)
  const isShared = [...entries.values()].some(
    (other) => other !== entry && 'source' in other && placeOf(other.source) === place,
  )
  return isShared ? { ...entry.written, [SHARES_FOLDER]: true } : entry.written
}
