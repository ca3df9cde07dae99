import { createReadStream } from 'node:fs'
import { basename, join } from 'node:path'
import { pipeline } from 'node:stream/promises'
import type { Task } from '../../../shared/views/common'
import { LIMITS, newSha256, PlugboardError, redactText } from '../../base'
import type { SourceOf } from '../../store'
import { download } from '../download'
import type { Fetched } from '../model'
import { ARCHIVE_SUFFIX } from '../parse-source'
import { unpack } from './unpack'

export async function fetchArchive(
  source: SourceOf<'archive'>,
  scratch: string,
  task: Task,
): Promise<Fetched> {
  const { location, sha256 } = source
  const subject = redactText(location)
  const isRemote = location.includes('://')
  const file = isRemote ? join(scratch, 'download') : location
  if (isRemote) await download(location, file, LIMITS.archiveBytes, task)
  if (sha256) await verifyChecksum(file, sha256, subject)

  const within = join(scratch, 'files')
  const folder = await unpack(file, within, subject, task)
  const fileName = basename(isRemote ? new URL(location).pathname : location).replace(ARCHIVE_SUFFIX, '')
  return { folder, within, name: folder === within ? fileName : basename(folder) }
}

async function verifyChecksum(file: string, expected: string, subject: string): Promise<void> {
  const hash = newSha256()
  await pipeline(createReadStream(file), hash)
  const actual = hash.digest('hex')
  if (actual === expected.toLowerCase()) return
  throw new PlugboardError(
    'checksum-mismatch',
    `The SHA-256 checksum of ${subject} is ${actual}, not ${expected}.`,
    {
      hint: 'The file has changed since it was published, or was damaged on its way.',
    },
  )
}
