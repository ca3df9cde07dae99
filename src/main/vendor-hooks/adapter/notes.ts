// What one start of the adapter leaves for a later one in the same session.
import { appendFileSync, mkdirSync, readdirSync, rmSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { readTail } from './read-tail'

const KEPT_MS = 7 * 24 * 3_600_000
const MOST_BYTES = 2 ** 24

export interface Notes {
  add(key: string, text: string): void
  /** Gives the text, and forgets it. */
  take(key: string): string
}

export function notesOf(dataDir: string, sessionId: string): Notes {
  const folder = join(dataDir, '.hook-notes')
  const fileOf = (key: string): string =>
    join(folder, `${sessionId.slice(-80)}.${key}`.replace(/[^\w.-]/g, '_'))
  return {
    add(key, text) {
      mkdirSync(folder, { recursive: true, mode: 0o700 })
      for (const name of readdirSync(folder)) {
        const changedAt = statSync(join(folder, name), { throwIfNoEntry: false })?.mtimeMs ?? 0
        if (Date.now() - changedAt > KEPT_MS) rmSync(join(folder, name), { force: true })
      }
      appendFileSync(fileOf(key), `${text}\n`)
    },
    take(key) {
      const text = readTail(fileOf(key), MOST_BYTES)
      if (text) rmSync(fileOf(key), { force: true })
      return text.trimEnd()
    },
  }
}
