// The fields that MCP and language server entries share.
import * as z from 'zod/mini'
import { isObject, LONGEST_TIMER_MS, PlugboardError, validate } from '../../base'

/** Text, or a number or boolean that was written without quotes. */
const scalar = z.pipe(
  z.transform((value) => (typeof value === 'number' || typeof value === 'boolean' ? String(value) : value)),
  z.string(),
)

export const text = z.optional(z.string())
export const texts = z.optional(z.array(scalar))
export const textMap = z.optional(z.record(z.string(), scalar))
export const flag = z.optional(z.boolean())
export const amount = z.optional(
  z.pipe(
    z.transform((value) => (typeof value === 'string' && /^[\d.]+$/.test(value) ? Number(value) : value)),
    z.number().check(z.gte(0)),
  ),
)

export const programFields = {
  command: text,
  args: texts,
  env: textMap,
  cwd: text,
  enabled: flag,
  disabled: flag,
}

/** Zero asks for the default. */
export function milliseconds(value: number | undefined, unitMs = 1): number | undefined {
  return value ? Math.min(Math.ceil(value * unitMs), LONGEST_TIMER_MS) : undefined
}

/** A key that is `null` counts as absent. */
export function readFields<T>(schema: z.ZodMiniType<T>, raw: unknown, subject: string): T {
  const entry = isObject(raw)
    ? Object.fromEntries(Object.entries(raw).filter(([, value]) => value !== null))
    : raw
  return validate(schema, entry, subject, 'invalid-server')
}

export function invalidServer(message: string, hint?: string): PlugboardError {
  return new PlugboardError('invalid-server', message, { hint })
}
