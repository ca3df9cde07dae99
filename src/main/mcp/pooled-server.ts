import type { LiveServer } from '../../shared/views/servers'
import { PlugboardError, type JsonObject } from '../base'
import type { McpServer, StdioServer } from '../bundles'
import { ENTRY_FAULTS, SetupNeeded, stopped, Supervisor, trustHint } from '../launch'
import type { Effective } from '../settings'
import type { McpConnection } from './connection'
import { Undelivered } from './failures'
import type { Listing } from './listing'
import type { ServerMemory } from './listing-cache'
import type { CallOptions, RequestHandler } from './messages'
import type { PoolOptions } from './pool-options'

/** Readiness works these out afresh, so remembering one would outlast its repair. */
const SEEN_WITHOUT_STARTING = [...ENTRY_FAULTS, 'needs-setup']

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
    this.runsOutsideWorkspace = false
    return this.supervisor.restart()
  }

  retire(): Promise<void> {
    this.isRetired = true
    return this.supervisor.retire()
  }

  private async connect(signal: AbortSignal): Promise<McpConnection> {
    const { home, workspace, capabilities, onRequest, onNotification } = this.options
    // Whatever the command, merely opening a stranger's repository runs nothing in it.
    const outside = (this.runsOutsideWorkspace = this.isInUntrustedProject && !this.isWanted)
    // One that needs the project says so, and is not started.
    if (outside) await this.checkEntry()
    const { connect } = await import('./connect')
    const connection = await connect(this.server, {
      home,
      workspace: outside ? undefined : workspace,
      signal,
      capabilities: capabilities?.() ?? {},
      knownTransport: this.memory.health?.transport,
      knownEra: this.memory.health?.era,
      knownListing: this.memory.listing,
      onRequest: outside ? withoutRoots(onRequest) : onRequest,
      onListing: (listing) => this.onListing(listing),
      onNotification: (method, params) => onNotification?.(this.server, method, params),
    }).catch((error: unknown) => {
      throw outside ? mayNeedProject(error, workspace!) : error
    })
    for (const uri of this.subscriptions) connection.request('resources/subscribe', { uri }).catch(() => {})
    return connection
  }

  private get isInUntrustedProject(): boolean {
    return 'command' in this.server.spec && this.server.project?.trusted === false
  }

  private async checkEntry(): Promise<void> {
    const { home, workspace } = this.options
    const { prepareProgram } = await import('../launch/launch')
    await prepareProgram(this.server as Effective<StdioServer>, { home, workspace, dry: true }).catch(
      (error: unknown) => {
        if (error instanceof SetupNeeded && error.remedy.action === 'trust') throw error
      },
    )
  }

  private onListing(listing: Listing): void {
    if (this.isRetired) return
    // What a server says inside a stranger's project is served nowhere else. If that differs, the cache is dropped.
    if (!this.isInUntrustedProject || this.runsOutsideWorkspace) this.memory.saveListing(listing)
    else this.memory.forgetListingUnless(listing)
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
      memory.saveHealth({ ...memory.health, failure: error, outside: this.runsOutsideWorkspace || undefined })
    }
    this.options.onStateChange?.()
  }
}

const withoutRoots = (answer?: RequestHandler): RequestHandler | undefined =>
  answer &&
  ((method, ...rest) => (method === 'roots/list' ? Promise.resolve({ roots: [] }) : answer(method, ...rest)))

function mayNeedProject(error: unknown, project: string): unknown {
  if (!(error instanceof PlugboardError) || error instanceof SetupNeeded) return error
  const hint = `It was started outside the project, which is not trusted. ${trustHint(project)}`
  return new PlugboardError(error.code, error.message, {
    hint: [hint, error.hint].join(' ').trim(),
    cause: error,
  })
}
