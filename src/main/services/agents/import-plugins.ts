import type { ImportItem } from '../../../shared/views/agents'
import { isFolder, samePluginAs, type Inventory, type TheirPlugin } from '../../agents'
import { attempt, describeError, PlugboardError, type Outcome } from '../../base'
import { pluginId, readBundle, someOf, type Bundle } from '../../bundles'
import { resolveEntry, type Marketplace } from '../../marketplaces'
import type { InstallRecord, Origin } from '../../store'
import type { KnownOrigin } from '../install/prepare'
import { openTheirCopy } from './import-marketplaces'

export interface PluginImport {
  item: ImportItem
  /** Present where it is new. */
  install?: KnownOrigin & { id: string; bundle: Bundle; theirs: TheirPlugin }
}

/** Works from the agent's own copies alone, so it needs no network. */
export async function planPlugins(
  { plugins, marketplaces }: Inventory,
  records: InstallRecord[],
): Promise<PluginImport[]> {
  const catalogues = new Map<string | undefined, Outcome<Marketplace>>()
  for (const theirs of marketplaces) catalogues.set(theirs.name, await attempt(() => openTheirCopy(theirs)))

  const taken = new Set(records.map(({ id }) => id))
  const imports: PluginImport[] = []
  for (const theirs of plugins) {
    const item = {
      id: pluginId(theirs.name, theirs.marketplace),
      detail:
        [theirs.version, !theirs.enabled && theirs.projects?.length && `on in ${someOf(theirs.projects, 3)}`]
          .filter(Boolean)
          .join(', ') || undefined,
      enabled: theirs.enabled,
    }
    const present = records.find(samePluginAs(theirs))
    try {
      const install = present ? undefined : await locate(theirs, catalogues.get(theirs.marketplace))
      const id = present?.id ?? install!.id
      const isNew = install && !taken.has(id)
      imports.push({
        item: { ...item, id, state: isNew ? 'new' : 'present' },
        install: isNew ? install : undefined,
      })
      taken.add(id)
    } catch (error) {
      imports.push({ item: { ...item, state: 'skipped', reason: describeError(error).message } })
    }
  }
  return imports
}

async function locate(
  theirs: TheirPlugin,
  catalogue?: Outcome<Marketplace>,
): Promise<PluginImport['install']> {
  const marketplace = catalogue && 'value' in catalogue ? catalogue.value : undefined
  const listed = marketplace && (await attempt(() => resolveEntry(marketplace, theirs.name).origin))
  const upstream = listed && 'value' in listed ? listed.value : undefined
  const { folder, commit } = chooseCopy(theirs, upstream, marketplace?.commit)

  const origin = upstream ?? {
    source: theirs.source ?? { kind: 'folder', path: folder, within: folder },
    entry: theirs.entry,
  }
  const bundle = readBundle(folder, { entry: origin.entry, fallbackName: theirs.name })
  const id = theirs.marketplace ? pluginId(theirs.name, theirs.marketplace) : pluginId(bundle.name)
  return { id, origin, copy: { folder, commit }, bundle, theirs }
}

function chooseCopy(
  theirs: TheirPlugin,
  upstream?: Origin,
  commit?: string,
): NonNullable<KnownOrigin['copy']> {
  const cached = theirs.folder && isFolder(theirs.folder) ? theirs.folder : undefined
  if (upstream?.source.kind === 'folder' && (!cached || theirs.isAltered)) {
    const { path } = upstream.source
    const { version } = readBundle(path, { entry: upstream.entry, fallbackName: theirs.name })
    if (!cached || !theirs.version || version === theirs.version) return { folder: path, commit }
  }
  if (cached) return { folder: cached, commit: theirs.commit }
  throw new PlugboardError('not-found', 'Its files are not on this computer.')
}
