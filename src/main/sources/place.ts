import { posix } from 'node:path'
import type { Source } from '../store'

/** Where a source lives, without its version, credentials or spelling: equal for two versions of one plugin. */
export function placeOf(source: Source): string {
  switch (source.kind) {
    case 'folder':
    case 'link':
      return source.path
    case 'archive':
      return bareLocation(source.location)
    case 'git':
      return posix
        .join(
          bareLocation(source.url).replace(/\/?(\.git)?\/*$/, ''),
          source.path ?? source.page?.replace(/^[^/]*/, '') ?? '',
        )
        .replace(/\/$/, '')
    case 'npm':
      return `npm:${source.registry ?? ''}:${source.spec.replace(/(?<=.)@.*/, '')}`
  }
}

function bareLocation(location: string): string {
  const url = URL.parse(location.replace(/^([\w.-]+@[\w.-]+):/, 'ssh://$1/'))
  return url ? url.host + url.pathname : location
}
