import { readdirSync } from 'node:fs'
import { basename, dirname } from 'node:path'
import { localPath, remembered } from '../../base'

/** Tells whether a folder of the ledger's exists. Thousands share a parent, which is listed only once. */
export function folderFinder(): (portable: string) => boolean {
  const listings = new Map<string, Set<string>>()
  return (portable) => {
    const parent = dirname(portable)
    return remembered(listings, parent, () => namesIn(localPath(parent))).has(basename(portable))
  }
}

function namesIn(folder: string): Set<string> {
  try {
    return new Set(readdirSync(folder))
  } catch {
    // Whatever was in it is then written again, and that says what is wrong.
    return new Set()
  }
}
