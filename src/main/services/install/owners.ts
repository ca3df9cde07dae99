// Secrets and data are stored under an owner. That is the plugin's id, unless a namesake has left something there.
import { readdirSync } from 'node:fs'
import type { Diagnostic } from '../../../shared/components'
import { ifExists, sha256 } from '../../base'
import { ownerOfSecret, readSecretRecords } from '../../secrets'
import { placeOf } from '../../sources'
import {
  dataFolder,
  ownerOf,
  readRecordCopy,
  readRemovalNotes,
  type Home,
  type InstallRecord,
  type Origin,
} from '../../store'
import { isSameOrigin } from './replacement'

export interface Ownership {
  owner: string
  /** Where a namesake has values or data that this plugin does not get. */
  warning?: Diagnostic
}

export type OwnerFinder = (plugin: { id: string; origin: Origin }, installed?: InstallRecord) => Ownership

/** With `repair`, the config vouches that what lies under an id is that plugin's. */
export function ownerFinder(home: Home, { repair = false } = {}): OwnerFinder {
  const notes = readRemovalNotes(home)
  const removed = new Map<string, InstallRecord[]>()
  for (const { record, purge } of notes.values())
    if (!purge) removed.set(record.id, [...(removed.get(record.id) ?? []), record])
  const withSecrets = new Set(Object.keys(readSecretRecords(home)).map(ownerOfSecret))
  const holdsAnything = (owner: string): boolean =>
    withSecrets.has(owner) || !!ifExists(() => readdirSync(dataFolder(home, owner)))?.length

  return ({ id, origin }, installed) => {
    const known = [installed ?? readRecordCopy(home, id) ?? [], removed.get(id) ?? []].flat()
    const itself = known.find((record) => isSameOrigin(record.origin, origin))
    if (itself) return { owner: ownerOf(itself) }

    const place = JSON.stringify([origin.marketplace?.source ?? placeOf(origin.source), origin.instanceOf])
    const apart = `${id}~${sha256(place).slice(0, 8)}`
    const isClaimed = known.some((record) => ownerOf(record) === id)
    const isFree = !isClaimed && !holdsAnything(apart) && (repair || !holdsAnything(id))
    if (isFree) return { owner: id }
    const withheld = [id, ...known.map(ownerOf)].find((owner) => owner !== apart && holdsAnything(owner))
    return {
      owner: apart,
      warning: withheld === undefined ? undefined : startsAfresh(home, id, withheld, apart),
    }
  }
}

function startsAfresh(home: Home, id: string, other: string, owner: string): Diagnostic {
  return {
    severity: 'warning',
    code: 'starts-afresh',
    message: `It gets none of the options, secrets and data of the earlier plugin called "${id}". ${dataFolder(home, other)} keeps any data of that one.`,
    hint: `If they are the same plugin, copy that to ${dataFolder(home, owner)}`,
  }
}
