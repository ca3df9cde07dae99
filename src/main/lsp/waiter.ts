import { unlessAborted, within } from '../base'
import type { Deadline } from './channel'

/** Waits for a condition that only a message from the server can make true. */
export class Waiter {
  private sleepers: (() => void)[] = []
  private ending?: Error

  wake(): void {
    for (const wake of this.sleepers.splice(0)) wake()
  }

  /** Fails every wait, now and later. */
  end(reason: Error): void {
    this.ending = reason
    this.wake()
  }

  /** False where the time ran out first. */
  async until(holds: () => boolean, { timeoutMs, signal }: Deadline): Promise<boolean> {
    const deadline = Date.now() + timeoutMs
    while (!holds()) {
      if (this.ending) throw this.ending
      if (Date.now() >= deadline) return false
      const woken = new Promise<void>((wake) => this.sleepers.push(wake))
      await unlessAborted(within(deadline - Date.now(), woken), signal)
    }
    return true
  }
}
