import { PlugboardError } from '../base/errors'
import { inMiB } from '../base/limits'
import { decodeText } from '../base/read-file'

/** All of standard input as text. Reading stops as soon as it passes `maxBytes`. */
export async function readStdin(maxBytes: number): Promise<string> {
  const chunks: Buffer[] = []
  let size = 0
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    if ((size += chunk.length) > maxBytes)
      throw new PlugboardError('too-large', `The input is larger than the limit of ${inMiB(maxBytes)}.`)
    chunks.push(chunk)
  }
  return decodeText(Buffer.concat(chunks), 'The input')
}
