import type { Habits } from './habits'
import type { Waiter } from './waiter'
import type { DiskChange } from './watched-files'

const FIRST_SCAN_MS = 10_000
const LAG_MS = 1500
/** Any other server takes a moment to say that it has begun to index, and answers meanwhile. */
const MOMENT_MS = 200

/** Holds questions back until a server has noticed the files that were added or removed. */
export class CatchUp {
  private dueAt = 0

  constructor(
    private readonly scan: Habits['scan'],
    private readonly waiter: Waiter,
  ) {
    if (scan?.done) this.dueAt = Date.now() + FIRST_SCAN_MS
  }

  noteChanges(changes: DiskChange[]): void {
    const { scan } = this
    for (const { path, change, at } of changes) {
      if (change === 'changed' || !scan?.files.test(path)) continue
      // One that logs its scans watches nothing itself, so its timer starts only now, when it is told.
      this.dueAt = Math.max(this.dueAt, (scan.done ? Date.now() : at) + LAG_MS)
    }
  }

  /** The server has been given files to read by itself: at its start, or by word of a change. */
  noteNewWork(): void {
    if (!this.scan) this.dueAt = Date.now() + MOMENT_MS
  }

  noteLog(message: string): void {
    if (!this.scan?.done?.test(message)) return
    this.dueAt = 0
    this.waiter.wake()
  }

  get isOver(): boolean {
    return Date.now() >= this.dueAt
  }

  async wait(signal?: AbortSignal): Promise<void> {
    await this.waiter.until(() => this.isOver, { timeoutMs: this.dueAt - Date.now(), signal })
  }
}
