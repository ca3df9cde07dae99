import { closeSync, existsSync, lstatSync, openSync, readlinkSync, readSync } from 'node:fs'
import { join, sep } from 'node:path'
import { newSha256, readStandIns, sha256 } from '../base'

/** Each file and link of a version, with what tells its content and execute bit from any other. */
export type Fingerprints = [path: string, fingerprint: string][]

const buffer = Buffer.allocUnsafeSlow(256 * 1024)

/** Reads in pieces, so that memory does not grow with the file. `onChunk` sees each piece once. */
export function fingerprintFile(
  file: string,
  executable: boolean,
  onChunk?: (chunk: Buffer) => void,
): string {
  const hash = newSha256()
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

/** That of a plain file with this text. */
export function fingerprintText(text: string): string {
  return `file:${sha256(text, 'base64url')}`
}

export function fingerprintLink(target: string): string {
  return `link:${target}`
}

/** Without the execute bit, which Windows does not have. */
export function contentOf(fingerprint: string): string {
  return fingerprint.replace(/^program:/, 'file:')
}

/** Tells versions apart on this machine, where a file that has become executable is a change. */
export function localHashOf(files: Fingerprints): string {
  return sha256(JSON.stringify(files))
}

/** The same on every system. */
export function contentHashOf(files: Fingerprints): string {
  return localHashOf(files.map(([path, fingerprint]) => [path, contentOf(fingerprint)]))
}

/** Team files of 0.1.0, and records, hold the local hash. */
export function hasHash(files: Fingerprints, hash: string): boolean {
  return hash === contentHashOf(files) || hash === localHashOf(files)
}

/** The files that are gone or differ. Files that a server has added, such as its caches, do not count. */
export function alteredFiles(root: string, files: Fingerprints): string[] {
  const standIns = readStandIns(root)
  const compared = (fingerprint = ''): string =>
    process.platform === 'win32' ? contentOf(fingerprint) : fingerprint
  return files
    .filter(([path]) => !(standIns.has(path) && existsSync(join(root, path))))
    .filter(([path, expected]) => compared(fingerprintOf(join(root, path))) !== compared(expected))
    .map(([path]) => path)
}

export function fingerprintOf(file: string): string | undefined {
  try {
    const stats = lstatSync(file)
    if (stats.isSymbolicLink()) return fingerprintLink(readlinkSync(file).replaceAll(sep, '/'))
    return stats.isFile() ? fingerprintFile(file, (stats.mode & 0o111) > 0) : undefined
  } catch {
    // What cannot be read is as good as gone.
    return undefined
  }
}
