import type { SecretStorage } from '../../shared/views/options'
import type { RemoteServer } from '../bundles'
import type { Effective } from '../settings'
import type { Home } from '../store'
import { signInSecret } from './names'
import { readSecretRecords } from './records'

export const SIGN_IN_EXPIRED = 'Its sign-in has expired.'

/** The name of the secret that holds a server's sign-in, or would. */
export function signInName(home: Home, server: Effective<RemoteServer>): string {
  // Store format 1 kept the sign-in of an amended server as the user's own.
  const asOwn = server.amendedBy && signInSecret({ ...server, layer: 'user' })
  return asOwn && asOwn in readSecretRecords(home) ? asOwn : signInSecret(server)
}

/** Undefined while it is signed out. Opens no keychain. */
export function signInState(
  home: Home,
  server: Effective<RemoteServer>,
): { storage: SecretStorage; isExpired: boolean; wantedScope?: string } | undefined {
  const record = readSecretRecords(home)[signInName(home, server)]
  if (!record) return undefined
  const { storage, endsAt = Infinity, wantedScope } = record
  return { storage, isExpired: endsAt <= Date.now(), wantedScope }
}
