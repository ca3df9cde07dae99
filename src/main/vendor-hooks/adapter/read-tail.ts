import { closeSync, openSync, readSync, statSync } from 'node:fs'

/** The last bytes of a file as text. Empty where there is no such file. */
export function readTail(file: string, most: number): string {
  const stats = statSync(file, { throwIfNoEntry: false })
  if (!stats?.isFile()) return ''
  const buffer = Buffer.allocUnsafe(Math.min(most, stats.size))
  const descriptor = openSync(file, 'r')
  try {
    return buffer.toString(
      'utf8',
      0,
      readSync(descriptor, buffer, 0, buffer.length, stats.size - buffer.length),
    )
  } finally {
    closeSync(descriptor)
  }
}
