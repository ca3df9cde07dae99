import { existsSync, mkdirSync, renameSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import * as z from 'zod/mini'
import { alteredFiles, type Fingerprints } from './fingerprints'
import { versionsFolder, type Home } from './home'
import type { StoreLock } from './lock'
import { receiptFile, type Receipt } from './receipts'
import type { InstallRecord } from './records'
import { storedFile } from './stored-file'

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

export function keptKeys(record?: InstallRecord): string[] {
  return [record?.current.key, record?.previous?.key].filter((key) => key !== undefined)
}

/** Keeps the altered and damaged files that a repair replaces, as they may be someone's work. */
export function recoveredFolder(home: Home): string {
  return join(home.dir, 'recovered')
}

export function recoveryPath(home: Home, name: string): string {
  const folder = recoveredFolder(home)
  mkdirSync(folder, { recursive: true })
  return join(folder, `${new Date().toISOString().replace(/[:.]/g, '-')}-${name}`)
}

/** Moves staged files into the store. Nothing uses them until the index names them. A link has no `staged`. */
export function placeVersion(
  { home }: StoreLock,
  receipt: Receipt,
  staged: { root: string; files: Fingerprints } | undefined,
  installed?: InstallRecord,
): void {
  const {
    id,
    version: { key },
  } = receipt
  const root = versionRoot(home, id, key)
  receiptFile(home, id, key).write(receipt)
  if (!staged) return
  fingerprintsFile(home, id, key).write({ files: staged.files })

  if (existsSync(root)) {
    // A server may be running in it.
    if (alteredFiles(root, staged.files).length === 0) return
    if (keptKeys(installed).includes(key)) renameSync(root, recoveryPath(home, id))
    else rmSync(root, { recursive: true })
  }
  renameSync(staged.root, root)
}
