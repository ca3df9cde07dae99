import type { GatewayView } from '../../shared/views/gateway'
import { within } from '../base'
import type { Home } from '../store'
import type { Attendance } from './presence/attend'
import { Conversations } from './protocol/callers'
import { orReport } from './report'
import type { Audience } from './scope'
import { AgentSession } from './session/session'

/** An agent's first list comes before this, and need not wait for status files, watches and hook packs. */
const SETTLE_DELAY_MS = 300

/** One agent's stay: a stdio gateway has one, an HTTP gateway one for each token. */
export class Visit {
  readonly session: AgentSession
  readonly conversations = new Conversations()
  readonly startedAt = new Date().toISOString()
  /** What the connected program calls itself. */
  client?: string
  private attendance?: Promise<Attendance | undefined>
  private readonly settleTimer = setTimeout(() => void this.settle(), SETTLE_DELAY_MS)
  private readonly requests = new Set<Promise<unknown>>()

  constructor(
    home: Home,
    audience: Audience,
    readonly transport: GatewayView['transport'],
  ) {
    this.session = new AgentSession(home, audience)
  }

  /** Starts watching for changes and shows the gateway to the app. */
  settle(): Promise<Attendance | undefined> {
    return (this.attendance ??= orReport(async () => (await import('./presence/attend')).attend(this)))
  }

  greet(client: string): void {
    this.client = client.slice(0, 100)
    void this.attendance?.then((attendance) => attendance?.greet())
  }

  async track<T>(request: Promise<T>): Promise<T> {
    this.requests.add(request)
    try {
      return await request
    } finally {
      this.requests.delete(request)
    }
  }

  /** Gives the requests under way that long to finish. */
  async drain(milliseconds: number): Promise<void> {
    await within(milliseconds, Promise.allSettled(this.requests))
  }

  async close(): Promise<void> {
    clearTimeout(this.settleTimer)
    const attendance = await this.settle()
    await this.session.emit({ name: 'gateway:shutdown' })
    attendance?.close()
    await this.session.close()
  }
}
