import { basename } from 'node:path'
import { own } from '../base'
import type { LspServer } from '../bundles'
import type { Effective, Setup } from '../settings'

/** The enabled servers that claim one file extension. */
export interface FileClaim {
  extension: string
  /** The one that answers comes first. */
  servers: Effective<LspServer>[]
  /** Whether the user picked it. */
  chosen: boolean
}

export function lspClaims({ lspServers, config }: Setup): FileClaim[] {
  const enabled = lspServers.filter((server) => server.enabled)
  const extensions = new Set(enabled.flatMap(({ spec }) => Object.keys(spec.extensionToLanguage)))
  return [...extensions].map((extension) => {
    const choice = own(config.lsp?.extensions, extension)
    // Ties stay in install order.
    const rank = ({ id, approved, layer, amendedBy }: Effective<LspServer>): number =>
      id === choice ? 0 : !approved ? 3 : layer === 'bundle' && !amendedBy ? 2 : 1
    const servers = enabled
      .filter(({ spec }) => Object.hasOwn(spec.extensionToLanguage, extension))
      .sort((a, b) => rank(a) - rank(b))
    return { extension, servers, chosen: servers[0]!.id === choice }
  })
}

export function lspConflicts(setup: Setup): FileClaim[] {
  return lspClaims(setup).filter(({ servers }) => servers.length > 1)
}

/** A key may also be a whole name, such as `dockerfile`. The longest wins, as `.blade.php` does over `.php`. */
export function extensionOf(path: string, extensions: string[]): string | undefined {
  const name = basename(path).toLowerCase()
  const matches = (key: string): boolean => (key.startsWith('.') ? name.endsWith(key) : name === key)
  return extensions.filter(matches).sort((a, b) => b.length - a.length)[0]
}

export function claimFor(claims: FileClaim[], path: string): FileClaim | undefined {
  const wanted = extensionOf(
    path,
    claims.map(({ extension }) => extension),
  )
  return claims.find(({ extension }) => extension === wanted)
}
