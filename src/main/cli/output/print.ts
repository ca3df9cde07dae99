import type { CommandUnknownOpts } from '@commander-js/extra-typings'
import { stringifyExactly } from '../../../shared/exact-numbers'
import type { ErrorView } from '../../../shared/views/common'
import { isObject } from '../../base'
import { errorStyle } from './style'

// Control characters but tab and newline, and the marks that reorder text.
// eslint-disable-next-line no-control-regex
const TERMINAL_CONTROLS = /[\u0000-\u0008\u000b-\u001f\u007f-\u009f\u202a-\u202e\u2066-\u2069]/g

/** Prints a command's result: as JSON under `--json`, else as `show` words it. */
export function print<T>(command: CommandUnknownOpts, result: T, show: (result: T) => string): void {
  write(process.stdout, wantsJson(command) ? toJson(result) : show(inert(result)))
}

export function wantsJson(command: CommandUnknownOpts): boolean {
  return command.optsWithGlobals().json === true
}

export function printFailure(error: ErrorView, json: boolean): void {
  if (json) return write(process.stdout, toJson({ error }))
  const { message, hint } = inert(error)
  write(process.stderr, `${errorStyle.red('error:')} ${message}${hint ? `\n${errorStyle.dim(hint)}` : ''}`)
}

/** A copy in which no string can steer a terminal. */
export function inert<T>(value: T): T {
  if (typeof value === 'string')
    return value.replaceAll('\r\n', '\n').replace(TERMINAL_CONTROLS, '\ufffd') as T
  if (Array.isArray(value)) return value.map(inert) as T
  if (!isObject(value)) return value
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [inert(key), inert(item)])) as T
}

/** Help text that follows a command's options. */
export function examples(...lines: string[]): string {
  return `\nExamples:\n${lines.map((line) => `  plugboard ${line}`).join('\n')}`
}

function toJson(value: unknown): string {
  const escape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`
  return stringifyExactly(value, 2).replace(TERMINAL_CONTROLS, escape)
}

function write(stream: NodeJS.WriteStream, text: string): void {
  // A reader such as `head` may close the pipe early.
  stream.once('error', () => {})
  if (text) stream.write(`${text}\n`)
}
