import { existsSync } from 'node:fs'
import { join } from 'node:path'
import type { ImportItem } from '../../../shared/views/agents'
import type { Task } from '../../../shared/views/common'
import { isFolder, type TheirMarketplace } from '../../agents'
import { describeError, PlugboardError, redactText } from '../../base'
import { slugOf } from '../../bundles'
import {
  changeAdded,
  fetchCopy,
  findAdded,
  readCatalogueFile,
  readCatalogueFolder,
  recogniseAddress,
  STARTER,
  type Address,
  type Marketplace,
} from '../../marketplaces'
import { runGit } from '../../sources'
import type { Home } from '../../store'
import { addMarketplace } from '../marketplaces/manage'

export function offerMarketplace(home: Home, { name, source }: TheirMarketplace): ImportItem {
  const item = { id: slugOf(name), detail: source && redactText(source) }
  const skip = (reason: string): ImportItem => ({ ...item, state: 'skipped', reason })
  if (!source) return skip('It has no source that can be added.')
  if (!recogniseAddress(source)) return skip('Its folder is gone.')
  if (findAdded(home, source)) return { ...item, state: 'present' }
  const isTaken = item.id === STARTER || findAdded(home, item.id)
  return isTaken ? skip('Another marketplace has its name.') : { ...item, state: 'new' }
}

/** One that cannot be added is reported, and holds nothing else back. */
export async function importMarketplace(
  home: Home,
  theirs: TheirMarketplace,
  task: Task,
): Promise<ImportItem> {
  const item = offerMarketplace(home, theirs)
  if (item.state !== 'new') return item
  const address = recogniseAddress(theirs.source!)!
  const clone = cloneOf(address, theirs)
  try {
    if (clone) {
      // The agent's clone is the first copy, so this needs no network and no sign-in.
      const copy = await fetchCopy(
        home,
        { ...address, kind: 'fetched', source: { kind: 'git', url: clone } },
        task,
      )
      await changeAdded(home, item.id, (other) => other ?? { address, copy })
    } else await addMarketplace(home, address.text, { name: item.id }, task)
    return item
  } catch (error) {
    return { ...item, state: 'skipped', reason: describeError(error).message }
  }
}

/** The marketplace as the agent last saw it. */
export async function openTheirCopy(theirs: TheirMarketplace): Promise<Marketplace> {
  const address = recogniseAddress(theirs.source ?? '')
  const place = address?.kind === 'folder' || address?.kind === 'file' ? address.text : theirs.copy
  if (!address || !place) throw new PlugboardError('not-found', `There is no copy of ${theirs.name}.`)
  const catalogue = isFolder(place) ? readCatalogueFolder(place, theirs.name) : readCatalogueFile(place)
  const clone = cloneOf(address, theirs)
  const commit = clone && (await runGit(clone, ['rev-parse', 'HEAD']).catch(() => undefined))
  return {
    ...catalogue,
    name: slugOf(theirs.name),
    source: address.text,
    builtIn: false,
    commit: commit?.trim(),
  }
}

function cloneOf(address: Address, { copy }: TheirMarketplace): string | undefined {
  return address.kind === 'fetched' && copy && existsSync(join(copy, '.git')) ? join(copy, '.git') : undefined
}
