import type { StorageView } from '../../shared/contract/settings'
import { readSecretRecords } from '../secrets'
import type { Home } from '../store'

/** Where Plugboard keeps things, and how many secrets each place holds. */
export function viewStorage(home: Home): StorageView {
  const secrets = { keychain: 0, file: 0 }
  for (const { storage } of Object.values(readSecretRecords(home))) secrets[storage]++
  return { folder: home.dir, configFile: home.config, secretsFile: home.secrets, secrets }
}
