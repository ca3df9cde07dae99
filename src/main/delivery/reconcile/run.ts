// One run of the reconciler over the folders that we write.
import { existsSync } from 'node:fs'
import { dirname } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import type { Setting } from '../../agents'
import { describeError, localPath, own, portablePath } from '../../base'
import type { Home } from '../../store'
import { agentOf, placeOf } from '../connections'
import { hasLedger } from '../has-ledger'
import { CATALOGUE, emptyLedger, ledgerFile, type Connection, type Ledger, type Parcel } from '../ledger'
import type { Delivery, WantedParcel } from './delivery'
import { FolderWriter } from './folder-writer'
import { folderFinder, hasEveryFile, isHeld } from './held-parcels'
import { MadeFolders } from './made-folders'
import { removeTraces } from './sync-files'
import { removeFolder } from './sync-folder'

const MOST_SET_ASIDE = 50

type Pack = ReturnType<WantedParcel['pack']>

export class Run {
  readonly setAside: Ledger['setAside'] = []
  readonly madeFolders: MadeFolders
  private readonly writer: FolderWriter

  constructor(
    private readonly home: Home,
    private readonly ledger: Ledger,
    readonly afresh: string[],
    private readonly checksFiles = false,
  ) {
    this.madeFolders = new MadeFolders(ledger.madeFolders)
    this.writer = new FolderWriter(home)
  }

  /** Writes the ledger only if it has changed, since that makes every gateway and the window reload. */
  private save(): void {
    this.ledger.madeFolders = this.madeFolders.list()
    if (hasLedger(this.home) || !isDeepStrictEqual(this.ledger, emptyLedger()))
      ledgerFile(this.home).write(this.ledger, { ifChanged: true })
  }

  /**
   * Writes the plugins, and then the catalogue of those that could be written. Returns the settings to go
   * with them.
   */
  async carryOut(delivery: Delivery): Promise<Setting[]> {
    const { recipient, parcels } = delivery
    const { connections } = this.ledger
    const plugins = this.idsOf(recipient).filter((id) => id !== CATALOGUE)
    await this.deliver(recipient, parcels, connections, plugins)
    const { catalogue, settings } = delivery.register((id) => !!own(this.ledger.parcels[recipient], id)?.key)
    await this.deliver(recipient, new Map(catalogue && [[CATALOGUE, catalogue]]), connections, [CATALOGUE])
    return settings
  }

  /** Writes the wanted parcels, and removes the recipient's others as far as their ids are `concerned`. */
  async deliver(
    recipient: string,
    wanted: Map<string, WantedParcel>,
    connections: Connection[],
    concerned = this.idsOf(recipient),
  ): Promise<void> {
    const parcels = (this.ledger.parcels[recipient] ??= {})
    const packed = this.packChanged(recipient, wanted)
    this.writer.prepareFor(packed.size)

    // Were this run cut short and the change then undone, its old key would pass half a folder for current.
    const outdated = concerned.filter((id) => (!wanted.has(id) || packed.has(id)) && own(parcels, id))
    for (const id of outdated) parcels[id]!.key = ''
    if (outdated.some((id) => id !== CATALOGUE)) this.save()

    // Removals go first, since another plugin may be about to take the name.
    this.takeBack(
      recipient,
      outdated,
      packed,
      connections.find(({ id }) => id === recipient),
    )

    // A folder is in the ledger before it is on the disk, so that none is ever left behind.
    let hasNewFolders = false
    for (const [id, pack] of packed) {
      if (!pack) continue
      const { folders: contents, namesServers, ...about } = pack
      const folders = [...contents.keys()]
      for (const folder of folders)
        hasNewFolders = this.madeFolders.willMake(dirname(folder)) || !existsSync(folder) || hasNewFolders
      parcels[id] = { ...about, key: '', folders: folders.map(portablePath) } satisfies Parcel
    }
    if (hasNewFolders) this.save()

    const write = async ([id, pack]: [string, Pack | undefined]): Promise<void> => {
      try {
        for (const [folder, files] of pack?.folders ?? [])
          this.note(folder, await this.writer.write(folder, files()))
        const { key, serversKey } = wanted.get(id)!
        if (pack)
          Object.assign(parcels[id]!, { key, serversKey: pack.namesServers?.() ? serversKey : undefined })
      } catch (error) {
        this.noteFault(recipient, id, error)
      }
    }
    await Promise.all([...packed].map(write))
    if (Object.keys(parcels).length === 0) delete this.ledger.parcels[recipient]
  }

  close(): void {
    this.writer.close()
    this.save()
  }

  /** The parcels that the recipient lacks or has an older form of. One that could not be packed is undefined. */
  private packChanged(recipient: string, wanted: Map<string, WantedParcel>): Map<string, Pack | undefined> {
    const parcels = this.ledger.parcels[recipient]
    const isAfresh = this.afresh.includes(recipient)
    const isThere = this.checksFiles ? hasEveryFile : folderFinder()
    const packed = new Map<string, Pack | undefined>()
    wanted.forEach((parcel, id) => {
      if (!isAfresh && isHeld(own(parcels, id), parcel, isThere)) return
      try {
        packed.set(id, parcel.pack())
      } catch (error) {
        packed.set(id, undefined)
        this.noteFault(recipient, id, error)
      }
    })
    return packed
  }

  /** Removes the folders of these parcels that no new pack takes over, and the agent's own notes of them. */
  private takeBack(
    recipient: string,
    ids: string[],
    packed: Map<string, Pack | undefined>,
    connection?: Connection,
  ): void {
    const { home } = this
    const parcels = this.ledger.parcels[recipient]!
    const goneNames: (string | undefined)[] = []
    for (const id of ids) {
      const [parcel, pack] = [parcels[id]!, packed.get(id)]
      try {
        const kept = (parcel.owner ?? pack?.owner) === pack?.owner ? pack?.folders : undefined
        for (const folder of parcel.folders.map(localPath)) if (!kept?.has(folder)) this.remove(folder)
        if (id === CATALOGUE ? !pack : parcel.name && parcel.name !== pack?.name) goneNames.push(parcel.name)
        if (!pack) delete parcels[id]
      } catch (error) {
        this.noteFault(recipient, id, error)
      }
    }
    if (!connection) return
    const tracesOf = (name?: string): Setting[] =>
      agentOf(connection)?.plugins?.traces?.(placeOf(home, connection), name) ?? []
    removeTraces(home, recipient, goneNames.flatMap(tracesOf))
    // After a move of the home folder, the agent would look for the catalogue in its old place.
    if (packed.has(CATALOGUE)) removeTraces(home, recipient, tracesOf(), { onlyOutdated: true })
  }

  private noteFault(recipient: string, id: string, error: unknown): void {
    this.ledger.faults.push({ recipient, plugin: id || undefined, ...describeError(error) })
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
