// One run of the reconciler over the folders that we write.
import { existsSync, readdirSync } from 'node:fs'
import { basename, dirname } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import type { Setting } from '../../agents'
import { describeError, localPath, own, portablePath, remembered } from '../../base'
import type { Home } from '../../store'
import { agentOf, placeOf } from '../connections'
import { hasLedger } from '../has-ledger'
import { CATALOGUE, emptyLedger, ledgerFile, type Connection, type Ledger, type Parcel } from '../ledger'
import type { Delivery, WantedParcel } from './delivery'
import { MadeFolders } from './made-folders'
import { removeTraces } from './sync-files'
import { removeFolder, syncFolder } from './sync-folder'

const MOST_SET_ASIDE = 50

/** Tells whether a folder of the ledger's exists. Thousands share a parent, which is listed once. */
function folderFinder(): (portable: string) => boolean {
  const listings = new Map<string, Set<string>>()
  return (portable) => {
    const parent = dirname(portable)
    const names = remembered(
      listings,
      parent,
      () => new Set(existsSync(localPath(parent)) ? readdirSync(localPath(parent)) : []),
    )
    return names.has(basename(portable))
  }
}

export class Run {
  readonly setAside: Ledger['setAside'] = []
  readonly madeFolders: MadeFolders

  constructor(
    private readonly home: Home,
    private readonly ledger: Ledger,
    readonly afresh: string[],
  ) {
    this.madeFolders = new MadeFolders(ledger.madeFolders)
  }

  /** Writes the ledger only if it has changed, since that makes every gateway and the window reload. */
  save(): void {
    this.ledger.madeFolders = this.madeFolders.list()
    if (hasLedger(this.home) || !isDeepStrictEqual(this.ledger, emptyLedger()))
      ledgerFile(this.home).write(this.ledger, { ifChanged: true })
  }

  /**
   * Writes the plugins, and then the catalogue of those that could be written. Returns the settings to go
   * with them.
   */
  carryOut(delivery: Delivery): Setting[] {
    const { recipient, parcels } = delivery
    this.deliver(
      recipient,
      parcels,
      this.ledger.connections,
      this.idsOf(recipient).filter((id) => id !== CATALOGUE),
    )
    const { catalogue, settings } = delivery.register((id) => !!own(this.ledger.parcels[recipient], id)?.key)
    this.deliver(recipient, new Map(catalogue && [[CATALOGUE, catalogue]]), this.ledger.connections, [
      CATALOGUE,
    ])
    return settings
  }

  /**
   * Writes the wanted parcels, and removes the recipient's others as far as their ids are `concerned`.
   */
  deliver(
    recipient: string,
    wanted: Map<string, WantedParcel>,
    connections: Connection[],
    concerned = this.idsOf(recipient),
  ): void {
    const { ledger, home } = this
    const parcels = (ledger.parcels[recipient] ??= {})
    const attempt = <T>(id: string, work: () => T): T | undefined => {
      try {
        return work()
      } catch (error) {
        ledger.faults.push({ recipient, plugin: id || undefined, ...describeError(error) })
        return undefined
      }
    }
    const isThere = folderFinder()
    const isCurrent = (id: string, { key }: WantedParcel): boolean => {
      const parcel = own(parcels, id)
      return parcel?.key === key && !this.afresh.includes(recipient) && parcel.folders.every(isThere)
    }
    const packed = new Map<string, ReturnType<WantedParcel['pack']> | undefined>()
    wanted.forEach((parcel, id) => {
      if (!isCurrent(id, parcel))
        packed.set(
          id,
          attempt(id, () => parcel.pack()),
        )
    })

    // Were this run cut short and the change then undone, its old key would pass half a folder for current.
    const outdated = concerned
      .filter((id) => (!wanted.has(id) || packed.has(id)) && own(parcels, id))
      .map((id) => [id, parcels[id]!] as const)
    for (const [, parcel] of outdated) parcel.key = ''
    if (outdated.some(([id]) => id !== CATALOGUE)) this.save()

    // Removals go first, since another plugin may be about to take the name.
    const goneNames: (string | undefined)[] = []
    for (const [id, parcel] of outdated) {
      attempt(id, () => {
        const pack = packed.get(id)
        const kept = (parcel.owner ?? pack?.owner) === pack?.owner ? pack?.folders : undefined
        for (const folder of parcel.folders.map(localPath)) if (!kept?.has(folder)) this.remove(folder)
        if (id === CATALOGUE ? !pack : parcel.name && parcel.name !== pack?.name) goneNames.push(parcel.name)
        if (!pack) delete parcels[id]
      })
    }
    const connection = connections.find(({ id }) => id === recipient)
    if (connection) {
      const tracesOf = (name?: string): Setting[] =>
        agentOf(connection)?.plugins?.traces?.(placeOf(home, connection), name) ?? []
      removeTraces(home, recipient, goneNames.flatMap(tracesOf))
      // After a move of the home folder, the agent would look for the catalogue in its old place.
      if (packed.has(CATALOGUE)) removeTraces(home, recipient, tracesOf(), { onlyOutdated: true })
    }

    // A folder is in the ledger before it is on the disk, so that none is ever left behind.
    let hasNewFolders = false
    for (const [id, pack] of packed) {
      if (!pack) continue
      const folders = [...pack.folders.keys()]
      for (const folder of folders)
        hasNewFolders = this.madeFolders.willMake(dirname(folder)) || !existsSync(folder) || hasNewFolders
      parcels[id] = { ...pack, key: '', folders: folders.map(portablePath) } satisfies Parcel
    }
    if (hasNewFolders) this.save()
    for (const [id, pack] of packed) {
      attempt(id, () => {
        for (const [folder, files] of pack?.folders ?? [])
          this.note(folder, syncFolder(home, folder, files()))
        if (pack) parcels[id]!.key = wanted.get(id)!.key
      })
    }
    if (Object.keys(parcels).length === 0) delete ledger.parcels[recipient]
  }

  private idsOf(recipient: string): string[] {
    return Object.keys(this.ledger.parcels[recipient] ?? {})
  }

  private remove(folder: string): void {
    this.note(folder, removeFolder(this.home, folder))
    this.madeFolders.prune(dirname(folder))
  }

  private note(folder: string, setAsideIn: string | undefined): void {
    if (!setAsideIn) return
    const entry = { from: portablePath(folder), to: portablePath(setAsideIn) }
    this.setAside.push(entry)
    this.ledger.setAside = [...this.ledger.setAside, entry].slice(-MOST_SET_ASIDE)
  }
}
