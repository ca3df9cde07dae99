import { own } from '../../base'
import type { Home } from '../../store'
import { CATALOGUE, type Ledger } from '../ledger'
import { readLedger } from '../read-ledger'
import type { Delivery, Inputs } from './delivery'
import { isHeld, type FolderTest } from './held-parcels'
import { isUninstalled, recipientsOf, withAgentsLock } from './reconcile'

/** By recipient, the ids of the parcels that reconciling would write or remove. Known faults are left out. */
export function outdatedParcels(
  home: Home,
  readInputs: () => Inputs,
  isThere: FolderTest,
): Promise<Map<string, string[]>> {
  return withAgentsLock(home, () => {
    const ledger = readLedger(home)
    const recipients = new Map(recipientsOf(ledger))
    const outdated = new Map<string, string[]>()
    let inputs: Inputs | undefined
    for (const recipient of new Set([...recipients.keys(), ...Object.keys(ledger.parcels)])) {
      const faulty = new Set(
        ledger.faults.flatMap((fault) => (fault.recipient === recipient ? [fault.plugin] : [])),
      )
      if (faulty.has(undefined) || isUninstalled(ledger, recipient)) continue
      const delivery = recipients.get(recipient)?.((inputs ??= readInputs()))
      const ids = differing(ledger.parcels[recipient], delivery, faulty, isThere)
      if (ids.length > 0) outdated.set(recipient, ids)
    }
    return outdated
  })
}

function differing(
  held: Ledger['parcels'][string] = {},
  delivery: Delivery | undefined,
  faulty: Set<string | undefined>,
  isThere: FolderTest,
): string[] {
  const wanted = new Map(delivery?.parcels)
  const catalogue = delivery?.register((id) => !faulty.has(id)).catalogue
  if (catalogue) wanted.set(CATALOGUE, catalogue)
  const isCurrent = (id: string): boolean => {
    const [parcel, given] = [wanted.get(id), own(held, id)]
    // An edit of a linked plugin is handed over when the agent next starts.
    return (
      !!parcel && isHeld(given, given?.link && given.key ? { ...parcel, key: given.key } : parcel, isThere)
    )
  }
  return [...new Set([...wanted.keys(), ...Object.keys(held)])].filter(
    (id) => !faulty.has(id) && !isCurrent(id),
  )
}
