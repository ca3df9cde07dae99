import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { LIMITS, resolveInside } from '../../base'
import { objectIn } from '../folder/tree-files'
import { PLUGIN_MANIFESTS } from '../formats/registry'
import { displayFacts, type DisplayFacts } from './display'

/** What a folder's first manifest says for display, at a fraction of the cost of reading the bundle. */
export function manifestFacts(root: string): DisplayFacts | undefined {
  const path = PLUGIN_MANIFESTS.find((path) => existsSync(join(root, path)))
  try {
    return path
      ? displayFacts(objectIn({ path, location: resolveInside(root, path) }, LIMITS.manifestBytes))
      : undefined
  } catch {
    // Reading the bundle reports the fault.
    return undefined
  }
}
