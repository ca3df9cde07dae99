import * as z from 'zod/mini'
import type { Home } from './home'
import { withStoreLock } from './lock'
import { storedFile } from './stored-file'

/** For each trusted workspace, the hash of its settings file as the user saw it. */
export const trustFile = storedFile({
  path: (home: Home) => home.trust,
  version: 1,
  schema: z.record(z.string(), z.optional(z.string())),
})

/** Damage trusts nothing. */
export function readTrust(home: Home): Record<string, string | undefined> {
  return trustFile(home).readIfWhole() ?? {}
}

export function writeTrust(home: Home, workspace: string, hash: string | undefined): Promise<void> {
  return withStoreLock(home, () => trustFile(home).write({ ...readTrust(home), [workspace]: hash }))
}
