// Many folders are written in a thread of their own, while this one generates the next.
import type { Worker } from 'node:worker_threads'
import type { ErrorView } from '../../../shared/views/common'
import type { Files } from '../../agents'
import { appFile, PlugboardError } from '../../base'
import type { Home } from '../../store'
import { fingerprintsOf, syncFolder } from './sync-folder'

/** For fewer parcels, starting the thread takes longer than it saves. */
const FEWEST_FOR_THREAD = 30

export type Order = Parameters<typeof syncFolder>
export type Reply = { setAsideIn?: string } | { error: ErrorView }

export class FolderWriter {
  private thread?: Worker
  /** Replies come in the order of their orders. */
  private readonly waiting: { resolve: (reply: Reply) => void; reject: (error: unknown) => void }[] = []

  constructor(private readonly home: Home) {}

  prepareFor(parcels: number): void {
    if (this.thread || parcels < FEWEST_FOR_THREAD) return
    const { Worker } = process.getBuiltinModule('node:worker_threads')
    this.thread = new Worker(appFile('out/cli/folder-writer.cjs'))
      .on('message', (reply: Reply) => this.waiting.shift()!.resolve(reply))
      .on('error', (error) => {
        this.thread = undefined
        for (const { reject } of this.waiting.splice(0)) reject(error)
      })
  }

  /** Makes the folder hold `files`. Gives where the user's changes were put, if any had to give way. */
  async write(folder: string, files: Files): Promise<string | undefined> {
    const order: Order = [this.home, folder, files, fingerprintsOf(files)]
    if (!this.thread) return syncFolder(...order)
    this.thread.postMessage(order)
    const reply = await new Promise<Reply>((resolve, reject) => this.waiting.push({ resolve, reject }))
    if ('error' in reply) throw new PlugboardError(reply.error.code, reply.error.message, reply.error)
    return reply.setAsideIn
  }

  close(): void {
    void this.thread?.terminate()
  }
}
