import type { Policy, PolicyChange } from '../../../shared/contract/settings'
import { editConfig, readConfig, type Home } from '../../store'

/** The user's rules for all agents. */
export function readSharedPolicy(home: Home): Policy {
  const { profile, mode, allow, deny } = readConfig(home).tools ?? {}
  return { profile, mode, allow, deny }
}

export async function setSharedPolicy(home: Home, change: PolicyChange): Promise<void> {
  await editConfig(home, () =>
    Object.entries(change).map(([key, value]) => [['tools', key], value ?? undefined]),
  )
}
