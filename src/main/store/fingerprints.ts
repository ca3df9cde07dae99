import { createHash } from 'node:crypto'
import { closeSync, existsSync, lstatSync, openSync, readlinkSync, readSync } from 'node:fs'
import { join, sep } from 'node:path'
import { sha256 } from '../base/hash'
import { readStandIns } from '../base/links'

/** Each file and link of a version, with what tells its content and execute bit from any other. */
export type Fingerprints = [path: string, fingerprint: string][]

const buffer = Buffer.allocUnsafeSlow(256 * 1024)

/** Reads in pieces, so that memory does not grow with the file. `onChunk` sees each piece once. */
export function fingerprintFile(
  file: string,
  executable: boolean,
  onChunk?: (chunk: Buffer) => void,
): string {
  const hash = createHash('sha256')
  const descriptor = openSync(file, 'r')
  try {
    for (let length; (length = readSync(descriptor, buffer)) > 0;) {
      const chunk = buffer.subarray(0, length)
      hash.update(chunk)
      onChunk?.(chunk)
    }
  } finally {
    closeSync(descriptor)
  }
  return `${executable ? 'program' : 'file'}:${hash.digest('base64url')}`
}

export function fingerprintLink(target: string): string {
  return `link:${target}`
}

export function contentHashOf(files: Fingerprints): string {
  return sha256(JSON.stringify(files))
}

/** The files that are gone or differ. Files that a server has added, such as its caches, do not count. */
export function alteredFiles(root: string, files: Fingerprints): string[] {
  const standIns = readStandIns(root)
  return files
    .filter(([path]) => !(standIns.has(path) && existsSync(join(root, path))))
    .filter(([path, expected]) => fingerprintOf(join(root, path)) !== expected)
    .map(([path]) => path)
}

function fingerprintOf(file: string): string | undefined {
  try {
    const stats = lstatSync(file)
    if (stats.isSymbolicLink()) return fingerprintLink(readlinkSync(file).replaceAll(sep, '/'))
    return stats.isFile() ? fingerprintFile(file, (stats.mode & 0o111) > 0) : undefined
  } catch {
    // What cannot be read is as good as gone.
    return undefined
  }
}
