import * as z from 'zod/mini'
import type { SecretStorage } from '../../shared/views/options'
import { stampOf } from '../base'
import { storedFile, type Home } from '../store'

/** Says that a secret exists and where, so that nothing opens the keychain only to find that out. */
const recordSchema = z.object({
  storage: z.enum(['keychain', 'file']),
  /** Changes with the account that it stands for, but not when a token is refreshed. */
  revision: z.string(),
  /** Only where `storage` is `file`. */
  value: z.optional(z.string()),
  /** The value, encrypted, where the keychain holds its key. */
  sealed: z.optional(z.string()),
  /** Set where `storage` is `file`, and the keychain could not be rid of an earlier value. */
  leftInKeychain: z.optional(z.boolean()),
  bus: z.optional(z.string()),
  /** When a sign-in that cannot be refreshed ends, or ended. */
  endsAt: z.optional(z.number()),
  /** What a server has asked for beyond a sign-in's scope. */
  wantedScope: z.optional(z.string()),
})

export type SecretRecord = z.infer<typeof recordSchema>
export type SecretRecords = Record<string, SecretRecord>

export const secretsFile = storedFile({
  path: (home: Home) => home.secrets,
  version: 1,
  schema: z.record(z.string(), recordSchema),
})

let last: { stamp: string; records: SecretRecords } | undefined

/** Empty where the file is damaged, which then holds up only the servers that need a secret. */
export function readSecretRecords(home: Home): SecretRecords {
  const stamp = home.secrets + stampOf(home.secrets)
  if (last?.stamp !== stamp) last = { stamp, records: secretsFile(home).readIfWhole() ?? {} }
  return last.records
}

export function describeStorage(home: Home, storage: SecretStorage): string {
  return storage === 'keychain'
    ? 'Secrets are kept in the system keychain.'
    : `Secrets are kept in ${home.secrets}, which only you can read, since no keychain took them.`
}
