import type { LiveServer } from '../../../shared/views/servers'
import type { JsonObject } from '../../base'
import { McpPool, type Listing, type PoolOptions } from '../../mcp'
import type { Home } from '../../store'
import type { Caller } from '../caller'
import { buildCatalogue } from '../catalogue/catalogue'
import type { Catalogue } from '../catalogue/model'
import { nameServers, type Server } from '../exposed-tools'
import { createProviders } from '../providers/all'
import type { GatewayEvent } from '../providers/provider'
import type { Audience } from '../scope'
import { Leases } from './leases'
import { GivenLinks } from './links'
import { Listings } from './listings'
import { LiveCatalogue } from './live-catalogue'
import { changedLists, reportNewFaults, type Notice } from './notices'
import { ServerLogs } from './server-logs'
import { answerAlone, blame, callOptions, forwardable, offeredCapabilities } from './upstream'

/** One agent's catalogue, kept current, and the processes behind it. It knows no protocol era or transport. */
export class AgentSession {
  readonly providers = createProviders(() => this.onStatusChange?.())
  readonly catalogue: LiveCatalogue
  readonly pool: McpPool
  readonly listings: Listings
  readonly leases: Leases
  readonly links = new GivenLinks()
  /** What the agent has declared. */
  capabilities: JsonObject = {}
  /** Set where a person tries one tool, and need not hear of the repairs to others. */
  triedTool?: string
  onStatusChange?: () => void
  onCall?: (tool: string) => void

  /** The pool and the catalogue both read this object, so a new workspace reaches them at once. */
  private readonly poolOptions: PoolOptions
  private readonly listeners = new Set<(notice: Notice) => void>()
  private readonly logs = new ServerLogs((message) => this.tell({ kind: 'log', message }))
  private firstList: 'not-asked' | 'under-way' | 'answered' = 'not-asked'

  constructor(
    readonly home: Home,
    audience: Audience,
  ) {
    this.poolOptions = {
      home,
      ...audience,
      capabilities: () => offeredCapabilities(this.capabilities, this.workspace),
      onRequest: (method) => answerAlone(method, this.workspace),
      onListing: (server, listing) => this.hear(server, listing),
      onNotification: (server, method, params) => this.relay(server, method, params),
      onStateChange: () => this.onStatusChange?.(),
    }
    this.pool = new McpPool(this.poolOptions)
    this.listings = new Listings(home, this.pool)
    this.leases = new Leases(home)
    this.catalogue = new LiveCatalogue(
      this.poolOptions,
      async (scope) =>
        buildCatalogue(scope, this.providers, await nameServers(scope.setup, this.listings.lookup())),
      (before, after) => this.follow(before, after),
    )
  }

  get agent(): string | undefined {
    return this.poolOptions.agent
  }

  get workspace(): string | undefined {
    return this.poolOptions.workspace
  }

  /** The catalogue, once the servers of which nothing is known have been asked. */
  async complete(): Promise<Catalogue> {
    if (this.firstList === 'not-asked') this.firstList = 'under-way'
    try {
      let catalogue = await this.catalogue.current()
      // An update that comes meanwhile brings a server of which, again, nothing is known.
      for (let asked; asked !== catalogue.scope && unlistedOf(catalogue).length > 0;) {
        asked = catalogue.scope
        await this.listings.askAll(unlistedOf(catalogue))
        catalogue = await this.catalogue.current()
      }
      return catalogue
    } finally {
      this.firstList = 'answered'
    }
  }

  /** A list is empty while nothing is served, since some agents drop a server whose list fails. */
  list<T>(itemsOf: (catalogue: Catalogue) => T[] | Promise<T[]>): Promise<T[]> {
    return this.complete().then(itemsOf, () => [])
  }

  hear(server: Server, listing: Listing): void {
    this.listings.remember(server, listing)
    this.catalogue.relist()
  }

  moveTo(workspace: string): void {
    this.poolOptions.workspace = workspace
    this.pool.sync([])
    this.listings.keepAttemptsFor([])
    void this.catalogue.reload()
  }

  request(
    server: Server,
    method: string,
    params: JsonObject,
    caller: Caller,
    exposedName?: string,
  ): Promise<JsonObject> {
    const sent = caller.meta ? { ...params, _meta: caller.meta } : params
    const options = { ...callOptions(caller, this.workspace), exposedName }
    return this.leases
      .during(() => this.logs.during(server, caller, this.pool.request(server, method, sent, options)))
      .then(forwardable)
      .catch((error: unknown) => blame(server, error))
  }

  async emit(event: GatewayEvent): Promise<void> {
    const scope = this.catalogue.served?.scope
    if (!scope) return
    for (const provider of this.providers) if (provider.onEvent) await provider.onEvent(scope, event)
  }

  listen(listener: (notice: Notice) => void): () => void {
    this.listeners.add(listener)
    return () => this.listeners.delete(listener)
  }

  /** The MCP and language servers that it has had reason to start. */
  states(): LiveServer[] {
    return [...this.pool.states(), ...this.providers.flatMap((provider) => provider.states?.() ?? [])]
  }

  /** They start again when they are next used. */
  async stopServers(): Promise<void> {
    await Promise.all([...this.pool.states().map(({ id }) => this.pool.stop(id)), this.stopProviders()])
  }

  async close(): Promise<void> {
    this.listeners.clear()
    await Promise.all([this.pool.close(), this.stopProviders()])
    await this.leases.close()
  }

  private async stopProviders(): Promise<void> {
    await Promise.all(this.providers.flatMap((provider) => provider.stop?.() ?? []))
  }

  /** Servers keep running while the config is broken, since that is often one save in an editor. */
  private follow(before?: Catalogue, catalogue?: Catalogue): void {
    const isNewScope = catalogue?.scope !== before?.scope
    if (catalogue) {
      const servers = catalogue.reachable.map(({ server }) => server)
      this.pool.sync(servers)
      this.listings.keepAttemptsFor(servers)
      if (isNewScope) {
        this.leases.follow(catalogue.scope.setup)
        for (const provider of this.providers) provider.onChange?.(catalogue.scope)
      }
      reportNewFaults(before, catalogue, this.triedTool)
      if (this.firstList === 'answered') void this.listings.askAll(unlistedOf(catalogue))
    }
    // What servers tell us on the way to the first list is no change to the agent.
    if (this.firstList === 'answered' || (this.firstList === 'not-asked' && before && isNewScope)) {
      for (const list of changedLists(before, catalogue)) this.tell({ kind: 'list', list })
    }
    this.onStatusChange?.()
  }

  private relay(server: Server, method: string, params: JsonObject): void {
    const { served } = this.catalogue
    if (method === 'notifications/message') this.logs.relay(server, params)
    if (method === 'notifications/elicitation/complete') this.tell({ kind: 'relayed', method, params })
    if (method === 'notifications/resources/updated' && served && typeof params.uri === 'string') {
      this.tell({
        kind: 'relayed',
        method,
        params: { ...params, uri: this.links.adopt(served, server, params.uri) },
      })
    }
  }

  private tell(notice: Notice): void {
    for (const listener of this.listeners) listener(notice)
  }
}

function unlistedOf({ reachable }: Catalogue): Server[] {
  return reachable.flatMap(({ server, listing }) => (listing ? [] : server))
}
