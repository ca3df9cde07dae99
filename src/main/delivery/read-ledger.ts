import type { Home } from '../store'
import { awaitsUpgrade } from './has-ledger'
import { emptyLedger, ledgerFile, type Ledger } from './ledger'
import { ledgerOfFormat1 } from './upgrade/format-1'

/** Throws if the ledger is damaged: with an empty one, all that we wrote would be left behind unnoticed. */
export function readLedger(home: Home): Ledger {
  return ledgerFile(home).read() ?? (awaitsUpgrade(home) ? ledgerOfFormat1(home) : emptyLedger())
}

/**
 * For callers that write nothing. A damaged ledger counts as empty, and the gateway then serves all that it
 * can.
 */
export function readLedgerIfWhole(home: Home): Ledger {
  try {
    return readLedger(home)
  } catch {
    return emptyLedger()
  }
}
