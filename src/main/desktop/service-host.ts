import { once } from 'node:events'
import { join } from 'node:path'
import { Worker } from 'node:worker_threads'
import type { Outcome, SendEvent } from '../../shared/contract/bridge'
import type { CallName } from '../../shared/contract/calls'
import { describeError } from '../base'
import { openLink } from './native/handlers'
import type { FromWorker, ToWorker } from './worker-messages'

/** Past this, the reaper ends whatever the services left running. */
const STOP_TIMEOUT_MS = 5000

/** Runs the services on a thread of their own, so that their file work never blocks the window. */
export class ServiceHost {
  onEvent?: SendEvent
  private readonly waiting = new Map<string, (outcome: Outcome) => void>()
  private worker?: Worker = this.startWorker()
  private lastId = 0
  /** Read while Chromium starts, and good for the page's first call unless something changes before. */
  private earlyList?: Promise<Outcome> = this.call('plugins.list', {})

  call(name: CallName, input?: unknown, callId = `main-${++this.lastId}`): Promise<Outcome> {
    const early = name === 'plugins.list' && this.earlyList
    if (early) {
      this.earlyList = undefined
      return early
    }
    this.worker ??= this.startWorker()
    this.post({ type: 'call', callId, name, input })
    return new Promise((resolve) => this.waiting.set(callId, resolve))
  }

  cancel(callId: string): void {
    this.post({ type: 'cancel', callId })
  }

  async stop(): Promise<void> {
    if (!this.worker) return
    this.post({ type: 'stop' })
    await Promise.allSettled([once(this.worker, 'exit', { signal: AbortSignal.timeout(STOP_TIMEOUT_MS) })])
  }

  private post(message: ToWorker): void {
    this.worker?.postMessage(message)
  }

  private startWorker(): Worker {
    return new Worker(join(import.meta.dirname, 'index.cjs'))
      .on('message', (message: FromWorker) => {
        if (message.type === 'event') {
          this.earlyList = undefined
          this.onEvent?.(...message.event)
        } else if (message.type === 'open') void openLink(message.url).catch(console.error)
        else this.settle(message.callId, message.outcome)
      })
      .on('error', (cause) => {
        // The thread is gone; the next call starts another.
        this.worker = undefined
        const error = describeError(cause)
        console.error(error.message)
        for (const callId of this.waiting.keys()) this.settle(callId, { error })
      })
  }

  private settle(callId: string, outcome: Outcome): void {
    this.waiting.get(callId)?.(outcome)
    this.waiting.delete(callId)
  }
}
