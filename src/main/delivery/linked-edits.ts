// An author edits a linked plugin without running any command of ours, so the gateway and the app look for
// edits.
import { localPath, stampOf } from '../base'
import type { Home } from '../store'
import { folderStamp } from './generate/bundle-files'
import { ledgerPath } from './has-ledger'
import type { Ledger } from './ledger'
import { readLedgerIfWhole } from './read-ledger'

// Polled, since an editor's many ways to save, and folders of any depth, are hard to watch.
const LOOK_EVERY_MS = 1500

/** Whether a linked plugin has changed since it was handed over. */
export const hasLinkedEdits = (ledger: Ledger): boolean => anyDiffers(stampsIn(ledger))

/**
 * Calls `catchUp` whenever a linked plugin has changed, or a server has a new tool. An agent may kill its
 * gateway, so neither can wait for the end. The timer keeps no process alive.
 */
export function followUnannounced(home: Home, catchUp: () => Promise<void>): void {
  let known = { stamp: '', links: stampsIn() }
  let names = stampOf(home.names)
  const look = async (): Promise<void> => {
    const stamp = stampOf(ledgerPath(home))
    if (stamp !== known.stamp) known = { stamp, links: stampsIn(readLedgerIfWhole(home)) }
    const namesBefore = names
    names = stampOf(home.names)
    if (names !== namesBefore || anyDiffers(known.links)) await catchUp()
  }
  const next = (): void => void setTimeout(() => void look().then(next, next), LOOK_EVERY_MS).unref()
  next()
}

/** By the folder of each linked plugin: the stamp that its files had when it was handed over. */
function stampsIn(ledger?: Ledger): Map<string, string | undefined> {
  const parcels = Object.values(ledger?.parcels ?? {}).flatMap((ofRecipient) => Object.values(ofRecipient))
  return new Map(parcels.flatMap(({ link, source }) => (link ? [[link, source] as const] : [])))
}

function anyDiffers(links: ReturnType<typeof stampsIn>): boolean {
  try {
    return [...links].some(([link, source]) => folderStamp(localPath(link)) !== source)
  } catch {
    // A folder that cannot be read cannot be handed over either.
    return false
  }
}
