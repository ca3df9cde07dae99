import { basename, join } from 'node:path'
import type { Agent } from '../../adapter'
import type { Holdings } from '../../import/model'
import { foldersIn, newestFolderIn } from '../../import/their-files'

/** Cursor keeps its switches in the database that holds its sign-ins, so every copy counts as enabled. */
export function cursorHoldings({ folder }: Agent): Holdings {
  const local = foldersIn(join(folder, 'plugins/local')).map((path) => ({
    name: basename(path),
    folder: path,
  }))
  const cached = foldersIn(join(folder, 'plugins/cache')).flatMap((marketplace) =>
    foldersIn(marketplace).map((path) => ({
      name: basename(path),
      marketplace: basename(marketplace),
      folder: newestFolderIn(path),
    })),
  )
  return { plugins: [...local, ...cached].map((plugin) => ({ ...plugin, enabled: true })), marketplaces: [] }
}
