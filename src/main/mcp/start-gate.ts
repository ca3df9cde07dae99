import { within } from '../base'

const AT_ONCE = 24
/** A server that is slow to answer gives up its place, so that it holds back no other for long. */
const TURN_MS = 2000

/** Lets servers be asked in parallel, but not so many that they starve each other past their time limits. */
export class StartGate {
  private free = AT_ONCE
  private readonly waiting: (() => void)[] = []

  async pass<T>(work: () => Promise<T>): Promise<T> {
    if (this.free > 0) this.free--
    else await new Promise<void>((resolve) => this.waiting.push(resolve))
    const result = work()
    void within(
      TURN_MS,
      result.catch(() => {}),
    ).then(() => {
      const next = this.waiting.shift()
      if (next) next()
      else this.free++
    })
    return result
  }
}
