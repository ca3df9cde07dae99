import { join } from 'node:path'
import * as z from 'zod/mini'
import type { Home } from './home'
import { openScratch, surveyScratch } from './scratch'
import { storedFile } from './stored-file'

const leasesFolder = (home: Home): string => join(home.dir, 'leases')

const leaseFile = storedFile({
  path: (scratch: string) => join(scratch, 'lease.json'),
  version: 1,
  cache: true,
  schema: z.object({ roots: z.array(z.string()) }),
})

/** Keeps the versions at `roots` from clean-up until the result is called or this process ends. */
export function leaseVersions(home: Home, roots: string[]): () => void {
  let release = (): void => {}
  if (roots.length === 0) return release
  try {
    const { folder, dispose } = openScratch(leasesFolder(home))
    release = dispose
    leaseFile(folder).write({ roots })
  } catch {
    // A full or read-only store must still serve, and nothing can be removed from it either.
  }
  return release
}

/** The versions that living processes use, as `ID/KEY`: processes may spell the state folder differently. */
export function leasedVersions(home: Home): Set<string> {
  const { live } = surveyScratch(leasesFolder(home), { sweep: true })
  const roots = live.flatMap((folder) => leaseFile(folder).readIfWhole()?.roots ?? [])
  return new Set(roots.map((root) => root.split(/[\\/]/).slice(-2).join('/')))
}
