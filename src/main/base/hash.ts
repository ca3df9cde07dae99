import type * as Crypto from 'node:crypto'

let crypto: typeof Crypto | undefined

/** Loaded on first use: most commands hash nothing, and the module takes milliseconds to start. */
const loadCrypto = (): typeof Crypto => (crypto ??= process.getBuiltinModule('node:crypto'))

export function newSha256(): Crypto.Hash {
  return loadCrypto().createHash('sha256')
}

export function sha256(data: string | Uint8Array, encoding: 'hex' | 'base64url' = 'hex'): string {
  return loadCrypto().hash('sha256', data, encoding)
}
