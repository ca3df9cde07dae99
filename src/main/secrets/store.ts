import { join } from 'node:path'
import type { SecretStorage } from '../../shared/views/options'
import { errorCode, PlugboardError } from '../base'
import { withFileLock, type Home } from '../store'
import { keychainItem, LONGEST_KEYCHAIN_VALUE, sessionBus, type KeychainItem } from './keychain'
import { readSecretRecords, secretsFile, type SecretRecord, type SecretRecords } from './records'
import { newKey, seal, unseal } from './seal'

// A value that is long, or that changes by itself, is kept encrypted in the file, and its key in the keychain.
// Renewing it then writes nothing to the keychain, which may refuse at any moment.

type Notes = Pick<SecretRecord, 'endsAt' | 'wantedScope'>

function itemsOf(home: Home, name: string, record?: SecretRecord): Record<'value' | 'key', KeychainItem> {
  return { value: keychainItem(home, name, record?.bus), key: keychainItem(home, `key/${name}`, record?.bus) }
}

export async function readSecret(home: Home, name: string): Promise<string | undefined> {
  const record = readSecretRecords(home)[name]
  if (record?.storage !== 'keychain') return record?.value
  const items = itemsOf(home, name, record)
  if (!record.sealed) return items.value.read()
  const key = await items.key.read()
  return key && unseal(record.sealed, key)
}

/** Puts it in the keychain or else in the file, and says which, for the caller to tell the user. */
export function writeSecret(
  home: Home,
  name: string,
  value: string,
  { renewable = false, ...notes }: Notes & { renewable?: boolean } = {},
): Promise<SecretStorage> {
  return changeRecords(home, async (records) => {
    const before = records[name]
    const items = itemsOf(home, name, before)
    const common = { revision: crypto.randomUUID(), bus: sessionBus() ?? before?.bus, ...notes }
    const wasInKeychain = before?.storage === 'keychain' || before?.leftInKeychain
    try {
      if (process.env.PLUGBOARD_SECRETS !== 'file') {
        const isSealed = renewable || value.length > LONGEST_KEYCHAIN_VALUE
        const sealed = isSealed ? seal(value, await keyIn(items.key)) : undefined
        if (!sealed) await items.value.write(value)
        if (wasInKeychain) await tryToRemove(sealed ? items.value : items.key)
        records[name] = { storage: 'keychain', ...common, sealed }
        return 'keychain'
      }
    } catch {
      // There is no keychain, or it refuses.
    }
    const leftInKeychain = (wasInKeychain && !(await tryToRemove(items.value, items.key))) || undefined
    records[name] = { storage: 'file', ...common, value, leftInKeychain }
    return 'file'
  })
}

/**
 * Replaces a secret with what `renew` makes of it, in the same storage and for the same account.
 * All that needs the keychain comes first, since `renew` may use up the old value.
 */
export async function renewSecret(
  home: Home,
  name: string,
  renew: (value: string) => Promise<(Notes & { value: string }) | undefined>,
): Promise<void> {
  const before = readSecretRecords(home)[name]
  const old = await readSecret(home, name)
  if (!before || old === undefined) return
  const items = itemsOf(home, name, before)
  const key = before.storage === 'keychain' ? await keyIn(items.key) : undefined
  const renewed = await renew(old)
  if (!renewed) return
  const { value, ...notes } = renewed
  await amendSecret(home, name, { ...notes, ...(key ? { sealed: seal(value, key) } : { value }) })
  if (key && !before.sealed) await tryToRemove(items.value)
}

/** Does nothing for a secret that has been deleted meanwhile. */
export function amendSecret(home: Home, name: string, fields: Partial<SecretRecord>): Promise<void> {
  return changeRecords(home, (records) => {
    if (records[name]) records[name] = { ...records[name], ...fields }
  })
}

export async function deleteSecrets(home: Home, matches: (name: string) => boolean): Promise<void> {
  for (const name of Object.keys(readSecretRecords(home)).filter(matches)) {
    await changeRecords(home, async (records) => {
      const record = records[name]
      const items = Object.values(itemsOf(home, name, record))
      if (record?.storage === 'keychain') for (const item of items) await item.remove()
      else if (record?.leftInKeychain) await tryToRemove(...items)
      delete records[name]
    })
  }
}

async function keyIn(item: KeychainItem): Promise<string> {
  const known = await item.read()
  if (known) return known
  const key = newKey()
  await item.write(key)
  return key
}

async function tryToRemove(...items: KeychainItem[]): Promise<boolean> {
  const outcomes = await Promise.allSettled(items.map((item) => item.remove()))
  return outcomes.every(({ status }) => status === 'fulfilled')
}

function changeRecords<T>(home: Home, change: (records: SecretRecords) => T | Promise<T>): Promise<T> {
  return withFileLock(join(home.dir, 'locks', 'secrets.lock'), async () => {
    const records = readForWriting(home)
    const result = await change(records)
    secretsFile(home).write(records)
    return result
  })
}

function readForWriting(home: Home): SecretRecords {
  try {
    return secretsFile(home).read() ?? {}
  } catch (cause) {
    if (errorCode(cause) !== 'damaged-store') throw cause
    throw new PlugboardError('damaged-secrets', `${home.secrets} is damaged, and was left as it is.`, {
      hint: 'Repair it, or move it away and enter the secrets again.',
    })
  }
}
