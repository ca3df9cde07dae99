import * as z from 'zod/mini'
import { READER_VERSION, summarise } from '../bundles'
import type { Home } from './home'
import { withStoreLock, type StoreLock } from './lock'
import type { InstallRecord } from './model'
import { emptyBundle, readVersion, receiptFile, withApprovalSpeltOut, type Receipt } from './receipts'
import { storedFile } from './stored-file'

/** A plain function, since every command checks every record and `z.object` is slower. */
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
