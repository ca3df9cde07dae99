import { appendFileSync, mkdirSync, readFileSync, renameSync, statSync } from 'node:fs'
import { dirname } from 'node:path'
import { ifExists, isObject } from '../base'

// A journal is a file of JSON lines that several processes append to. It is bounded by keeping two halves.

const HALF_BYTES = 512 * 1024
const BATCH_MS = 200

const dueFlushes = new Set<() => void>()
let timer: NodeJS.Timeout | undefined

/** Runs `flush` once, soon, or as the process exits: a call never waits for the disk. */
export function flushSoon(flush: () => void): void {
  dueFlushes.add(flush)
  if (timer) return
  timer = setTimeout(flushJournals, BATCH_MS).unref()
  process.on('exit', flushJournals)
}

export function flushJournals(): void {
  clearTimeout(timer)
  timer = undefined
  process.off('exit', flushJournals)
  for (const flush of dueFlushes) flush()
  dueFlushes.clear()
}

export function appendToJournal(file: string, entries: object[]): void {
  try {
    const size = statSync(file, { throwIfNoEntry: false })?.size
    if (size === undefined) mkdirSync(dirname(file), { recursive: true, mode: 0o700 })
    else if (size > HALF_BYTES) renameSync(file, `${file}.old`)
    appendFileSync(file, entries.map((entry) => `${JSON.stringify(entry)}\n`).join(''), { mode: 0o600 })
  } catch {
    // A full or read-only disk costs the log, not the call.
  }
}

/** The last `limit` entries, oldest first. */
export function readJournal<T>(file: string, limit: number): T[] {
  flushJournals()
  const entries: T[] = []
  for (const half of [file, `${file}.old`]) {
    const lines = ifExists(() => readFileSync(half, 'utf8'))?.split('\n') ?? []
    for (const line of lines.reverse()) {
      const entry = parseEntry(line) as T | undefined
      if (entry && entries.push(entry) >= limit) return entries.reverse()
    }
  }
  return entries.reverse()
}

function parseEntry(line: string): unknown {
  try {
    const entry: unknown = JSON.parse(line)
    return isObject(entry) && typeof entry.at === 'string' ? entry : undefined
  } catch {
    // A writer was killed in mid-line.
    return undefined
  }
}
