// Every command asks whether there is a ledger, so this file imports nothing else of its layer.
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import type { Home } from '../store'

export const ledgerPath = (home: Home): string => join(home.dir, 'ledger.json')
/** This file and the next are 0.1.0's. See `upgrade/format-1.ts`. */
export const overlapsPath = (home: Home): string => join(home.dir, 'agents', 'overlaps.json')
export const linksPath = (home: Home): string => join(home.dir, 'skill-links.json')

/** Whatever 0.1.0 did for an agent, it left one of these files. */
export const awaitsUpgrade = (home: Home): boolean =>
  existsSync(overlapsPath(home)) || existsSync(linksPath(home))

export const hasLedger = (home: Home): boolean => existsSync(ledgerPath(home)) || awaitsUpgrade(home)
