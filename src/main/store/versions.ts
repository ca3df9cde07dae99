import { existsSync, mkdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import * as z from 'zod/mini'
import { renamePatiently } from '../base'
import { alteredFiles, type Fingerprints } from './fingerprints'
import { recoveredFolder, rootOf, versionsFolder, type Home } from './home'
import type { StoreLock } from './lock'
import type { InstallRecord } from './model'
import { receiptFile, type Receipt } from './receipts'
import { storedFile } from './stored-file'
import { addedFiles, carryAddedFiles, editedFiles, setAside, type Placed } from './user-files'

export function versionRoot(home: Home, id: string, key: string): string {
  return join(versionsFolder(home, id), key)
}

/** Apart from the receipt, which every gateway reads and which should stay small. */
const fingerprintsFile = storedFile({
  path: (home: Home, id: string, key: string) => join(versionsFolder(home, id), `${key}.files.json`),
  version: 1,
  cache: true,
  schema: z.object({ files: z.array(z.tuple([z.string(), z.string()])) }),
})

export function readFingerprints(home: Home, id: string, key: string): Fingerprints | undefined {
  return fingerprintsFile(home, id, key).readIfWhole()?.files
}

/** Undefined for a link, whose folder is its author's, and where nothing says which files are ours. */
export function placedVersion(home: Home, record: InstallRecord): Placed | undefined {
  const files = record.origin.source.kind !== 'link' && readFingerprints(home, record.id, record.current.key)
  return files ? { root: rootOf(home, record), files } : undefined
}

export function keptKeys(record?: InstallRecord): string[] {
  return [record?.current.key, record?.previous?.key].filter((key) => key !== undefined)
}

/** For a damaged file of Plugboard's own. */
export function recoveryPath(home: Home, name: string): string {
  const folder = recoveredFolder(home)
  mkdirSync(folder, { recursive: true })
  return join(folder, `${new Date().toISOString().replace(/[:.]/g, '-')}-${name}`)
}

/** Where the files of a version go that are not ours to delete and have no other place. */
export function asideFolder(home: Home, id: string, key: string): string {
  return join(recoveredFolder(home, id), key)
}

/** Call it before deleting a version. With no fingerprints, any file may be the user's. */
export function rescueUserFiles(home: Home, id: string, key: string): void {
  const placed = { root: versionRoot(home, id, key), files: readFingerprints(home, id, key) ?? [] }
  setAside(placed.root, [...addedFiles(placed), ...editedFiles(placed)], asideFolder(home, id, key))
}

/** Moves staged files into the store. Nothing uses them until the index names them. A link has no `staged`. */
export function placeVersion({ home }: StoreLock, receipt: Receipt, staged: Placed | undefined): void {
  const {
    id,
    version: { key },
  } = receipt
  const root = versionRoot(home, id, key)
  receiptFile(home, id, key).write(receipt)
  if (!staged) return
  const { files } = staged
  fingerprintsFile(home, id, key).write({ files })

  if (existsSync(root)) {
    // A server may be running in it.
    if (alteredFiles(root, files).length === 0) return
    const aside = asideFolder(home, id, key)
    setAside(root, editedFiles({ root, files }), aside)
    carryAddedFiles({ root, files }, staged, aside)
    // No clean-up looks there, so a kill between the two renames loses nothing.
    const replaced = recoveryPath(home, id)
    renamePatiently(root, replaced)
    renamePatiently(staged.root, root)
    rmSync(replaced, { recursive: true })
  } else renamePatiently(staged.root, root)
}
