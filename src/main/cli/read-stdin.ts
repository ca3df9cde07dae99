import { decodeText, readStream } from '../base'

export async function readStdin(maxBytes: number): Promise<string> {
  return decodeText(await readStream(process.stdin, maxBytes, 'The input'), 'The input')
}
