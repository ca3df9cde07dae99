import type { ActivityEvent } from '../../shared/views/activity'
import type { LiveServer } from '../../shared/views/servers'
import { flushJournals, recordActivity } from '../activity'
import { errorCode, type JsonObject } from '../base'
import type { McpServer } from '../bundles'
import { stopped } from '../launch'
import type { Effective } from '../settings'
import { fingerprintOf } from './fingerprint'
import type { Listing } from './listing'
import { ServerMemory } from './listing-cache'
import type { CallOptions } from './messages'
import type { PoolOptions } from './pool-options'
import { PooledServer } from './pooled-server'
import { StartGate } from './start-gate'

type Server = Effective<McpServer>

interface RequestOptions extends CallOptions {
  /** The tool's name in the activity log, if not the server's own for it. */
  exposedName?: string
}

/** The MCP servers of one agent connection. Each starts when it is first needed. */
export class McpPool {
  private readonly current = new Map<string, PooledServer>()
  private readonly retiring = new Set<PooledServer>()
  private readonly gate = new StartGate()
  private isClosed = false

  constructor(private readonly options: PoolOptions) {}

  /**
   * The server's result, unchanged. Throws `UpstreamError` where it answered with an error, the signal's
   * reason where that aborted, and otherwise a `PlugboardError`, which says what to do but not which server.
   */
  async request(
    server: Server,
    method: string,
    params: JsonObject = {},
    options: RequestOptions = {},
  ): Promise<JsonObject> {
    if (method !== 'tools/call') return this.entryFor(server).request(method, params, options)
    const began = performance.now()
    const event: Omit<ActivityEvent, 'at'> = {
      kind: 'call',
      serverId: server.id,
      agent: this.options.agent,
      tool: options.exposedName ?? String(params.name),
    }
    try {
      const result = await this.entryFor(server).request(method, params, options)
      event.outcome = result.isError ? 'error' : 'ok'
      return result
    } catch (error) {
      event.outcome = options.signal?.aborted ? 'cancelled' : 'error'
      // Our own errors only: a server's may quote the arguments.
      if (errorCode(error)) event.message = (error as Error).message
      throw error
    } finally {
      event.durationMs = Math.round((performance.now() - began) * 100) / 100
      recordActivity(this.options.home, event)
    }
  }

  /** What the server offers now. One that has not been called is started for this, and stopped again. */
  async list(server: Server, signal?: AbortSignal): Promise<Listing> {
    const entry = this.entryFor(server)
    if (entry.supervisor.connection) return entry.list(signal)
    return this.gate.pass(async () => {
      signal?.throwIfAborted()
      if (this.current.get(server.id) !== entry) throw stopped()
      return entry.list(signal)
    })
  }

  /** Ends the servers that are not among these or have changed, once their calls have finished. */
  sync(servers: Server[]): void {
    const wanted = new Map(servers.map((server) => [server.id, server]))
    for (const [id, entry] of this.current) {
      const server = wanted.get(id)
      if (!server?.enabled || !this.stillFits(entry, server)) this.retire(entry)
    }
  }

  /** The servers that this pool has had reason to start. */
  states(): LiveServer[] {
    return [...this.current.values()].map(({ supervisor }) => supervisor.view())
  }

  /** The values to hide where a running server's results are shown to anyone but its agent. */
  secretsOf(id: string): string[] {
    return this.current.get(id)?.supervisor.connection?.log.secrets ?? []
  }

  /** Ends a server now. The next call starts it again. */
  async stop(id: string): Promise<void> {
    await this.current.get(id)?.supervisor.stop()
  }

  /** Stops and starts a server. A failure shows in its state. */
  async restart(server: Server): Promise<void> {
    await this.entryFor(server).restart()
  }

  async close(): Promise<void> {
    this.isClosed = true
    const entries = [...this.current.values(), ...this.retiring]
    this.current.clear()
    await Promise.all(entries.flatMap((entry) => [entry.retire(), entry.supervisor.stop()]))
    flushJournals()
  }

  private entryFor(server: Server): PooledServer {
    if (this.isClosed) throw stopped()
    const known = this.current.get(server.id)
    if (known && (known.server === server || this.stillFits(known, server))) return known
    if (known) this.retire(known)
    const entry = new PooledServer(server, new ServerMemory(this.options.home, server), this.options)
    this.current.set(server.id, entry)
    return entry
  }

  private stillFits(entry: PooledServer, server: Server): boolean {
    const fits =
      entry.server.approved === server.approved &&
      entry.server.plugin?.root === server.plugin?.root &&
      entry.memory.fingerprint === fingerprintOf(this.options.home, server)
    if (fits) entry.server = server
    return fits
  }

  private retire(entry: PooledServer): void {
    this.current.delete(entry.server.id)
    this.retiring.add(entry)
    void entry.retire().then(() => this.retiring.delete(entry))
    this.options.onStateChange?.()
  }
}
