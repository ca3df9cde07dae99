import type { LiveServer } from '../../../shared/views/servers'
import type { JsonObject } from '../../base/json'
import type { McpServer } from '../../bundles/model'
import type { Effective } from '../../settings/model'
import { ENTRY_FAULTS } from '../errors'
import { stopped, Supervisor } from '../supervisor'
import type { McpConnection } from './connection'
import { Undelivered } from './failures'
import type { Listing } from './listing'
import type { ServerMemory } from './listing-cache'
import type { CallOptions } from './messages'
import type { PoolOptions } from './pool'

/** Readiness works these out afresh, so remembering one would outlast its repair. */
const SEEN_WITHOUT_STARTING = [...ENTRY_FAULTS, 'needs-setup']

/** These prefer the working folder's packages and registry settings to the package that they are given. */
const PACKAGE_RUNNER = /(^|[/\\])(npx|pnpx|bunx|uvx)(\.\w+)?$/

/** One definition of a server in one pool. */
export class PooledServer {
  readonly supervisor: Supervisor<McpConnection>
  /** Once an agent has called it, it keeps running, with its state. */
  private isWanted = false
  private runsOutsideWorkspace = false
  private listers = 0
  private isRetired = false
  private lastListing = ''
  private readonly subscriptions = new Set<unknown>()

  constructor(
    public server: Effective<McpServer>,
    readonly memory: ServerMemory,
    private readonly options: PoolOptions,
  ) {
    this.supervisor = new Supervisor({
      home: options.home,
      id: server.id,
      agent: options.agent,
      connect: (signal) => this.connect(signal),
      onChange: () => this.onChange(this.supervisor.view()),
    })
  }

  async request(method: string, params: JsonObject, options: CallOptions): Promise<JsonObject> {
    this.isWanted = true
    if (this.runsOutsideWorkspace) {
      this.runsOutsideWorkspace = false
      void this.supervisor.stop()
    }
    let wasSent = false
    const send = (connection: McpConnection): Promise<JsonObject> => {
      wasSent = true
      return connection.request(method, params, options)
    }
    const result = await this.supervisor.use(send, options.signal).catch((error) => {
      if (!(error instanceof Undelivered) || !wasSent) throw error
      if (this.isRetired) throw stopped()
      return this.supervisor.use(send, options.signal)
    })
    if (method === 'resources/subscribe') this.subscriptions.add(params.uri)
    else if (method === 'resources/unsubscribe') this.subscriptions.delete(params.uri)
    return result
  }

  async list(signal?: AbortSignal): Promise<Listing> {
    this.listers++
    try {
      return await this.supervisor.use(({ listing }) => listing, signal)
    } finally {
      // A failed one stays so: its state shows why, and its back-off holds.
      if (--this.listers === 0 && !this.isWanted && this.supervisor.phase !== 'failed')
        void this.supervisor.stop()
    }
  }

  restart(): Promise<void> {
    this.isWanted = true
    return this.supervisor.restart()
  }

  retire(): Promise<void> {
    this.isRetired = true
    return this.supervisor.retire()
  }

  private async connect(signal: AbortSignal): Promise<McpConnection> {
    const { home, workspace, listsUnasked, capabilities, onRequest, onNotification } = this.options
    const { spec, layer } = this.server
    // Merely opening a stranger's repository must not let it choose the program.
    const fetchesPackage = layer === 'bundle' && 'command' in spec && PACKAGE_RUNNER.test(spec.command)
    const outside = (this.runsOutsideWorkspace = !!listsUnasked && !this.isWanted && fetchesPackage)
    const { connect } = await import('./connect')
    const connection = await connect(this.server, {
      home,
      workspace: outside ? undefined : workspace,
      signal,
      capabilities: capabilities?.() ?? {},
      knownTransport: this.memory.health?.transport,
      knownEra: this.memory.health?.era,
      knownListing: this.memory.listing,
      onRequest,
      onListing: (listing) => this.onListing(listing),
      onNotification: (method, params) => onNotification?.(this.server, method, params),
    })
    for (const uri of this.subscriptions) connection.request('resources/subscribe', { uri }).catch(() => {})
    return connection
  }

  private onListing(listing: Listing): void {
    if (this.isRetired) return
    this.memory.saveListing(listing)
    const text = JSON.stringify(listing)
    if (text === this.lastListing) return
    this.lastListing = text
    this.options.onListing?.(this.server, listing)
  }

  private onChange({ phase, error }: LiveServer): void {
    const { memory } = this
    const session = this.supervisor.connection?.session
    if (session) memory.saveHealth({ transport: session.wire.name, era: session.era })
    else if (phase === 'failed' && error && !SEEN_WITHOUT_STARTING.includes(error.code)) {
      memory.saveHealth({ ...memory.health, failure: error })
    }
    this.options.onStateChange?.()
  }
}
