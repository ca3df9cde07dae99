import { deleteSecrets, isSharedSignIn, ownerOfSecret, sharedSignIn } from '../../secrets'
import { ownerOf, readRecords, readRemovalNotes, type Home } from '../../store'

/** Deletes these owners' stored values and sign-ins, and the shared sign-ins that no other plugin has a use for. */
export async function forgetSecrets(home: Home, owners: string[]): Promise<void> {
  const leaving = new Set(owners)
  const removed = [...readRemovalNotes(home).values()].flatMap(({ record, purge }) => (purge ? [] : record))
  const stillUsed = new Set(
    [...readRecords(home), ...removed]
      .filter((record) => ownerOf(record) === record.id && !record.origin.instanceOf)
      .flatMap(({ summary }) =>
        summary.mcpServers.flatMap((spec) => ('url' in spec ? sharedSignIn(spec) : [])),
      ),
  )
  await deleteSecrets(home, (name) =>
    isSharedSignIn(name) ? !stillUsed.has(name) : leaving.has(ownerOfSecret(name)),
  )
}
