import { portablePath } from '../base'
import type { Ledger } from './ledger'

/** Rewrites the ledger's paths after a project has moved, since what we wrote there has moved with it. */
export function relocate(ledger: Ledger, from: string, to: string): void {
  const [before, after] = [portablePath(from), portablePath(to)]
  const moved = (path: string): string =>
    path.startsWith(before) && /^([\\/]|$)/.test(path.slice(before.length))
      ? after + path.slice(before.length)
      : path
  ledger.madeFolders = ledger.madeFolders.map(moved)
  ledger.files = Object.fromEntries(
    Object.entries(ledger.files).map(([file, record]) => [
      moved(file),
      { ...record, project: record.project && moved(record.project) },
    ]),
  )
  for (const parcel of Object.values(ledger.parcels).flatMap((parcels) => Object.values(parcels)))
    parcel.folders = parcel.folders.map(moved)
}
