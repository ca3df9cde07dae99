import type { AsyncEntry } from '@napi-rs/keyring'
import { describeError, PlugboardError, sha256, within } from '../base'
import type { Home } from '../store'

export interface KeychainItem {
  read: () => Promise<string | undefined>
  write: (value: string) => Promise<void>
  remove: () => Promise<unknown>
}

/** Windows' Credential Manager takes 2,560 bytes of UTF-16. */
export const LONGEST_KEYCHAIN_VALUE = 1280

/** Long enough to answer an unlock prompt. */
const KEYCHAIN_PATIENCE_MS = 30_000

/** The address of the Linux session bus, on which the Secret Service answers. */
export function sessionBus(): string | undefined {
  const { DBUS_SESSION_BUS_ADDRESS, XDG_RUNTIME_DIR } = process.env
  return DBUS_SESSION_BUS_ADDRESS ?? (XDG_RUNTIME_DIR && `unix:path=${XDG_RUNTIME_DIR}/bus`)
}

/** `knownBus` is where the keychain was last reached: agents strip that from a gateway's environment. */
async function keychainEntry(home: Home, name: string, knownBus?: string): Promise<AsyncEntry> {
  if (process.platform === 'linux') {
    const bus = sessionBus() ?? knownBus
    if (!bus) throw new Error('There is no desktop session.')
    process.env.DBUS_SESSION_BUS_ADDRESS = bus
  }
  const { AsyncEntry } = await import('@napi-rs/keyring')
  // Linux's other store, the kernel's, is lost at reboot.
  const options = { linux: { store: 'secret-service' } } as const
  return new AsyncEntry('Plugboard', `${name} (${sha256(home.dir).slice(0, 8)})`, options)
}

/** One entry of the system's keychain. Each use fails with the cause, and none waits for good. */
export function keychainItem(home: Home, name: string, knownBus?: string): KeychainItem {
  const use = async <T>(action: (entry: AsyncEntry) => Promise<T>): Promise<T> => {
    try {
      const entry = await keychainEntry(home, name, knownBus)
      const answer = await within(
        KEYCHAIN_PATIENCE_MS,
        action(entry).then((result) => ({ result })),
      )
      if (!answer) throw new Error('It did not answer.')
      return answer.result
    } catch (cause) {
      throw new PlugboardError(
        'keychain',
        `The keychain could not be used. ${describeError(cause).message}`,
        {
          hint: 'Unlock it and try again.',
        },
      )
    }
  }
  return {
    read: async () => (await use((entry) => entry.getPassword())) ?? undefined,
    write: (value) => use((entry) => entry.setPassword(value)),
    remove: () => use((entry) => entry.deleteCredential()),
  }
}
