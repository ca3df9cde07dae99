import { timeLimit } from '../../base'
import { deleteSecrets } from '../../secrets'
import type { Home } from '../../store'
import { readGrant, withGrantLock, type Grant } from './grant'
import { postAsClient } from './tokens'

const REVOKE_MS = 5000

/** Deletes a sign-in, and asks its issuer to revoke it. That it may be out of reach keeps nobody signed in. */
export async function signOutOf(home: Home, name: string): Promise<void> {
  const grant = await withGrantLock(home, name, async () => {
    const stored = await readGrant(home, name).catch(() => undefined)
    await deleteSecrets(home, (other) => other === name)
    return stored
  })
  if (grant) await revoke(home, grant).catch(() => {})
}

async function revoke(home: Home, grant: Grant): Promise<void> {
  const token = grant.refreshToken ?? grant.accessToken
  const url = grant.metadata?.revocation_endpoint
  if (url && token) await postAsClient(home, grant, url, { token }, timeLimit(REVOKE_MS))
}
