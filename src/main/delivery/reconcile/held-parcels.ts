// Whether a recipient still has what it should.
import { lstatSync, readdirSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { localPath, remembered } from '../../base'
import type { Parcel } from '../ledger'
import type { WantedParcel } from './delivery'
import { writtenFiles } from './sync-folder'

/** Is given a folder as the ledger spells it. */
export type FolderTest = (portable: string) => boolean

export function isHeld(held: Parcel | undefined, wanted: WantedParcel, isThere: FolderTest): boolean {
  return (
    held?.key === wanted.key &&
    (!held.serversKey || held.serversKey === wanted.serversKey) &&
    held.folders.every(isThere)
  )
}

/** Tells whether a folder exists. Thousands share a parent, which is listed only once. */
export function folderFinder(): FolderTest {
  const listings = new Map<string, Set<string>>()
  return (portable) => {
    const parent = dirname(portable)
    return remembered(listings, parent, () => new Set(namesIn(localPath(parent)))).has(basename(portable))
  }
}

/** The slower test: whether every file that we wrote there exists. An edited one counts. */
export const hasEveryFile: FolderTest = (portable) => {
  const folder = localPath(portable)
  const written = writtenFiles(folder).readIfWhole()
  return written ? written.every(([path]) => exists(join(folder, path))) : namesIn(folder).length > 0
}

function exists(path: string): boolean {
  try {
    return !!lstatSync(path)
  } catch {
    return false
  }
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder)
  } catch {
    // Whatever was in it is then written again, and that says what is wrong.
    return []
  }
}
