import { basename, join } from 'node:path'
import type { Home } from '../store'
import type { Copy } from './added'
import type { Address } from './address'
import type { MarketplaceCatalogue } from './model'
import { readCatalogueFile, readCatalogueFolder, readLoneCatalogue } from './read-catalogue'

export const LONE_CATALOGUE = 'marketplace.json'

export function copiesFolder(home: Home): string {
  return join(home.dir, 'marketplace-copies')
}

export function isReadInPlace({ kind }: Address): boolean {
  return kind === 'folder' || kind === 'file'
}

export function readInPlace({ kind, text }: Address): MarketplaceCatalogue {
  return kind === 'file' ? readCatalogueFile(text) : readCatalogueFolder(text, basename(text))
}

export function readCopy(home: Home, address: Address, { key, path }: Copy): MarketplaceCatalogue {
  return readFetched(address, join(copiesFolder(home), key), path)
}

export function readFetched(address: Address, folder: string, path: string): MarketplaceCatalogue {
  const text =
    address.kind === 'fetched' && address.source.kind === 'git' && address.source.page
      ? address.source.url
      : address.text
  if (path === LONE_CATALOGUE)
    return readLoneCatalogue(join(folder, path), URL.parse(text)?.hostname ?? 'web')
  const name = basename(text.replace(/[?#].*/s, '')).replace(/(\.\w+)+$/, '')
  return readCatalogueFolder(join(folder, path), name, folder)
}
