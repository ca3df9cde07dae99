import { getNodeValue, parseTree, printParseErrorCode, stripComments, type ParseError } from 'jsonc-parser'
import { PlugboardError } from '../errors'
import { LIMITS } from '../limits'
import { newlineOf } from './splice'

export type JsonObject = Record<string, unknown>

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

/** A value under a key that came from outside, never one inherited such as `constructor`. */
export function own<T>(values: Record<string, T> | undefined, key: string): T | undefined {
  return values && Object.hasOwn(values, key) ? values[key] : undefined
}

/** The same where the value may be no object at all. */
export function child(value: unknown, key: string): unknown {
  return isObject(value) ? own(value, key) : undefined
}

/** Parses JSON that may hold comments and trailing commas. Errors name `file`, line and column. */
export function parseJson(text: string, file: string): unknown {
  let value: unknown
  try {
    // Most files are plain JSON, which the native parser reads many times faster.
    value = JSON.parse(text)
  } catch {
    value = parseWithComments(text, file)
  }
  if (nestsDeeperThan(value, LIMITS.nestingDepth)) throw tooDeep(file)
  return value
}

/** A settings file that is blank, or holds only comments, stands for an empty object. */
export function orEmptyObject(text: string): string {
  if (/^\s*\{/.test(text) || stripComments(text).trim()) return text
  const newline = newlineOf(text)
  return `${text}${/(^|\n)$/.test(text) ? '' : newline}{}${newline}`
}

function parseWithComments(text: string, file: string): unknown {
  const errors: ParseError[] = []
  try {
    const tree = parseTree(text, errors, { allowTrailingComma: true })
    if (tree && errors.length === 0) return getNodeValue(tree)
  } catch {
    // The parser recurses, and throws only when it runs out of stack.
    throw tooDeep(file)
  }
  const [{ error, offset }] = errors as [ParseError]
  const lines = text.slice(0, offset).split('\n')
  const column = (lines.at(-1) ?? '').length + 1
  const cause = printParseErrorCode(error)
    .replace(/\B[A-Z]/g, ' $&')
    .toLowerCase()
  throw new PlugboardError(
    'invalid-json',
    `${file} is not valid JSON: ${cause} at line ${lines.length}, column ${column}.`,
    {
      hint: 'Correct it at that place.',
    },
  )
}

function nestsDeeperThan(value: unknown, depth: number): boolean {
  if (typeof value !== 'object' || value === null) return false
  return (
    depth === 0 || Object.keys(value).some((key) => nestsDeeperThan((value as JsonObject)[key], depth - 1))
  )
}

function tooDeep(file: string): PlugboardError {
  return new PlugboardError(
    'too-deep',
    `${file} is nested deeper than the limit of ${LIMITS.nestingDepth} levels.`,
  )
}

/** The same text for the same values, whatever the order of their keys. */
export function sortedJson(value: unknown): string {
  const sorted = (_: string, item: unknown): unknown =>
    isObject(item) ? Object.fromEntries(Object.entries(item).sort(([a], [b]) => (a < b ? -1 : 1))) : item
  return JSON.stringify(value, sorted, 2)
}
