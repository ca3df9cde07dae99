import { readdirSync, rmSync, statSync } from 'node:fs'
import { dirname, join } from 'node:path'
import * as z from 'zod/mini'
import type { ErrorCode } from '../../shared/codes'
import type { Diagnostic, Transport } from '../../shared/components'
import type { ErrorView } from '../../shared/views/common'
import { child, fileNameOf } from '../base'
import type { LspServer, McpServer } from '../bundles'
import type { Effective } from '../settings'
import { anyObject, storedFile, type Home, type StoredFile } from '../store'
import { fingerprintOf } from './fingerprint'
import type { Listing } from './listing'
import type { Era } from './messages'

/** How a server's last start went. */
interface Health {
  failure?: ErrorView
  /** Whether it failed outside an untrusted project, which it may need. */
  outside?: boolean
  /** What it turned out to speak, where its entry names no transport. */
  transport?: Transport
  era?: Era
}

/** Checks the items without copying them, since every start of a gateway reads every listing. */
const listWith = <Key extends string>(key: Key): z.ZodMiniType<Record<Key, string>[]> =>
  z.custom((list) => Array.isArray(list) && list.every((item) => typeof child(item, key) === 'string'))

const listingFile = storedFile<[stem: string], Listing>({
  path: (stem) => `${stem}.listing.json`,
  version: 1,
  cache: true,
  schema: z.object({
    tools: listWith('name'),
    prompts: listWith('name'),
    resources: listWith('uri'),
    resourceTemplates: listWith('uriTemplate'),
    capabilities: z.looseObject({}),
    diagnostics: z.array(anyObject<Diagnostic>()),
  }),
})

const healthFile = storedFile<[stem: string], Health>({
  path: (stem) => `${stem}.health.json`,
  version: 1,
  cache: true,
  schema: z.object({
    failure: z.optional(
      z.object({ code: z.custom<ErrorCode>((code) => typeof code === 'string'), message: z.string() }),
    ),
  }),
})

/** Workspaces can define one server differently, and each trusted one has its own list, so several are kept. */
const FILES_PER_SERVER = 60

/** Changes in here mean that a listing or a status has changed. */
export function serverCacheFolder(home: Home): string {
  return join(home.dir, 'cache', 'servers')
}

/** What is remembered of one definition of a server. */
export class ServerMemory {
  readonly fingerprint: string
  private readonly prefix: string

  constructor(home: Home, server: Effective<McpServer | LspServer>) {
    this.fingerprint = fingerprintOf(home, server)
    this.prefix = join(serverCacheFolder(home), `${fileNameOf(server.id)}.`)
  }

  get listing(): Listing | undefined {
    return listingFile(this.stem).readIfWhole()
  }

  get health(): Health | undefined {
    return healthFile(this.stem).readIfWhole()
  }

  saveListing(listing: Listing): void {
    this.save(listingFile(this.stem), listing)
  }

  forgetListingUnless(listing: Listing): void {
    if (JSON.stringify(this.listing) !== JSON.stringify(listing)) listingFile(this.stem).remove()
  }

  saveHealth(health: Health): void {
    this.save(healthFile(this.stem), health)
  }

  private get stem(): string {
    return this.prefix + this.fingerprint
  }

  private save<Data>(file: StoredFile<Data>, data: Data): void {
    const before = file.readIfWhole()
    if (JSON.stringify(before) === JSON.stringify(data)) return
    try {
      file.write(data)
      if (!before) this.forgetOldest()
    } catch {
      // A server works without its cache.
    }
  }

  private forgetOldest(): void {
    const folder = dirname(this.prefix)
    const files = readdirSync(folder)
      .map((name) => join(folder, name))
      .filter((file) => file.startsWith(this.prefix))
      .sort((a, b) => statSync(b).mtimeMs - statSync(a).mtimeMs)
    for (const file of files.slice(FILES_PER_SERVER)) rmSync(file, { force: true })
  }
}

/** What the server offered when it last ran with this definition, version and account. */
export function readCachedListing(home: Home, server: Effective<McpServer>): Listing | undefined {
  return new ServerMemory(home, server).listing
}
