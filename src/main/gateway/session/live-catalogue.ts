import { existsSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import type { ErrorView } from '../../../shared/views/common'
import { describeError, throttled } from '../../base'
import { policyFiles, readSetup, setupStamper, type Setup } from '../../settings'
import { isBeingSaved, LONGEST_SAVE_MS, refuseMissing, type Home } from '../../store'
import type { Catalogue } from '../catalogue/model'
import type { Scope } from '../providers/provider'
import { explain, report } from '../report'
import { scopeOf, type Audience } from '../scope'

const RELIST_DELAY_MS = 100
const REREAD_DELAY_MS = 10

/** An agent's catalogue, built again whenever what it comes from has changed. */
export class LiveCatalogue {
  /** Absent before the first read, and while there is a problem. */
  served?: Catalogue
  /** Why nothing is served. */
  problem?: ErrorView
  private state?: { takeStamp: () => string; stamp: string; scope: Scope; building?: Promise<Catalogue> }
  /** The policy files that have been there, each with the time since when it is not. */
  private readonly seen = new Map<string, number | undefined>()
  private readonly refreshSoon = throttled(RELIST_DELAY_MS, () => void this.current().catch(() => {}))

  constructor(
    private readonly source: Audience & { home: Home },
    private readonly build: (scope: Scope) => Promise<Catalogue>,
    private readonly onChange: (before?: Catalogue, after?: Catalogue) => void,
  ) {}

  /** Checks the config each time, so a missed file event cannot bypass a deny. Rejects where that is broken. */
  async current(): Promise<Catalogue> {
    const { home, workspace, agent } = this.source
    try {
      if (!this.state || this.state.stamp !== this.state.takeStamp()) {
        const takeStamp = setupStamper(home, workspace)
        const stamp = takeStamp()
        const setup = this.readSettled()
        if (!setup || stamp !== takeStamp()) return sleep(REREAD_DELAY_MS).then(() => this.current())
        this.state = { takeStamp, stamp, scope: scopeOf(setup, agent, this.source.atStart) }
      }
      const { state } = this
      const building = (state.building ??= this.build(state.scope))
      const catalogue = await building
      // Giving out new names can wait long for the store's lock, and the config may have changed meanwhile.
      if (state !== this.state) return this.current()
      const isLatest = (state.building ?? building) === building
      if (isLatest && catalogue !== this.served) this.serve(catalogue)
      return catalogue
    } catch (error) {
      this.state = undefined
      const problem = describeError(error)
      if (problem.message !== this.problem?.message) {
        report(`Nothing is served. ${explain(error)}`)
        this.serve(undefined, problem)
      }
      throw error
    }
  }

  /** Reads everything again, also what the stamp does not cover, such as sign-ins and linked plugins. */
  async reload(): Promise<void> {
    this.state = undefined
    await this.current().catch(() => {})
  }

  /** Takes in changed listings: at the next request, or else shortly. */
  relist(): void {
    if (this.state) this.state.building = undefined
    this.refreshSoon()
  }

  /** Undefined in the middle of a save, when an editor or git has emptied a file or moved it away. */
  private readSettled(): Setup | undefined {
    const { home, workspace } = this.source
    for (const file of policyFiles(home, workspace)) {
      if (existsSync(file)) this.seen.set(file, undefined)
      else if (this.seen.has(file)) this.seen.set(file, this.seen.get(file) ?? Date.now())
      if (isBeingSaved(file) || Date.now() - (this.seen.get(file) ?? 0) < LONGEST_SAVE_MS) return undefined
    }
    return this.seen.get(home.config) ? refuseMissing(home) : readSetup(home, workspace)
  }

  private serve(catalogue?: Catalogue, problem?: ErrorView): void {
    const before = this.served
    this.served = catalogue
    this.problem = problem
    this.onChange(before, catalogue)
  }
}
