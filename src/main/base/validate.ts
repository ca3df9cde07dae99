import type * as z from 'zod/mini'
import type { ErrorCode } from '../../shared/codes'
import { PlugboardError } from './errors'

const TYPES: Partial<Record<string, string>> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  object: 'an object',
  record: 'an object',
}

/** For the faults that a schema gives no words of its own. */
function inPlainWords(issue: z.core.$ZodRawIssue): string {
  switch (issue.code) {
    case 'invalid_type':
      return issue.input === undefined
        ? 'it is missing'
        : `it must be ${TYPES[issue.expected] ?? issue.expected}`
    case 'invalid_value':
      return `it must be ${issue.values.length > 1 ? 'one of ' : ''}${issue.values.map(String).join(', ')}`
    case 'invalid_union':
      if (Array.isArray(issue.options)) return `it must be one of ${issue.options.join(', ')}`
      break
    case 'too_small':
      if (issue.origin === 'number')
        return `it must be ${issue.inclusive ? 'at least' : 'more than'} ${issue.minimum}`
      return issue.minimum === 1 ? 'it is empty' : 'it is too short'
    case 'too_big':
      return issue.origin === 'string' || issue.origin === 'array'
        ? 'it is too long'
        : `it must be ${issue.inclusive ? 'at most' : 'less than'} ${issue.maximum}`
    case 'unrecognized_keys':
      return `there is no such key as ${issue.keys.join(', ')}`
    case 'invalid_format':
      return `it is not written as ${issue.format === 'regex' ? 'it should be' : `a ${issue.format}`}`
  }
  return 'it has none of the forms that are allowed'
}

/** The value as its schema reads it. The error names `subject` and the key at fault. */
export function validate<T>(
  schema: z.ZodMiniType<T>,
  value: unknown,
  subject: string,
  code: ErrorCode = 'invalid-input',
): T {
  const result = schema.safeParse(value, { error: inPlainWords })
  if (result.success) return result.data
  const faults = result.error.issues
    .slice(0, 3)
    .map(({ path, message }) => [path.join('.'), message].filter(Boolean).join(': '))
  throw new PlugboardError(code, `${subject} is not valid. ${faults.join('; ')}`.replace(/[^?]$/, '$&.'))
}
