import { join } from 'node:path'
import type { Readable } from 'node:stream'
import { stripVTControlCharacters } from 'node:util'
import type { ErrorCode } from '../../shared/codes'
import type { LogLine } from '../../shared/views/activity'
import { fileNameOf, PlugboardError, redactText } from '../base'
import type { Home } from '../store'
import { activityFolder } from './events'
import { appendToJournal, flushSoon, readJournal } from './journal'

const LINES_PER_BATCH = 200
const TAIL_LINES = 20
const SHOWN_CHARS = 2000
/** Far more is read of a line than is shown, so that a secret at the cut is still seen whole. */
const READ_CHARS = 32_000

const NAMES_A_FAULT = /^(?!\s+(at|throw|raise) ).*(error\b|fatal|missing|required|not (set|found))/i

const logFile = (home: Home, id: string): string => join(activityFolder(home), `${fileNameOf(id)}.jsonl`)

/** The bounded, redacted log of one server, or of one plugin's hook packs. */
export class Log {
  private readonly hidden: Set<string>
  private pending: [at: number, source: LogLine['source'], text: string][] = []
  private dropped = 0
  private lastOutput: string[] = []

  constructor(
    private readonly home: Home,
    readonly id: string,
    secrets: Iterable<string> = [],
  ) {
    this.hidden = new Set(secrets)
  }

  get secrets(): string[] {
    return [...this.hidden]
  }

  /** Adds values that came later, such as a refreshed token. */
  hide(...secrets: string[]): void {
    for (const secret of secrets) this.hidden.add(secret)
  }

  redact(text: string): string {
    return redactText(text, this.hidden)
  }

  write(text: string, source: LogLine['source'] = 'plugboard'): void {
    if (!text.trim()) return
    // Of a flood only the end is kept, and only that is ever redacted.
    if (this.pending.push([Date.now(), source, text.slice(0, READ_CHARS)]) > 2 * LINES_PER_BATCH) {
      this.dropped += this.pending.splice(0, LINES_PER_BATCH).length
    }
    flushSoon(this.flush)
  }

  /** Reads a stream to its end, in whole lines, so that a secret split over two chunks is still found. */
  drain(stream: Readable, source: LogLine['source'] = 'stderr'): void {
    let unfinished = ''
    stream.setEncoding('utf8')
    stream.on('data', (chunk: string) => {
      const lines = chunk.split('\n')
      lines[0] = unfinished.length < READ_CHARS ? unfinished + lines[0] : unfinished
      unfinished = lines.pop()!
      for (const line of lines) this.write(line, source)
      easeFlood(stream, lines.length)
    })
    stream.on('close', () => this.write(unfinished, source))
  }

  /** An error for a process that went wrong, with what it last printed. */
  failure(code: ErrorCode, what: string, advice: string): PlugboardError {
    this.write(`${what}.`)
    this.flush()
    const output = this.lastOutput
    const cause = output.findLast((line) => NAMES_A_FAULT.test(line))?.trim()
    const hint = output.length > 0 ? `${advice} Its last output:\n${output.join('\n')}` : advice
    return new PlugboardError(code, `${this.redact(what)}${cause ? `: ${cause.replace(/\.$/, '')}` : ''}.`, {
      hint,
    })
  }

  private readonly flush = (): void => {
    const lines = this.pending.map(([at, source, text]): LogLine => ({
      at: new Date(at).toISOString(),
      source,
      text: this.shown(text),
    }))
    const [first] = lines
    if (!first) return
    if (this.dropped)
      lines.unshift({ at: first.at, source: 'plugboard', text: `${this.dropped} lines left out.` })
    this.pending = []
    this.dropped = 0
    const printed = lines
      .filter(({ source }) => source.startsWith('std'))
      .map(({ text }) => text.slice(0, 300))
    this.lastOutput = [...this.lastOutput, ...printed].slice(-TAIL_LINES)
    appendToJournal(logFile(this.home, this.id), lines)
  }

  private shown(line: string): string {
    const text = this.redact(stripVTControlCharacters(line)).trimEnd()
    if (line.length < READ_CHARS && text.length <= SHOWN_CHARS) return text
    // Where reading stopped there may be half a secret, which matches nothing.
    const longest = line.length < READ_CHARS ? 0 : Math.max(0, ...this.secrets.map(({ length }) => length))
    return `${text.slice(0, text.length - Math.min(longest, text.length)).slice(0, SHOWN_CHARS)}…`
  }
}

/** Rests a stream that has just given very many lines, so that a flood leaves time for other servers. */
export function easeFlood(stream: Readable, lineCount: number): void {
  if (lineCount <= LINES_PER_BATCH) return
  stream.pause()
  setTimeout(() => stream.resume(), 5 + lineCount / 1000)
}

/** The latest lines from all processes, oldest first. */
export function readLog(home: Home, id: string, limit: number): LogLine[] {
  return readJournal(logFile(home, id), limit)
}
