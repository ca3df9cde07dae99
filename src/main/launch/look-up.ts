import { own } from '../base'
import { HIT_MS, loginShellFacts, loginShellValues, MISS_MS } from '../environment'
import { optionSecret, readSecretRecords, secretOwners } from '../secrets'
import type { Effective } from '../settings'
import type { Home } from '../store'

export interface LaunchContext {
  home: Home
  workspace?: string
  /** Only find out whether a launch could work: open no keychain, and trust what the login shell said lately. */
  dry?: boolean
}

/** Stands for a value that a dry run knows to exist. */
export const UNREAD = '\u0000unread'

export async function storedSecret(
  server: Effective<unknown>,
  key: string,
  { home, dry }: LaunchContext,
): Promise<string | undefined> {
  const records = readSecretRecords(home)
  const name = secretOwners(server)
    .map((owner) => optionSecret(owner, key))
    .find((candidate) => candidate in records)
  if (!name) return undefined
  return dry ? UNREAD : (await import('../secrets/store')).readSecret(home, name)
}

/** From our own environment, else from the login shell's. */
export async function outsideValue(
  key: string,
  isNeeded: boolean,
  { home, dry }: LaunchContext,
): Promise<string | undefined> {
  const ours = own(process.env, key)
  if (ours) return ours
  const isSetWithin = async (maxAgeMs: number): Promise<boolean> =>
    (await loginShellFacts(home, maxAgeMs)).names.includes(key)
  if (dry) {
    const isSet = (await isSetWithin(HIT_MS)) || (isNeeded && (await isSetWithin(MISS_MS)))
    return isSet ? UNREAD : undefined
  }
  if (!isNeeded && !(await isSetWithin(MISS_MS))) return undefined
  return own(await loginShellValues(home), key) || undefined
}
