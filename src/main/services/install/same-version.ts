import { isDeepStrictEqual } from 'node:util'
import type { JsonObject } from '../../base'
import { hasHash, readFingerprints, type Home, type InstallRecord, type Origin } from '../../store'

/** Whether the installed files have the hash that a team file gives. */
export function holdsContent(home: Home, { id, current }: InstallRecord, hash = ''): boolean {
  return current.contentHash === hash || hasHash(readFingerprints(home, id, current.key) ?? [], hash)
}

/**
 * Whether these files and this catalogue entry are what is installed. Version keys cannot say: they
 * depend on the order of the entry's fields, which a team file sorts.
 */
export function holdsVersion(installed: InstallRecord, contentHash: string, origin: Origin): boolean {
  return (
    installed.current.contentHash === contentHash &&
    isDeepStrictEqual(manifestOf(installed.origin), manifestOf(origin))
  )
}

/** Without what only says where and how to download it. */
function manifestOf({ entry: { source, headers, headersHelper, ...manifest } = {} }: Origin): JsonObject {
  return JSON.parse(JSON.stringify(manifest)) as JsonObject
}
