import type { ContestedExtension } from '../../shared/contract/settings'
import { PlugboardError } from '../base'
import { lspClaims, lspConflicts } from '../lsp'
import { readSetup } from '../settings'
import { editConfig, type Home } from '../store'

/** Picks the server that answers for an extension that several claim. */
export async function chooseLanguageServer(home: Home, extension: string, serverId: string): Promise<void> {
  const key = extension.toLowerCase().replace(/^\.?/, '.')
  const claim = lspClaims(readSetup(home)).find((candidate) => candidate.extension === key)
  const ids = claim?.servers.map(({ id }) => id) ?? []
  if (!ids.includes(serverId)) {
    throw new PlugboardError(
      'unknown-server',
      `No enabled language server "${serverId}" handles ${key} files.`,
      {
        hint: ids.length > 0 ? `Name one of: ${ids.join(', ')}.` : undefined,
      },
    )
  }
  await editConfig(home, () => [[['lsp', 'extensions', key], serverId]])
}

export function listContestedExtensions(home: Home): ContestedExtension[] {
  return lspConflicts(readSetup(home)).map(({ extension, servers }) => ({
    extension,
    servers: servers.map(({ id }) => id),
  }))
}
