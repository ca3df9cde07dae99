import { basename } from 'node:path'
import type { Task } from '../../../shared/views/common'
import type { PluginView } from '../../../shared/views/plugin'
import { attempt, errorCode, valueOf } from '../../base'
import { pluginId, readBundle, type Bundle } from '../../bundles'
import { findAdded, openMarketplace, resolveEntry, STARTER } from '../../marketplaces'
import { holdsPlaceholders, parseSource, recogniseSource } from '../../sources'
import type { Home } from '../../store'
import type { Wanted } from '../install/candidate'
import { describeOriginInFull } from './origin'
import { viewBundle, withFutureRoutes } from './view'

interface Preview {
  view: PluginView
  bundle: Bundle
}

export async function entriesOf(home: Home, source: string, names: string[], task: Task): Promise<Wanted[]> {
  const marketplace = await openMarketplace(home, source, task)
  return names.map((name) => resolveEntry(marketplace, name))
}

/** A source, or `name@marketplace` of a marketplace that is known. */
export async function recognise(
  home: Home,
  typed: string,
  mustBeSource: boolean,
  task: Task,
): Promise<Wanted | undefined> {
  const source = mustBeSource ? parseSource(typed) : recogniseSource(typed)
  if (source) return { origin: { source } }
  const [name = '', marketplace] = typed.split('@')
  const isKnown = marketplace && (marketplace === STARTER || findAdded(home, marketplace))
  return isKnown ? (await entriesOf(home, marketplace, [name], task))[0] : undefined
}

/** Plugins as they would be once installed. */
export async function previewPlugins(home: Home, wanted: Wanted[], task: Task): Promise<PluginView[]> {
  const inPlace = await Promise.all(wanted.map((one) => previewInPlace(home, one)))
  const rest = wanted.filter((_, index) => !inPlace[index])
  const staged = rest.length > 0 ? await previewStaged(home, rest, task) : []
  return withFutureRoutes(
    home,
    inPlace.map((preview) => preview ?? staged.shift()!),
  )
}

async function previewInPlace(home: Home, { id, origin }: Wanted): Promise<Preview | undefined> {
  if (origin.source.kind !== 'folder') return undefined
  const root = origin.source.path
  const read = await attempt(() => readBundle(root, { entry: origin.entry, fallbackName: basename(root) }))
  if ('error' in read && errorCode(read.error) === 'not-a-plugin') return undefined
  const bundle = valueOf(read)
  // An install turns links into the same repository into copies, so only a staged copy shows the truth.
  if (bundle.diagnostics.some(({ code }) => code === 'outside-root') || holdsPlaceholders(root))
    return undefined
  const view = await viewBundle(home, bundle, {
    id: id ?? pluginId(bundle.name),
    root,
    origin: describeOriginInFull(origin),
  })
  return { view, bundle }
}

async function previewStaged(home: Home, wanted: Wanted[], task: Task): Promise<Preview[]> {
  const { withStaging } = await import('../../store/scratch')
  const { stage } = await import('../install/stage')
  return withStaging(home, async (folder) => {
    const candidates = (await stage(wanted, folder, task)).map(valueOf)
    return Promise.all(
      candidates.map(async ({ id, root, origin, bundle, version: { commit } }) => ({
        bundle,
        view: {
          ...(await viewBundle(home, bundle, { id, root, origin: describeOriginInFull(origin), commit })),
          // The staged copy is about to go.
          root: origin.source.kind === 'folder' ? origin.source.path : '',
        },
      })),
    )
  })
}
