import { join } from 'node:path'
import type { SecretStorage } from '../../../shared/views/options'
import { describeError, errorCode, PlugboardError } from '../../base/errors'
import type { Home } from '../../store/home'
import { withFileLock } from '../../store/lock'
import { within } from '../deadline'
import { KEYCHAIN_PATIENCE_MS, keychainEntry, sessionBus } from './keychain'
import { readSecretRecords, secretsFile, type SecretRecord, type SecretRecords } from './records'

export async function readSecret(home: Home, name: string): Promise<string | undefined> {
  const record = readSecretRecords(home)[name]
  if (record?.storage !== 'keychain') return record?.value
  return (await useKeychain(home, name, record, (entry) => entry.getPassword())) ?? undefined
}

/** Puts it in the keychain or else in the file, and says which. `renewal` is a new value for the same account. */
export function writeSecret(
  home: Home,
  name: string,
  value: string,
  { renewal = false } = {},
): Promise<SecretStorage> {
  return changeRecords(home, async (records) => {
    const before = records[name]
    const revision = (renewal && before?.revision) || crypto.randomUUID()
    try {
      if (process.env.PLUGBOARD_SECRETS !== 'file') {
        await useKeychain(home, name, before, (entry) => entry.setPassword(value))
        records[name] = { storage: 'keychain', revision, bus: sessionBus() }
        return 'keychain'
      }
    } catch {
      // Every caller shows which storage was used.
    }
    records[name] = { storage: 'file', revision, value }
    return 'file'
  })
}

export async function deleteSecrets(home: Home, matches: (name: string) => boolean): Promise<void> {
  for (const name of Object.keys(readSecretRecords(home)).filter(matches)) {
    await changeRecords(home, async (records) => {
      const record = records[name]
      if (record?.storage === 'keychain')
        await useKeychain(home, name, record, (entry) => entry.deleteCredential())
      delete records[name]
    })
  }
}

function changeRecords<T>(home: Home, change: (records: SecretRecords) => Promise<T>): Promise<T> {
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

async function useKeychain<T>(
  home: Home,
  name: string,
  record: SecretRecord | undefined,
  use: (entry: Awaited<ReturnType<typeof keychainEntry>>) => Promise<T>,
): Promise<T> {
  try {
    const entry = await keychainEntry(home, name, record?.bus)
    const answer = await within(
      KEYCHAIN_PATIENCE_MS,
      use(entry).then((result) => ({ result })),
    )
    if (!answer) throw new Error('It did not answer.')
    return answer.result
  } catch (cause) {
    throw new PlugboardError('keychain', `The keychain could not be used. ${describeError(cause).message}`, {
      hint: 'Unlock it and try again.',
    })
  }
}
