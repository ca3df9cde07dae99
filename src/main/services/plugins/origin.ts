import { redactText, redactUrl } from '../../base'
import type { Origin, Source } from '../../store'

/** Where a plugin came from, in a few redacted words. */
export function describeOrigin({ source, marketplace }: Origin): string {
  return marketplace?.name ?? describeSource(source)
}

/** Before an install, an entry that is fetched from elsewhere names that place too. */
export function describeOriginInFull(origin: Origin): string {
  const { source, marketplace } = origin
  const isElsewhere = marketplace && source.kind !== 'folder' && source.kind !== 'link'
  return isElsewhere ? `${marketplace.name}, ${describeSource(source)}` : describeOrigin(origin)
}

function describeSource(source: Source): string {
  switch (source.kind) {
    case 'folder':
    case 'link':
      return source.path
    case 'archive':
      return redactText(source.location)
    case 'git':
      return (
        redactUrl(source.url) +
        (source.ref ? `#${source.ref}` : '') +
        ((source.path ?? source.page) ? ` (${source.path ?? source.page})` : '')
      )
    case 'npm':
      return `npm:${source.spec}`
  }
}
