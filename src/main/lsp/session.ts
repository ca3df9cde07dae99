import type { ResponseError } from 'vscode-jsonrpc'
import type { InitializeResult, ServerCapabilities } from 'vscode-languageserver-protocol'
import type { Log } from '../activity'
import { within } from '../base'
import type { LspServer } from '../bundles'
import type { Supervised } from '../launch'
import type { Child } from '../processes'
import type { Effective } from '../settings'
import { Channel } from './channel'
import { Diagnostics } from './diagnostics'
import { DiskSync } from './disk-sync'
import { Documents } from './documents'
import { habitsOf, type Habits } from './habits'
import { initializeParams } from './handshake'
import type { LspPeer } from './peer'
import { answerServer, type ServerState } from './server-messages'
import { Waiter } from './waiter'

const STARTUP_TIMEOUT_MS = 30_000
const REQUEST_TIMEOUT_MS = 45_000
const SHUTDOWN_TIMEOUT_MS = 500
const WORK_TIMEOUT_MS = 15_000
/** The protocol's "content modified" and "server cancelled", after which a client asks again. */
const ASK_AGAIN = [-32801, -32802]

/** One running language server, for one workspace. */
export class LspSession implements Supervised, LspPeer {
  readonly name: string
  readonly spec: LspServer
  readonly habits: Habits
  readonly pid: number
  readonly closed: Promise<Error>
  readonly requestTimeoutMs: number
  readonly capabilities: ServerCapabilities = {}
  readonly waiter = new Waiter()
  readonly channel: Channel
  readonly documents: Documents
  readonly diagnostics: Diagnostics
  readonly state: ServerState
  disk!: DiskSync

  constructor(
    { id, spec }: Effective<LspServer>,
    private readonly root: string,
    private readonly child: Child,
    log: Log,
  ) {
    this.spec = spec
    this.habits = habitsOf(spec)
    this.name = `The language server ${spec.name}`
    this.pid = child.pid
    this.requestTimeoutMs = spec.requestTimeoutMs ?? REQUEST_TIMEOUT_MS
    this.channel = new Channel({ id, name: this.name }, child, log)
    this.closed = this.channel.closed
    this.documents = new Documents(this.channel, this.capabilities)
    this.diagnostics = new Diagnostics(this)
    const onLog = (message: string): void => {
      log.write(message, 'server')
      this.disk.noteLog(message)
    }
    this.state = answerServer(this.channel.rpc, { root, settings: spec.settings, onLog, waiter: this.waiter })
    void this.closed.then((reason) => this.waiter.end(reason))
  }

  async initialize(options: unknown, signal: AbortSignal): Promise<void> {
    const { channel, spec, root } = this
    channel.rpc.listen()
    const params = initializeParams(root, options)
    const timeoutMs = spec.startupTimeoutMs ?? STARTUP_TIMEOUT_MS
    const answer = channel.request<InitializeResult>('initialize', params, { timeoutMs, signal })
    // The folders are walked while the server starts.
    this.disk = new DiskSync(this, root)
    Object.assign(this.capabilities, (await answer).capabilities)
    channel.notify('initialized', {})
    channel.notify('workspace/didChangeConfiguration', { settings: spec.settings ?? {} })
    this.disk.noteNewWork()
  }

  async request<T>(method: string, params: object, signal?: AbortSignal, retries = 3): Promise<T> {
    try {
      return await this.channel.request<T>(method, params, { timeoutMs: this.requestTimeoutMs, signal })
    } catch (error) {
      const code = ((error as Error).cause as ResponseError | undefined)?.code ?? 0
      if (retries === 0 || !ASK_AGAIN.includes(code)) throw error
      await this.finishWork(signal)
      return this.request(method, params, signal, retries - 1)
    }
  }

  /** A server that is still indexing gives partial answers. Work that outlasts one wait is not waited for again. */
  async finishWork(signal?: AbortSignal): Promise<void> {
    const timeoutMs = Math.min(WORK_TIMEOUT_MS, this.requestTimeoutMs)
    if (!(await this.waiter.until(() => this.isIdle, { timeoutMs, signal })))
      for (const job of this.state.work.values()) job.overdue = true
  }

  private get isIdle(): boolean {
    return !!this.habits.idlesInProgress || [...this.state.work.values()].every(({ overdue }) => overdue)
  }

  /** The title of work that is still under way. */
  get unfinishedWork(): string | undefined {
    return [...this.state.work.values()].find(({ overdue }) => overdue)?.title
  }

  hasRegistered(method: string): boolean {
    return [...this.state.registrations.values()].some((registration) => registration.method === method)
  }

  async close(): Promise<void> {
    const timeoutMs = this.spec.shutdownTimeoutMs ?? SHUTDOWN_TIMEOUT_MS
    this.channel.isClosing = true
    await this.channel.request('shutdown', undefined, { timeoutMs }).catch(() => {})
    this.channel.notify('exit')
    await within(timeoutMs, this.closed)
    await this.child.stop()
  }
}
