import type { ErrorView } from '../../shared/views/common'
import type { LiveServer, ServerPhase } from '../../shared/views/servers'
import { recordActivity } from '../activity'
import { describeError, PlugboardError, unlessAborted } from '../base'
import type { Home } from '../store'
import { SetupNeeded } from './errors'

export interface Supervised {
  pid?: number
  /** Gives the reason once the connection has ended, however that came about. Never rejects. */
  closed: Promise<Error>
  /** Also called after a crash. Never rejects. */
  close: () => Promise<void>
}

interface SupervisorOptions<C> {
  home: Home
  id: string
  agent?: string
  /** Starts the server and shakes hands. On failure or abort it leaves nothing running. */
  connect: (signal: AbortSignal) => Promise<C>
  /** How many crashes in a row are followed by a restart. */
  maxRestarts?: number
  onChange?: () => void
}

type State<C> =
  | { phase: 'stopped' }
  | { phase: 'starting'; ready: Promise<C>; abort: AbortController }
  | { phase: 'running'; connection: C }
  | { phase: 'restarting'; error: unknown; retryAt: number; timer: NodeJS.Timeout }
  | { phase: 'failed'; error: unknown; retryAt: number }

const MAX_RESTARTS = 5
const FIRST_BACK_OFF_MS = 250
const LONGEST_BACK_OFF_MS = 30_000
/** A server that has run this long starts afresh on its count of failures, as does one that answers. */
const STABLE_MS = 30_000

/** One server's life: started when needed, restarted after a crash with back-off and a cap. */
export class Supervisor<C extends Supervised> {
  private state: State<C> = { phase: 'stopped' }
  private since = Date.now()
  private failures = 0
  private restarts = 0
  private users = 0
  private onIdle?: () => void
  private readonly endings = new Set<Promise<unknown>>()

  constructor(private readonly options: SupervisorOptions<C>) {}

  get phase(): ServerPhase {
    return this.state.phase
  }

  get connection(): C | undefined {
    return this.state.phase === 'running' ? this.state.connection : undefined
  }

  view(): LiveServer {
    const { state, restarts } = this
    const error: ErrorView | undefined = 'error' in state ? describeError(state.error) : undefined
    const since = new Date(this.since).toISOString()
    return { id: this.options.id, phase: state.phase, since, pid: this.connection?.pid, restarts, error }
  }

  /** Runs `work` on the connection, which is started first if need be. */
  async use<T>(work: (connection: C) => T | Promise<T>, signal?: AbortSignal): Promise<T> {
    this.users++
    try {
      const result = await work(this.connection ?? (await unlessAborted(this.whenRunning(), signal)))
      this.failures = 0
      return result
    } finally {
      if (--this.users === 0) this.onIdle?.()
    }
  }

  /** Ends it now, with any calls under way. The next use starts it again. */
  async stop(): Promise<void> {
    const { state } = this
    this.failures = 0
    this.enter({ phase: 'stopped' })
    if (state.phase === 'starting') {
      state.abort.abort(stopped())
      this.track(state.ready)
    } else if (state.phase === 'running') {
      this.record('stop')
      this.track(state.connection.close())
    }
    await Promise.all(this.endings)
  }

  /** A failure to start again shows in its state. */
  async restart(): Promise<void> {
    const stopping = this.stop()
    const { state } = this
    await stopping
    // Unless a call has started it, or someone has stopped it again, meanwhile.
    if (this.state === state) await this.start().catch(() => {})
  }

  /** Ends it for good, once the calls under way have finished. */
  async retire(): Promise<void> {
    if (this.users > 0) await new Promise<void>((resolve) => (this.onIdle = resolve))
    await this.stop()
  }

  private async whenRunning(): Promise<C> {
    if (this.state.phase === 'restarting') {
      const wait = this.state.retryAt - Date.now()
      await new Promise((resolve) => setTimeout(resolve, wait))
      if (this.phase === 'stopped') throw stopped()
    }
    const { state } = this
    if (state.phase === 'running') return state.connection
    if (state.phase === 'starting') return state.ready
    if (state.phase === 'failed' && Date.now() < state.retryAt) throw state.error
    return this.start()
  }

  private start(): Promise<C> {
    const isRestart = this.state.phase === 'restarting'
    if (isRestart) this.restarts++
    const abort = new AbortController()
    const began = Date.now()
    // Its last process may still hold a port or a lock.
    const connecting = Promise.all(this.endings).then(() => {
      abort.signal.throwIfAborted()
      return this.options.connect(abort.signal)
    })
    const ready = connecting.then(
      async (connection) => {
        if (abort.signal.aborted) {
          await connection.close()
          throw stopped()
        }
        this.enter({ phase: 'running', connection })
        this.record('start', { durationMs: Date.now() - began })
        void connection.closed.then((error) => this.onClosed(connection, error))
        return connection
      },
      (error: unknown) => {
        if (abort.signal.aborted) throw stopped()
        this.record('start-failed', { message: describeError(error).message })
        this.onFailure(error, isRestart)
        throw error
      },
    )
    this.enter({ phase: 'starting', ready, abort })
    return ready
  }

  private onClosed(connection: C, error: Error): void {
    if (this.connection !== connection) return
    this.track(connection.close())
    if (Date.now() - this.since > STABLE_MS) this.failures = 0
    this.record('crash', { message: error.message })
    this.onFailure(error, true)
  }

  private onFailure(error: unknown, mayRestart: boolean): void {
    // What the user has to supply may be there at the next call.
    if (error instanceof SetupNeeded) return this.enter({ phase: 'failed', error, retryAt: 0 })
    const delay = Math.min(FIRST_BACK_OFF_MS * 2 ** this.failures++, LONGEST_BACK_OFF_MS)
    const retryAt = Date.now() + delay
    if (!mayRestart || this.failures > (this.options.maxRestarts ?? MAX_RESTARTS)) {
      return this.enter({ phase: 'failed', error, retryAt })
    }
    const timer = setTimeout(() => void this.start().catch(() => {}), delay).unref()
    this.enter({ phase: 'restarting', error, retryAt, timer })
  }

  private enter(state: State<C>): void {
    if (this.state.phase === 'restarting') clearTimeout(this.state.timer)
    this.state = state
    this.since = Date.now()
    this.options.onChange?.()
  }

  private track(ending: Promise<unknown>): void {
    const settled = ending.catch(() => {}).finally(() => this.endings.delete(settled))
    this.endings.add(settled)
  }

  private record(
    kind: 'start' | 'stop' | 'crash' | 'start-failed',
    details?: { message?: string; durationMs?: number },
  ): void {
    const { home, id, agent } = this.options
    recordActivity(home, { kind, serverId: id, agent, ...details })
  }
}

export function stopped(): PlugboardError {
  return new PlugboardError('server-stopped', 'The server was stopped.', { hint: 'Call again to start it.' })
}
