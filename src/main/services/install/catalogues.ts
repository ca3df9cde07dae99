import type { Task } from '../../../shared/views/common'
import { attempt } from '../../base'
import { textOf } from '../../bundles'
import { addedNames, openMarketplace, resolveEntry, STARTER, type Marketplace } from '../../marketplaces'
import { bareName, type Home, type InstallRecord } from '../../store'
import type { Wanted } from './candidate'

interface Opened {
  marketplace: Marketplace
  /** From the id that a renamed entry would get to the id under which it is installed. */
  formerIds: Map<string, string>
}

/** Looks up entries for one operation, opening each marketplace once. With `fresh`, each is fetched first. */
export class Catalogues {
  private readonly opened = new Map<string, Promise<Opened>>()
  /** By name: the built-in marketplace, the added ones, and those that installed plugins came from. */
  private readonly sources: Map<string, string>

  constructor(
    private readonly home: Home,
    private readonly records: InstallRecord[],
    private readonly task: Task,
    private readonly options: { fresh?: boolean } = {},
  ) {
    const used = records.flatMap(({ origin }) => origin.marketplace ?? [])
    this.sources = new Map([
      ...used.map(({ name, source }) => [name, source] as const),
      ...[...addedNames(home), STARTER].map((name) => [name, name] as const),
    ])
  }

  knows(name: string): boolean {
    return this.sources.has(name)
  }

  /** A renamed plugin keeps its id, and with it its switches, options, secrets, data and tool names. */
  async entry(nameOrSource: string, name: string): Promise<Wanted & { id: string }> {
    const { marketplace, formerIds } = await this.open(nameOrSource)
    const { id, origin } = resolveEntry(marketplace, name)
    const commit = origin.source.kind === 'folder' ? marketplace.commit : undefined
    return { id: formerIds.get(id) ?? id, origin, commit }
  }

  /** What an installed plugin's origin offers now. */
  async latest(record: InstallRecord): Promise<Wanted> {
    const { id, origin } = record
    if (!origin.marketplace) return { id, origin }
    const now = await this.entry(origin.marketplace.source, entryNameOf(record))
    return { ...now, id, origin: { ...now.origin, instanceOf: origin.instanceOf } }
  }

  async allowsDependenciesOn(source: string, other: string): Promise<boolean> {
    return (await this.open(source)).marketplace.allowCrossMarketplaceDependenciesOn.includes(other)
  }

  private open(nameOrSource: string): Promise<Opened> {
    const source = this.sources.get(nameOrSource) ?? nameOrSource
    if (!this.opened.has(source)) this.opened.set(source, this.read(source))
    return this.opened.get(source)!
  }

  private async read(source: string): Promise<Opened> {
    const marketplace = await openMarketplace(this.home, source, this.task, this.options)
    const formerIds = new Map<string, string>()
    for (const record of this.records) {
      const isListed = marketplace.entries.has(bareName(record.id))
      if (isListed || record.origin.instanceOf || record.origin.marketplace?.name !== marketplace.name)
        continue
      const now = await attempt(() => resolveEntry(marketplace, entryNameOf(record)))
      if ('value' in now) formerIds.set(now.value.id, record.id)
    }
    const opened = { marketplace, formerIds }
    // Dependencies and updates ask for it by this spelling.
    this.opened.set(marketplace.source, Promise.resolve(opened))
    return opened
  }
}

function entryNameOf({ id, origin }: InstallRecord): string {
  return textOf(origin.entry?.name) ?? bareName(origin.instanceOf ?? id)
}
