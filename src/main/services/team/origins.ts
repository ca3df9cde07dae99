import type { Task } from '../../../shared/views/common'
import { PlugboardError } from '../../base'
import { openMarketplace, resolveEntry, type Marketplace } from '../../marketplaces'
import { bareName, type Home, type Origin, type Source } from '../../store'
import type { Wanted } from '../install/candidate'
import { entryHashOf, localOrigin } from './portable'
import type { TeamPlugin } from './team-file'

/** What to fetch for these plugins of a team file, which lies in `folder`. */
export async function originsOf(
  home: Home,
  plugins: [id: string, plugin: TeamPlugin][],
  folder: string,
  task: Task,
): Promise<Wanted[]> {
  const opened = new Map<string, Marketplace>()
  const lookUp = async (id: string, marketplace?: Origin['marketplace']): Promise<Origin> => {
    if (!marketplace)
      throw new PlugboardError('invalid-team-file', `${id} names no marketplace to read its entry from.`)
    const { source } = marketplace
    if (!opened.has(source)) opened.set(source, await openMarketplace(home, source, task, { fresh: true }))
    return resolveEntry(opened.get(source)!, bareName(id)).origin
  }

  const origins: Wanted[] = []
  for (const [id, plugin] of plugins) {
    const { source, marketplace, entry } = localOrigin(plugin, folder)
    const listed =
      !source || plugin.entryHash ? await lookUp(plugin.instanceOf ?? id, marketplace) : undefined
    if (plugin.entryHash && plugin.entryHash !== entryHashOf(listed?.entry)) {
      throw new PlugboardError(
        'hash-mismatch',
        `The marketplace entry of ${id} is not the one that was recorded.`,
        {
          hint: 'It has changed since then. Update the plugin where the file was made, and export again.',
        },
      )
    }
    const origin = {
      source: source ?? listed!.source,
      marketplace,
      entry: entry ?? listed?.entry,
      instanceOf: plugin.instanceOf,
    }
    origins.push({ id, origin, from: pinned(origin.source, plugin), expectedHash: plugin.contentHash })
  }
  return origins
}

/** The recorded commit is fetched, while the origin keeps its branch for later updates. */
function pinned(source: Source, { commit }: TeamPlugin): Source {
  return source.kind === 'git' && commit ? { ...source, sha: commit } : source
}
