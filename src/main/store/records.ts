import * as z from 'zod/mini'
import type { JsonObject } from '../base'
import { READER_VERSION, summarise, type BundleSummary } from '../bundles'
import type { Home } from './home'
import { withStoreLock, type StoreLock } from './lock'
import { emptyBundle, readVersion, receiptFile, withApprovalSpeltOut, type Receipt } from './receipts'
import { storedFile } from './stored-file'

/** Where a bundle's files are fetched from. */
export type Source =
  | { kind: 'folder'; path: string; /** The repository that its links may point into. */ within?: string }
  | { kind: 'link'; path: string }
  | { kind: 'archive'; /** A file or a URL. */ location: string; sha256?: string }
  | {
      kind: 'git'
      url: string
      ref?: string
      sha?: string
      path?: string
      /** `REF/PATH` as in a web page's address. Only the repository can tell where the one ends. */
      page?: string
    }
  | { kind: 'npm'; spec: string; registry?: string }

export type SourceOf<Kind extends Source['kind']> = Extract<Source, { kind: Kind }>

export interface Origin {
  source: Source
  /** `source` is the marketplace as the user typed it, with a path made absolute. */
  marketplace?: { name: string; source: string }
  /** The catalogue entry as it was written, since it can be part or all of the manifest. */
  entry?: JsonObject
  /** For an instance under a name of the user's, the id that the plugin has by itself. */
  instanceOf?: string
}

export interface VersionRef {
  /** Names the version's folder and receipt. */
  key: string
  /** See `localHashOf`. */
  contentHash: string
  commit?: string
  version?: string
  installedAt: string
  /** The effects that the user has said yes to. A server or hook pack with any other is held back. */
  approved: string[]
}

export interface InstallRecord {
  id: string
  /** What its secrets and data are stored under, where that is not its id. Read it with `ownerOf`. */
  owner?: string
  origin: Origin
  /** Rises with each new plugin, so that install order outlasts the index. */
  order?: number
  pinned?: boolean
  current: VersionRef
  previous?: VersionRef
  /** Digests of the automation items that the user has switched on. Absent while automation is off. */
  automation?: string[]
  summary: BundleSummary
}

/** Written out, since every command checks every record: a schema of objects is slower. */
export const recordSchema = z.custom<InstallRecord>((value) => {
  const { id, origin, current, summary } = value as Partial<InstallRecord>
  return id && origin?.source?.kind && current?.key && summary?.mcpServers
})

/** For each kind of file that holds records. Version 1 had a boolean for an approval. */
export function recordOfVersion1(record: InstallRecord, home: Home): InstallRecord {
  const { id, current, previous, summary } = record
  return {
    ...record,
    current: withApprovalSpeltOut(current, summary),
    previous:
      previous && withApprovalSpeltOut(previous, receiptFile(home, id, previous.key).readIfWhole()?.bundle),
  }
}

export const indexFile = storedFile({
  path: (home: Home) => home.index,
  version: 2,
  shared: true,
  migrations: {
    1: ({ plugins }: { plugins: InstallRecord[] }, home) => ({
      plugins: plugins.map((record) => recordOfVersion1(record, home)),
    }),
  },
  schema: z.object({ plugins: z.array(recordSchema) }),
})

/** In install order. A plugin that another reader summarised is read again, and nothing is written. */
export function readRecords(home: Home): InstallRecord[] {
  return readIndex(home).map((record) => (isStale(record) ? readAgain(home, record) : record))
}

/** The same, and saves what had to be read again. */
export function renewRecords(lock: StoreLock): InstallRecord[] {
  const { home } = lock
  const save = (receipt: Receipt): void => receiptFile(home, receipt.id, receipt.version.key).write(receipt)
  const stored = readIndex(home)
  const records = stored.map((record) => (isStale(record) ? readAgain(home, record, save) : record))
  if (records.some((record, index) => record !== stored[index] && !isStale(record)))
    writeRecords(lock, records)
  return records
}

/** For the start of a gateway or the window, which would otherwise read the same plugins again and again. */
export async function renewStore(home: Home): Promise<void> {
  if (readIndex(home).some(isStale)) await withStoreLock(home, renewRecords)
}

export function writeRecords({ home }: StoreLock, plugins: InstallRecord[]): void {
  indexFile(home).write({ plugins })
}

/** The record with the summary of `current`, as today's reader sees it. */
export function readAgain(
  home: Home,
  record: InstallRecord,
  save?: (receipt: Receipt) => void,
): InstallRecord {
  // No other version or reading may switch a plugin on or off.
  const { name, defaultEnabled } = record.summary
  try {
    const { bundle, renewed } = readVersion(home, record, name)
    if (renewed) save?.(renewed)
    return { ...record, summary: { ...summarise(bundle), defaultEnabled } }
  } catch (error) {
    return { ...record, summary: { ...summarise(emptyBundle(record, error)), reader: undefined } }
  }
}

const readIndex = (home: Home): InstallRecord[] => indexFile(home).read()?.plugins ?? []
const isStale = ({ summary }: InstallRecord): boolean => summary.reader !== READER_VERSION
