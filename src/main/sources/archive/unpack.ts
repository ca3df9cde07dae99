import { createReadStream, existsSync, readdirSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { buffer } from 'node:stream/consumers'
import type { Task } from '../../../shared/views/common'
import { describeError, LIMITS, PlugboardError, tooLarge } from '../../base'
import { PLUGIN_MANIFESTS } from '../../bundles'
import { isLitter } from '../litter'
import { ArchiveWriter } from './writer'

const ZIP_MAGIC = 'PK\x03\x04'
const GZIP_MAGIC = '\x1f\x8b'
const TAR_MAGIC = 'ustar'

/** Folders that are part of a plugin, and so no wrapper around one. */
const LAYOUT_FOLDER = /^(\..*|skills|commands|agents|hooks|output-styles|rules)$/

/** Unpacks a tar or zip file into `destination`, and returns the folder that holds its content. */
export async function unpack(
  file: string,
  destination: string,
  subject: string,
  task: Task,
): Promise<string> {
  const stats = statSync(file)
  if (!stats.isFile()) throw new PlugboardError('not-a-file', `${subject} is not a file.`)
  if (stats.size > LIMITS.archiveBytes) throw tooLarge(subject, LIMITS.archiveBytes)
  task.onProgress?.({ message: `Unpacking ${subject}` })
  const head = (await buffer(createReadStream(file, { end: 511 }))).toString('latin1')
  const writer = new ArchiveWriter(destination, subject)
  try {
    if (head.startsWith(ZIP_MAGIC)) await (await import('./zip')).unpackZip(file, writer, task.signal)
    else await (await import('./tar')).unpackTar(file, head.startsWith(GZIP_MAGIC), writer, task.signal)
    writer.finish()
  } catch (cause) {
    const { code, message } = describeError(cause)
    if (code !== 'unexpected') throw cause
    const isArchive =
      head.startsWith(ZIP_MAGIC) || head.startsWith(GZIP_MAGIC) || head.startsWith(TAR_MAGIC, 257)
    const fault = isArchive
      ? `cannot be unpacked: ${message.replace(/^TAR_\w+: /, '')}`
      : 'is not a tar or zip archive'
    throw new PlugboardError('bad-archive', `${subject} ${fault}.`, {
      hint: "Give a plugin's folder, or a whole .tgz, .tar, .zip or .mcpb file.",
      cause,
    })
  } finally {
    writer.closeFile()
  }
  return unwrap(destination)
}

function unwrap(folder: string): string {
  const [only, ...others] = readdirSync(folder, { withFileTypes: true }).filter(({ name }) => !isLitter(name))
  if (!only?.isDirectory() || others.length > 0) return folder
  const inner = join(folder, only.name)
  const isWrapper =
    !LAYOUT_FOLDER.test(only.name) || PLUGIN_MANIFESTS.some((name) => existsSync(join(inner, name)))
  return isWrapper ? unwrap(inner) : folder
}
