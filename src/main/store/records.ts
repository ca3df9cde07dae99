import { join } from 'node:path'
import * as z from 'zod/mini'
import type { JsonObject } from '../base/json'
import type { Bundle } from '../bundles/model'
import type { BundleSummary } from '../bundles/summary'
import { versionsFolder, type Home } from './home'
import type { StoreLock } from './lock'
import { anyObject, damagedFile, storedFile } from './stored-file'

/** Where a bundle's files are fetched from. */
export type Source =
  | { kind: 'folder'; path: string; /** The repository that its links may point into. */ within?: string }
  | { kind: 'link'; path: string }
  | { kind: 'archive'; /** A file or a URL. */ location: string; sha256?: string }
  | { kind: 'git'; url: string; ref?: string; sha?: string; path?: string }
  | { kind: 'npm'; spec: string; registry?: string }

export type SourceOf<Kind extends Source['kind']> = Extract<Source, { kind: Kind }>

export interface Origin {
  source: Source
  /** `source` is the marketplace as the user typed it, with a path made absolute. */
  marketplace?: { name: string; source: string }
  /** The catalogue entry as it was written, since it can be part or all of the manifest. */
  entry?: JsonObject
}

export interface VersionRef {
  /** Names the version's folder and receipt. */
  key: string
  contentHash: string
  commit?: string
  version?: string
  installedAt: string
  /** False holds its servers and hook packs back until the user says yes. */
  approved: boolean
}

export interface InstallRecord {
  id: string
  origin: Origin
  /** Rises with each new plugin, so that install order outlasts the index. */
  order?: number
  pinned?: boolean
  current: VersionRef
  previous?: VersionRef
  summary: BundleSummary
}

/** All that is known of one stored version. */
export interface Receipt {
  id: string
  origin: Origin
  version: VersionRef
  bundle: Bundle
}

/** Written out, since every command checks every record: a schema of objects is slower. */
export const recordSchema = z.custom<InstallRecord>((value) => {
  const { id, origin, current, summary } = value as Partial<InstallRecord>
  return id && origin?.source?.kind && current?.key && summary?.mcpServers
})

export const indexFile = storedFile({
  path: (home: Home) => home.index,
  version: 1,
  schema: z.object({ plugins: z.array(recordSchema) }),
})

export const receiptFile = storedFile<[home: Home, id: string, key: string], Receipt>({
  path: (home, id, key) => join(versionsFolder(home, id), `${key}.json`),
  version: 1,
  cache: true,
  schema: z.object({
    id: z.string(),
    origin: z.object({ source: anyObject<Source>() }),
    version: anyObject<VersionRef>(),
    bundle: anyObject<Bundle>(),
  }),
})

/** In install order. */
export function readRecords(home: Home): InstallRecord[] {
  return indexFile(home).read()?.plugins ?? []
}

export function writeRecords({ home }: StoreLock, plugins: InstallRecord[]): void {
  indexFile(home).write({ plugins })
}

export function rootOf(home: Home, { id, origin, current }: InstallRecord): string {
  return origin.source.kind === 'link' ? origin.source.path : join(versionsFolder(home, id), current.key)
}

export function readReceipt(home: Home, id: string, key: string): Receipt {
  const file = receiptFile(home, id, key)
  const receipt = file.read()
  if (!receipt) throw damagedFile(file.path)
  return receipt
}
