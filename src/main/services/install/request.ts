import type { InstallRequest } from '../../../shared/views/review'
import { didYouMean, isInside, PlugboardError } from '../../base'
import { pluginId } from '../../bundles'
import { ARCHIVE_SUFFIX, parseSource, recogniseSource } from '../../sources'
import type { Home, Source } from '../../store'
import type { Wanted } from './candidate'
import type { Catalogues } from './catalogues'

const ENTRY_NAME = /^([^@/\\.~][^@/\\]*)(?:@([^@/\\]+))?$/

export async function resolveRequest(
  home: Home,
  request: InstallRequest,
  lookUp: Catalogues,
): Promise<Wanted[]> {
  const resolve = async (typed: string): Promise<Wanted> => {
    if (request.marketplace) return lookUp.entry(request.marketplace, typed)
    const source = recogniseSource(typed)
    const [, name, marketplace] = ENTRY_NAME.exec(typed.trim()) ?? []
    if (source || !name || ARCHIVE_SUFFIX.test(typed))
      return { origin: { source: source ?? parseSource(typed) } }
    return lookUp.entry(marketplace ?? (await marketplaceOffering(home, name)), name)
  }

  const as = request.as === undefined ? undefined : instanceId(request.as)
  if (as && request.sources.length > 1)
    throw new PlugboardError('usage', 'A name for an instance goes with one source only.')
  const wanted: Wanted[] = []
  for (const typed of new Set(request.sources)) wanted.push({ ...(await resolve(typed)), as })
  return request.link
    ? wanted.map((one) => ({ ...one, origin: { ...one.origin, source: linkTo(home, one.origin.source) } }))
    : wanted
}

export function instanceId(typed: string): string {
  const id = pluginId(typed)
  if (id === typed.trim().toLowerCase()) return id
  throw new PlugboardError('invalid-name', `"${typed}" cannot be the name of an instance.`, {
    hint: `Use letters, digits and hyphens, as in "${/[\p{L}\p{N}]/u.test(typed) ? id : 'work'}".`,
  })
}

function linkTo(home: Home, source: Source): Source {
  // A fetched marketplace's files lie in the state folder, and only until its next refresh.
  if (source.kind === 'folder' && !isInside(home.dir, source.path)) return { kind: 'link', path: source.path }
  throw new PlugboardError('usage', 'Only a folder on this computer can be linked.')
}

/** The one added marketplace that has an entry of this name. */
async function marketplaceOffering(home: Home, name: string): Promise<string> {
  const { listMarketplaces } = await import('../marketplaces/list')
  const entries = (await listMarketplaces(home)).flatMap(({ plugins }) => plugins)
  const [match, ...others] = entries.filter((entry) => entry.name.toLowerCase() === name.toLowerCase())
  if (!match) {
    throw new PlugboardError(
      'not-found',
      `"${name}" is no file or folder here, and no plugin of an added marketplace.`,
      {
        hint:
          didYouMean(
            name,
            entries.map((entry) => entry.name),
          ) ?? 'Add --marketplace SOURCE, or try `plugboard plugins search`.',
      },
    )
  }
  if (others.length > 0) {
    throw new PlugboardError('ambiguous-name', `Several marketplaces offer "${name}".`, {
      hint: `Name one of: ${[match, ...others].map(({ id }) => id).join(', ')}.`,
    })
  }
  return match.marketplace
}
