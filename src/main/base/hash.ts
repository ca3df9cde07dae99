import type { Hash } from 'node:crypto'

export function newSha256(): Hash {
  // Loaded on first use: most commands hash nothing, and the module takes milliseconds to start.
  return process.getBuiltinModule('node:crypto').createHash('sha256')
}

export function sha256(data: string | Uint8Array): string {
  return newSha256().update(data).digest('hex')
}
