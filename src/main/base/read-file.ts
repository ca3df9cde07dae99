import { isUtf8 } from 'node:buffer'
import { closeSync, constants, fstatSync, openSync, readFileSync } from 'node:fs'
import { errorCode, PlugboardError } from './errors'
import { inMiB } from './limits'

const utf8 = new TextDecoder()

/** Reads a regular file of bounded size. `shownAs` names it in errors. */
export function readBytes(path: string, maxBytes: number, shownAs = path): Buffer {
  // Without O_NONBLOCK, opening a pipe would wait for a writer.
  const descriptor = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK)
  try {
    const stats = fstatSync(descriptor)
    if (!stats.isFile()) {
      const actual = stats.isDirectory() ? 'a folder' : 'a pipe or device'
      throw new PlugboardError('not-a-file', `${shownAs} should be a file, but is ${actual}.`)
    }
    if (stats.size > maxBytes) throw tooLarge(shownAs, maxBytes)
    return readFileSync(descriptor)
  } finally {
    closeSync(descriptor)
  }
}

/** Reading stops as soon as the stream passes `maxBytes`. */
export async function readStream(
  stream: AsyncIterable<Uint8Array>,
  maxBytes: number,
  shownAs: string,
): Promise<Buffer> {
  const chunks: Uint8Array[] = []
  let size = 0
  for await (const chunk of stream) {
    if ((size += chunk.length) > maxBytes) throw tooLarge(shownAs, maxBytes)
    chunks.push(chunk)
  }
  return Buffer.concat(chunks)
}

export function tooLarge(shownAs: string, maxBytes: number): PlugboardError {
  return new PlugboardError('too-large', `${shownAs} is larger than the limit of ${inMiB(maxBytes)}.`)
}

/** The file as UTF-8 text, without its byte order mark. */
export function readText(path: string, maxBytes: number, shownAs = path): string {
  return decodeText(readBytes(path, maxBytes, shownAs), shownAs)
}

/** Refuses any other encoding, which would be read as garbage and written back as such. */
export function decodeText(bytes: Uint8Array, shownAs: string): string {
  // UTF-16 without its mark is valid UTF-8, with a NUL beside each letter.
  if (isUtf8(bytes) && !bytes.includes(0)) return utf8.decode(bytes)
  throw new PlugboardError('not-utf8', `${shownAs} is not UTF-8 text.`, {
    hint: 'It may be in UTF-16 or Latin-1. Save it as UTF-8.',
  })
}

/** The result of `read`, or undefined where its file does not exist. */
export function ifExists<T>(read: () => T): T | undefined {
  try {
    return read()
  } catch (error) {
    if (errorCode(error) === 'ENOENT') return undefined
    throw error
  }
}
