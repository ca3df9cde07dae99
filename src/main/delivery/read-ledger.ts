import type { Home } from '../store'
import { emptyLedger, ledgerFile, type Ledger } from './ledger'
import { awaitsUpgrade } from './has-ledger'
import { ledgerOfFormat1 } from './upgrade/format-1'

/** Throws where it is damaged: what we wrote must not be forgotten unnoticed. */
export function readLedger(home: Home): Ledger {
  return ledgerFile(home).read() ?? (awaitsUpgrade(home) ? ledgerOfFormat1(home) : emptyLedger())
}

/** For those who only look. Without a ledger, the gateway serves all that it can. */
export function readLedgerIfWhole(home: Home): Ledger {
  try {
    return readLedger(home)
  } catch {
    return emptyLedger()
  }
}
