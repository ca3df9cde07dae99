import type { HookResult } from '../../shared/views/content'
import { Log, recordActivity } from '../activity'
import { describeError, MASK, redactConfig, shorten, within, type JsonObject } from '../base'
import type { HookPack } from '../bundles'
import { inSeconds } from '../launch'
import type { Effective, Setup } from '../settings'
import { startPackProcess, type PackProcess } from './host'
import type { HookEvent, HookReply } from './protocol'

const TIME_LIMIT_MS = 10_000
const MOST_WAITING = 1000

/** Gives one hook pack its events, in order. After a hang or an exit, the next event starts a new process. */
export class HookRunner {
  private readonly log: Log
  private host?: PackProcess
  private queue: Promise<unknown> = Promise.resolve()
  private waiting = 0
  private isStopped = false

  constructor(
    private readonly pack: Effective<HookPack>,
    private readonly context: Pick<Setup, 'home' | 'workspace'>,
  ) {
    this.log = new Log(context.home, pack.plugin!.id)
  }

  /** Never rejects. */
  async run(event: HookEvent): Promise<HookResult> {
    if (this.waiting >= MOST_WAITING)
      return this.report(event, failed('Too many events are waiting for it.'), 0)
    this.waiting++
    // Handlers often print their whole event.
    this.log.hide(...maskedValues(event.context, redactConfig(event.context)))
    const result = this.queue.then(async () => {
      const began = Date.now()
      const reply = await this.deliver(event).catch((error: unknown) => failed(describeError(error).message))
      this.waiting--
      return this.report(event, reply, Date.now() - began)
    })
    this.queue = result
    return result
  }

  async stop(): Promise<void> {
    this.isStopped = true
    await this.host?.stop()
    await this.queue
  }

  private async deliver(event: HookEvent): Promise<HookReply> {
    if (!this.isStopped && (!this.host || this.host.hasEnded)) {
      this.host = await startPackProcess(this.pack, { ...this.context, log: this.log })
    }
    const reply = this.isStopped ? undefined : await within(TIME_LIMIT_MS, this.host!.send(event))
    if (reply) return reply
    await this.host?.stop()
    this.host = undefined
    return failed(
      this.isStopped ? 'It was stopped first.' : `It ran past its limit of ${inSeconds(TIME_LIMIT_MS)}.`,
    )
  }

  private report({ name }: HookEvent, reply: HookReply, durationMs: number): HookResult {
    const { log, pack } = this
    const messages = reply.messages.map((message) => log.redact(message))
    const error = reply.error === undefined ? undefined : log.redact(reply.error)
    const summary = `${pack.spec.name} ${error === undefined ? `handled ${name} in ${durationMs} ms.` : `failed on ${name}: ${error}`}`
    for (const message of messages) log.write(`${pack.spec.name} says: ${message}`)
    log.write(summary)
    if (error !== undefined) {
      const message = shorten(summary, 500)
      recordActivity(this.context.home, {
        kind: 'hook',
        serverId: pack.plugin!.id,
        outcome: 'error',
        message,
      })
    }
    return {
      plugin: pack.plugin!.id,
      name: pack.spec.name,
      ok: error === undefined,
      error,
      messages,
      durationMs,
    }
  }
}

function failed(error: string): HookReply {
  return { messages: [], error }
}

function maskedValues(value: unknown, shown: unknown): string[] {
  if (shown === MASK) return typeof value === 'string' ? [value] : []
  if (typeof shown !== 'object' || shown === null) return []
  return Object.entries(shown).flatMap(([key, item]) => maskedValues((value as JsonObject)[key], item))
}
