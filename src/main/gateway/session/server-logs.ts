import type { JsonObject } from '../../base'
import type { Caller, LogMessage } from '../caller'
import type { Server } from '../exposed-tools'

const LEVELS = ['debug', 'info', 'notice', 'warning', 'error', 'critical', 'alert', 'emergency'] as const

/** A server that floods must not hold up the answers of others. */
const MOST_PER_SECOND = 100

/** Takes servers' log messages to the agent: with a request where one is under way, as 2026-07-28 demands. */
export class ServerLogs {
  private readonly callers = new Map<Caller, string>()
  private readonly counts = new Map<string, number>()
  private countedSince = 0

  constructor(private readonly logAlone: (message: LogMessage) => void) {}

  async during<T>(server: Server, caller: Caller, request: Promise<T>): Promise<T> {
    this.callers.set(caller, server.id)
    try {
      return await request
    } finally {
      this.callers.delete(caller)
    }
  }

  relay({ id }: Server, { level, logger, data = null }: JsonObject): void {
    if (this.countOneMore(id) > MOST_PER_SECOND) return
    // Nothing in a message says which request it belongs to; the latest is the likeliest.
    const [caller] = [...this.callers].findLast(([, serverId]) => serverId === id) ?? []
    const log = caller?.onLog ?? this.logAlone
    log({
      level: LEVELS.find((known) => known === level) ?? 'info',
      logger: typeof logger === 'string' ? `${id}/${logger}` : id,
      data,
    })
  }

  private countOneMore(id: string): number {
    if (performance.now() - this.countedSince > 1000) {
      this.counts.clear()
      this.countedSince = performance.now()
    }
    const count = (this.counts.get(id) ?? 0) + 1
    this.counts.set(id, count)
    return count
  }
}
