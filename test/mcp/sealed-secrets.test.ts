import { beforeEach, expect, test, vi } from 'vitest'
import { deleteSecrets, readSecret, renewSecret, writeSecret } from '../../src/main/secrets/store'
import { sandbox } from '../support/sandbox'
import { allText } from './support/servers'

const keychain = vi.hoisted(() => ({ entries: new Map(), isLocked: false }))

// A keychain with the length limit of Windows' Credential Manager.
vi.mock('@napi-rs/keyring', () => {
  const unlessLocked = async (action) => {
    if (keychain.isLocked) throw new Error('It is locked.')
    return action()
  }
  class AsyncEntry {
    constructor(_, name) {
      this.name = name
    }
    getPassword = () => unlessLocked(() => keychain.entries.get(this.name))
    deleteCredential = () => unlessLocked(() => keychain.entries.delete(this.name))
    setPassword = (value) =>
      unlessLocked(() =>
        value.length > 1280 ? Promise.reject(new Error('Too long.')) : keychain.entries.set(this.name, value),
      )
  }
  return { AsyncEntry }
})

beforeEach(() => {
  Object.assign(keychain, { entries: new Map(), isLocked: false })
  vi.stubEnv('DBUS_SESSION_BUS_ADDRESS', 'unused')
  vi.stubEnv('PLUGBOARD_SECRETS', '')
})

test('a value that is too long for the keychain is still guarded by it', async () => {
  const { home } = sandbox()
  const long = 'PLANTED-é'.repeat(500)
  expect(await writeSecret(home, 'long', long)).toBe('keychain')
  expect(await readSecret(home, 'long')).toBe(long)
  expect(allText(home.dir)).not.toContain('PLANTED')
  await deleteSecrets(home, () => true)
  expect(keychain.entries.size).toBe(0)
})

test.each([true, false])(
  'a keychain that locks during a renewal loses and exposes nothing (renewable: %s)',
  async (renewable) => {
    const { home } = sandbox()
    await writeSecret(home, 'token', 'PLANTED-old', { renewable })
    await renewSecret(home, 'token', async () => ((keychain.isLocked = true), { value: 'PLANTED-new' }))
    keychain.isLocked = false
    expect(await readSecret(home, 'token')).toBe('PLANTED-new')
    expect(allText(home.dir)).not.toContain('PLANTED')
  },
)

test('a renewal leaves no old value in the keychain, and does not begin while that is locked', async () => {
  const { home } = sandbox()
  await writeSecret(home, 'token', 'PLANTED-old')
  const renew = vi.fn(async () => ({ value: 'PLANTED-new' }))
  keychain.isLocked = true
  await expect(renewSecret(home, 'token', renew)).rejects.toMatchObject({ code: 'keychain' })
  expect(renew).not.toHaveBeenCalled()
  keychain.isLocked = false
  await renewSecret(home, 'token', renew)
  expect([...keychain.entries.values()].join()).not.toContain('PLANTED')
})

test('a value that a locked keychain kept goes with the one that replaced it', async () => {
  const { home } = sandbox()
  await writeSecret(home, 'key', 'old')
  keychain.isLocked = true
  expect(await writeSecret(home, 'key', 'new')).toBe('file')
  keychain.isLocked = false
  await deleteSecrets(home, () => true)
  expect(keychain.entries.size).toBe(0)
})
