// Lenient readers for the values of manifests and frontmatter, where a wrong type counts as absent.
import { isObject, type JsonObject } from '../base'

export function textOf(value: unknown): string | undefined {
  if (typeof value === 'number') return String(value)
  return typeof value === 'string' ? value.trim() || undefined : undefined
}

/** One value or several, as a list. */
export function listOf(value: unknown): unknown[] {
  if (value === undefined || value === null) return []
  return Array.isArray(value) ? value : [value]
}

export function textsOf(value: unknown): string[] {
  return listOf(value).flatMap((item) => textOf(item) ?? [])
}

export function objectOf(value: unknown): JsonObject {
  return isObject(value) ? value : {}
}

export function isYes(value: unknown): boolean {
  return value === true || /^(true|yes|on|1)$/i.test(textOf(value) ?? '')
}

export function isNo(value: unknown): boolean {
  return value === false || /^(false|no|off|0)$/i.test(textOf(value) ?? '')
}

export function nonEmpty<T>(items: T[]): T[] | undefined {
  return items.length > 0 ? items : undefined
}

/** A copy without the keys that are undefined, so that it can be spread over another. */
export function defined<T extends object>(values: T): T {
  const copy = {} as T
  for (const key in values) if (values[key] !== undefined) copy[key] = values[key]
  return copy
}

/** The first of each key. */
export function uniqueBy<T>(items: T[], keyOf: (item: T) => string): T[] {
  const seen = new Set<string>()
  return items.filter((item) => !seen.has(keyOf(item)) && seen.add(keyOf(item)))
}

/** "a, b, c and 4 more" */
export function someOf(names: string[], shown = 8): string {
  const rest = names.length - shown
  return names.slice(0, shown).join(', ') + (rest > 0 ? ` and ${rest} more` : '')
}
