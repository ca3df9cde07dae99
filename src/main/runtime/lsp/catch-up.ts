import type { LspServer } from '../../bundles/model'
import type { Waiter } from './waiter'
import type { DiskChange } from './watched-files'

/** A server that finds files on a timer, reports no progress meanwhile, and answers as if they were not there. */
interface Laggard {
  program: string
  files: RegExp
  /** What it logs once it has looked. Without this, its timer is waited out. */
  done?: RegExp
}

const LAGGARDS: Laggard[] = [
  { program: 'typescript-language-server', files: /\.([cm]?[jt]sx?|json)$/ },
  { program: 'pyright', files: /\.pyi?$/, done: /^(Found \d+|No) source files?\b/ },
]
const FIRST_SCAN_MS = 10_000
const LAG_MS = 1500

export function runs({ command, args }: LspServer, program: string): boolean {
  return [command, ...args].some((word) => word.includes(program))
}

/** Holds questions back until a server has noticed the files that were added or removed. */
export class CatchUp {
  private readonly laggard?: Laggard
  private dueAt = 0

  constructor(
    spec: LspServer,
    private readonly waiter: Waiter,
  ) {
    this.laggard = LAGGARDS.find(({ program }) => runs(spec, program))
    if (this.laggard?.done) this.dueAt = Date.now() + FIRST_SCAN_MS
  }

  noteChanges(changes: DiskChange[]): void {
    const { laggard } = this
    for (const { path, change, at } of changes) {
      if (change === 'changed' || !laggard?.files.test(path)) continue
      // One that logs its scans watches nothing itself, so its timer starts only now, when it is told.
      this.dueAt = Math.max(this.dueAt, (laggard.done ? Date.now() : at) + LAG_MS)
    }
  }

  noteLog(message: string): void {
    if (!this.laggard?.done?.test(message)) return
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
