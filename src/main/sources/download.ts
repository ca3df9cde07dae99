import { createWriteStream } from 'node:fs'
import { pipeline } from 'node:stream/promises'
import type { Task } from '../../shared/views/common'
import { describeError, PlugboardError, redactUrl, splitUserInfo, tooLarge } from '../base'
import { CERTIFICATE_HINT, fetchAsUser } from '../environment'
import { currentHome } from '../store'

/** How long a host may stay silent. */
export const STALL_MS = 60_000

type Save = (chunks: AsyncIterable<Uint8Array>, total?: number) => Promise<void>

/** Saves an http or https URL to `file`. User info in the URL is sent as basic authentication. */
export function download(url: string, file: string, maxBytes: number, task: Task = {}): Promise<void> {
  return receive({ subject: redactUrl(url), file, maxBytes }, task, async (save, signal) => {
    const target = URL.parse(url)
    if (!target || !/^https?:$/.test(target.protocol)) throw new Error('it is no http or https URL')
    const { address, headers: credentials } = splitUserInfo(target)
    const { ok, status, statusText, headers, body } = await fetchAsUser(currentHome(), address, {
      headers: credentials,
      signal,
    })
    if (!ok || !body) throw new Error(`the host answered ${status} ${statusText}`.trim())
    await save(body, Number(headers.get('content-length')) || undefined)
  })
}

/** Gives any way of downloading its progress, its limits on size and silence, and its errors. */
export async function receive(
  { subject, file, maxBytes }: { subject: string; file: string; maxBytes: number },
  task: Task,
  transfer: (save: Save, signal: AbortSignal) => Promise<unknown>,
): Promise<void> {
  const message = `Downloading ${subject}`
  const stall = new AbortController()
  const timer = setTimeout(() => stall.abort(), STALL_MS)
  const save: Save = (chunks, total) =>
    pipeline(async function* () {
      let done = 0
      for await (const chunk of chunks) {
        done += chunk.length
        if (Math.max(done, total ?? 0) > maxBytes) throw tooLarge(subject, maxBytes)
        timer.refresh()
        task.onProgress?.({ message, done, total })
        yield chunk
      }
    }, createWriteStream(file))

  try {
    task.onProgress?.({ message })
    await transfer(save, AbortSignal.any(task.signal ? [task.signal, stall.signal] : [stall.signal]))
  } catch (cause) {
    task.signal?.throwIfAborted()
    const isStalled = stall.signal.aborted
    if (!isStalled && describeError(cause).code !== 'unexpected') throw cause
    const reason = isStalled
      ? 'the host stopped answering'
      : describeError((cause as Error).cause ?? cause).message
    throw new PlugboardError('download-failed', `Could not download ${subject} (${reason}).`, {
      cause,
      hint: /certificate/i.test(reason) ? CERTIFICATE_HINT : undefined,
    })
  } finally {
    clearTimeout(timer)
    // Lets go of a body that was not read.
    stall.abort()
  }
}
