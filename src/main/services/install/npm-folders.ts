import { existsSync } from 'node:fs'
import { join } from 'node:path'
import type { Runnable } from '../../bundles'

/** The folders, relative to `root`, in which a server has an npm lockfile and no packages. */
export function foldersWithoutPackages(root: string, { mcpServers, lspServers }: Runnable): string[] {
  const folders = [...mcpServers, ...lspServers].flatMap((server) =>
    'command' in server ? (server.npmInstallIn ?? []) : [],
  )
  return [...new Set(folders)].filter((folder) => !existsSync(join(root, folder, 'node_modules')))
}
