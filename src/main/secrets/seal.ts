import { createCipheriv, createDecipheriv, randomBytes } from 'node:crypto'

const CIPHER = 'aes-256-gcm'

export const newKey = (): string => randomBytes(32).toString('base64')

export function seal(value: string, key: string): string {
  const nonce = randomBytes(12)
  const cipher = createCipheriv(CIPHER, Buffer.from(key, 'base64'), nonce)
  const data = Buffer.concat([cipher.update(value), cipher.final()])
  return [nonce, cipher.getAuthTag(), data].map((part) => part.toString('base64')).join('.')
}

/** Undefined where this is not the key that sealed it. */
export function unseal(sealed: string, key: string): string | undefined {
  const [nonce, tag, data] = sealed.split('.').map((part) => Buffer.from(part, 'base64'))
  try {
    const decipher = createDecipheriv(CIPHER, Buffer.from(key, 'base64'), nonce!).setAuthTag(tag!)
    return Buffer.concat([decipher.update(data!), decipher.final()]).toString()
  } catch {
    return undefined
  }
}
