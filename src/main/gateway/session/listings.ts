import { setTimeout as sleep } from 'node:timers/promises'
import { errorCode, within } from '../../base'
import { ServerMemory, type Listing, type McpPool } from '../../mcp'
import type { Home } from '../../store'
import type { Server } from '../exposed-tools'
import { explain, report } from '../report'

/** With our own start, a list then takes under five seconds. */
const PATIENCE_MS = 4500
const PATIENCE_AFTER_FAILURE_MS = 1000
const ASK_AGAIN_MS = 30_000
const BACKGROUND_DELAY_MS = 100

interface Attempt {
  /** Never rejects. */
  done: Promise<void>
  /** Lists wait for it until then. */
  deadline: number
  failedAt?: number
}

/** Knows what each server offers, and asks those of which nothing is known. */
export class Listings {
  private readonly memories = new WeakMap<Server, ServerMemory>()
  /** Both by `keyOf`, so a server whose definition changes starts afresh. */
  private readonly heard = new Map<string, Listing>()
  private readonly attempts = new Map<string, Attempt>()

  constructor(
    private readonly home: Home,
    private readonly pool: McpPool,
  ) {}

  /** Our own process of a server has the last word, since another agent's may be in another state. */
  lookup(): (server: Server) => Listing | undefined {
    const running = new Set(this.pool.states().flatMap(({ id, phase }) => (phase === 'running' ? id : [])))
    return (server) => {
      const heard = this.heard.get(this.keyOf(server))
      return heard && running.has(server.id) ? heard : (this.memoryOf(server).listing ?? heard)
    }
  }

  remember(server: Server, listing: Listing): void {
    this.heard.set(this.keyOf(server), listing)
  }

  hasHeardFrom(server: Server): boolean {
    return this.heard.has(this.keyOf(server))
  }

  /** Resolves when they have all answered, or have had their time. The slow ones are still heard later. */
  async askAll(servers: Server[]): Promise<void> {
    const waits = servers.map((server) => {
      const { done, deadline } = this.attemptFor(server)
      return deadline > Date.now() ? within(deadline - Date.now(), done) : Promise.resolve()
    })
    await Promise.all(waits)
  }

  /** Any other server is asked afresh if it comes back. */
  keepAttemptsFor(servers: Server[]): void {
    const kept = new Set(servers.map((server) => this.keyOf(server)))
    for (const key of this.attempts.keys()) if (!kept.has(key)) this.attempts.delete(key)
  }

  private attemptFor(server: Server): Attempt {
    const key = this.keyOf(server)
    const known = this.attempts.get(key)
    if (known && (known.failedAt === undefined || Date.now() - known.failedAt < ASK_AGAIN_MS)) return known

    const failure = this.memoryOf(server).health?.failure
    // No list waits for a server that has failed here before, or that needs a sign-in.
    const isInBackground = known !== undefined || failure?.code === 'sign-in-needed'
    const ask = async (): Promise<void> => {
      // The pause lets the list go out before the client code is loaded.
      if (isInBackground) await sleep(BACKGROUND_DELAY_MS)
      if (!isInBackground || this.attempts.get(key) === attempt) await this.pool.list(server)
    }
    const attempt: Attempt = {
      deadline: isInBackground ? 0 : Date.now() + (failure ? PATIENCE_AFTER_FAILURE_MS : PATIENCE_MS),
      done: ask().catch((error: unknown) => {
        if (errorCode(error) === 'server-stopped') return void this.attempts.delete(key)
        attempt.failedAt = Date.now()
        report(`${server.id}: ${explain(error)}`)
      }),
    }
    this.attempts.set(key, attempt)
    return attempt
  }

  private keyOf(server: Server): string {
    return `${server.id} ${this.memoryOf(server).fingerprint}`
  }

  private memoryOf(server: Server): ServerMemory {
    const memory = this.memories.get(server) ?? new ServerMemory(this.home, server)
    this.memories.set(server, memory)
    return memory
  }
}
