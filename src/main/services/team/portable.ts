// An origin as another machine can use it, and back.
import { isAbsolute, relative, resolve, sep } from 'node:path'
import { isInside, MASK, redactText, redactUrl, sha256, sortedJson, type JsonObject } from '../../base'
import { objectOf } from '../../bundles'
import { recogniseAddress } from '../../marketplaces'
import { repositoryOf } from '../../sources'
import type { Origin, Source } from '../../store'
import type { TeamPlugin } from './team-file'

type PortableOrigin = Pick<TeamPlugin, 'source' | 'marketplace' | 'entry' | 'entryHash' | 'instanceOf'>

const KEYS_WITH_SECRETS = /"(mcpServers|hooks|env|headers|headersHelper)":/

/** Without credentials, and with the paths in `folder`, or in its repository, relative to it. */
export function portableOrigin(origin: Origin, folder: string): PortableOrigin {
  const place = (written: string): string => {
    if (!isAbsolute(written)) return withoutCredentials(written)
    return isInside(repositoryOf(folder) ?? folder, written)
      ? slashed(relative(folder, written)).replace(/^(?!\.\.(\/|$))/, './')
      : written
  }
  const source = upstreamOf(origin)
  const entry = origin.entry && manifestOf(origin.entry)
  const written = JSON.stringify(entry ?? {})
  const isPlain = !KEYS_WITH_SECRETS.test(written) && redactText(written) === written
  return {
    source: source && withPlaces(source, place),
    marketplace: origin.marketplace && { ...origin.marketplace, source: place(origin.marketplace.source) },
    instanceOf: origin.instanceOf,
    ...(isPlain ? { entry } : { entryHash: entryHashOf(entry) }),
  }
}

export function localOrigin({ source, marketplace, entry }: TeamPlugin, folder: string): Partial<Origin> {
  const place = (written: string): string =>
    /^\.\.?(\/|$)/.test(written) ? resolve(folder, written) : written
  return {
    source: source && withPlaces(source, place),
    marketplace: marketplace && { ...marketplace, source: place(marketplace.source) },
    entry,
  }
}

export function entryHashOf(entry: JsonObject = {}): string {
  return sha256(sortedJson(manifestOf(entry)))
}

/** An entry without what says where to download it from. A path stays, since it can carve out skills. */
function manifestOf({ source, headers, headersHelper, ...manifest }: JsonObject): JsonObject {
  const isPath = typeof source === 'string' ? !source.includes(':') : objectOf(source).source === 'local'
  return isPath ? { ...manifest, source } : manifest
}

/** A folder in a marketplace's fetched copy means nothing elsewhere: its place in the repository does. */
function upstreamOf({ source, marketplace }: Origin): Source | undefined {
  const isOnDisk = source.kind === 'folder' || (source.kind === 'archive' && isAbsolute(source.location))
  if (!marketplace || !isOnDisk) return source
  const address = recogniseAddress(marketplace.source)
  if (address?.kind !== 'fetched') return isAbsolute(marketplace.source) ? source : undefined
  if (address.source.kind !== 'git' || source.kind !== 'folder' || !source.within) return undefined
  return { ...address.source, path: slashed(relative(source.within, source.path)) || undefined }
}

function withPlaces(source: Source, place: (written: string) => string): Source {
  switch (source.kind) {
    case 'folder':
      return { ...source, path: place(source.path), within: source.within && place(source.within) }
    case 'link':
      return { ...source, path: place(source.path) }
    case 'archive':
      return { ...source, location: place(source.location) }
    case 'git':
      return { ...source, url: place(source.url) }
    case 'npm':
      return { ...source, registry: source.registry && place(source.registry) }
  }
}

/** The user name of an SSH URL is part of the address; in any other it may be a token. */
function withoutCredentials(location: string): string {
  if (!location.includes('://')) return location
  const sshUser = /^(?:git\+)?ssh:\/\/([^:@/]+)/i.exec(location)?.[1]
  const address = redactUrl(location)
    .replace(`${MASK}@`, () => (sshUser ? `${sshUser}@` : ''))
    .replace(/[?#].*/s, '')
  return address + (/#[^#@]*$/.exec(location)?.[0] ?? '')
}

const slashed = (path: string): string => path.replaceAll(sep, '/')
