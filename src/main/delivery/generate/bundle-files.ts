import { readdirSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { ifExists, LIMITS, PlugboardError, resolveInside, sha256, stampOf } from '../../base'
import type { InstalledPlugin } from '../../settings'

/** The real path of each file, by its path in the bundle. Links inside the bundle are followed, and others left out. */
export function filesOfBundle(
  root: string,
  { withPackages }: { withPackages: boolean },
): Map<string, string> {
  const files = new Map<string, string>()
  let visited = 0
  const walk = (path: string, ancestors: string[]): void => {
    for (const entry of readdirSync(ancestors.at(-1)!, { withFileTypes: true })) {
      if (entry.name === '.git' || (entry.name === 'node_modules' && !withPackages)) continue
      if (++visited > LIMITS.bundleEntries) throw tooMany()
      const named = join(ancestors.at(-1)!, entry.name)
      const real = entry.isSymbolicLink() ? targetInside(ancestors[0]!, named) : named
      if (!real || ancestors.includes(real)) continue
      const kind = real === named ? entry : statSync(real)
      if (kind.isDirectory()) walk(`${path}${entry.name}/`, [...ancestors, real])
      else if (kind.isFile()) files.set(path + entry.name, real)
    }
  }
  walk('', [resolveInside(root, '.')])
  return files
}

/**
 * A stamp that changes whenever the plugin's files do. A linked plugin has no versions, so its folder is
 * looked at.
 */
export function sourceStampOf({ record, root }: InstalledPlugin): string {
  return record.origin.source.kind === 'link' ? folderStamp(root) : record.current.key
}

export function folderStamp(root: string): string {
  const files = ifExists(() => filesOfBundle(root, { withPackages: false })) ?? []
  return sha256(JSON.stringify([...files].map(([path, real]) => path + stampOf(real)))).slice(0, 16)
}

function targetInside(root: string, link: string): string | undefined {
  try {
    return resolveInside(root, link)
  } catch {
    return undefined
  }
}

function tooMany(): PlugboardError {
  return new PlugboardError(
    'too-large',
    `With its links followed, it has over ${LIMITS.bundleEntries} files.`,
  )
}
