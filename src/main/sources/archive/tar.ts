import { createReadStream } from 'node:fs'
import { pipeline } from 'node:stream'
import { createGunzip } from 'node:zlib'
import { Parser, type ReadEntry } from 'tar'
import { LIMITS } from '../../base'
import { tooManyBytes } from '../tree-budget'
import type { ArchiveWriter } from './writer'

/** Headers, long names and padding. */
const MOST_OVERHEAD = LIMITS.bundleEntries * 4096

/** Pipes and devices are left out. */
export async function unpackTar(
  file: string,
  isGzipped: boolean,
  writer: ArchiveWriter,
  signal?: AbortSignal,
): Promise<void> {
  const onReadEntry = (entry: ReadEntry): void => {
    const { type, path, linkpath = '' } = entry
    if (type === 'Directory') writer.addFolder(path)
    else if (type === 'SymbolicLink') writer.addLink(path, linkpath)
    else if (type === 'Link') writer.addHardLink(path, linkpath)
    else if (type.endsWith('File')) writer.addFile(path, entry.size, entry.mode ?? 0)
    else writer.closeFile()
    entry.on('data', (chunk) => writer.write(chunk))
  }

  // The parser works synchronously, so the first failure is known after each piece.
  let failure: Error | undefined
  const parser = new Parser({ strict: true, onReadEntry })
  parser.on('error', (error: Error) => (failure ??= error))
  // Gzip knows its own length. A plain tar that is cut between two files lacks only its closing blocks.
  let isWhole = isGzipped
  parser.on('nullBlock', () => (isWhole = true))

  // Inflated here, since the parser's own guard goes by ratio and refuses harmless files that pack well.
  const stored = createReadStream(file, { signal })
  const chunks = isGzipped ? pipeline(stored, createGunzip({ chunkSize: 256 * 1024 }), () => {}) : stored
  let bytes = 0
  for await (const chunk of chunks as AsyncIterable<Buffer>) {
    bytes += chunk.length
    if (bytes > LIMITS.bundleBytes + MOST_OVERHEAD) throw tooManyBytes(writer.subject)
    parser.write(chunk)
    if (failure) throw failure
  }
  parser.end()
  if (failure) throw failure
  if (!isWhole) throw new Error('unexpected end of file')
}
