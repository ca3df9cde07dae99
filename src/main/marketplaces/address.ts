import { posix, resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import {
  ARCHIVE_SUFFIX,
  bareAddress,
  folderMeantBy,
  placeOf,
  recogniseSource,
  sourceOfPage,
} from '../sources'
import type { Source } from '../store'

/** Where a marketplace is. `text` names it from any folder. */
export type Address = { text: string } & (
  { kind: 'folder' | 'file' | 'url' } | { kind: 'fetched'; source: Source }
)

const JSON_URL = /^https?:\/\/[^?#]+\.json([?#]|$)/i
/** Here a host serves the file itself, and no page about it. */
const RAW_FILE = /\/raw\//

export function recogniseAddress(typed: string): Address | undefined {
  const text = bareAddress(typed)
  // The page of a catalogue stands for its repository, which holds the plugins too.
  const isPage = sourceOfPage(text) && !RAW_FILE.test(text) && /\/marketplace\.json([?#]|$)/.test(text)
  if (JSON_URL.test(text) && !isPage) return { kind: 'url', text }
  const source = recogniseSource(/^file:\/\/.*\.json$/i.test(text) ? fileURLToPath(text) : text)
  if (!source) return undefined
  if (source.kind === 'folder') return { kind: 'folder', text: source.path }
  if (source.kind === 'archive' && source.location === resolve(source.location)) {
    const { location } = source
    return ARCHIVE_SUFFIX.test(location)
      ? { kind: 'fetched', source, text: location }
      : { kind: 'file', text: location }
  }
  const isLocalRepository = source.kind === 'git' && source.url === resolve(source.url)
  return {
    kind: 'fetched',
    source,
    text: isLocalRepository ? text.replace(/^[^#]*/, () => source.url) : text,
  }
}

/** Equal for two spellings of one marketplace at one revision. */
export function identityOf(address: Address): string {
  if (address.kind !== 'fetched' || address.source.kind !== 'git') return address.text
  const { url, sha, ref = '', path = '', page = posix.join(sha ?? ref, path) } = address.source
  return `${placeOf({ kind: 'git', url })}#${folderMeantBy(page, page.endsWith('.json'))}`
}

/** A web address that ends in neither `.json` nor `.git` can be a catalogue as well as a repository. */
export function mayBeCatalogue(address: Address): boolean {
  return (
    address.kind === 'fetched' &&
    address.source.kind === 'git' &&
    /^https?:(?!.*(#|\.git\/?$))/i.test(address.text)
  )
}
