import { isObject, type JsonObject } from '../../base'

// What clients demand of the optional fields of listed items. These run for each tool at each start.

type Check = (value: unknown) => boolean
export type Fields = Record<string, Check>

const text: Check = (value) => typeof value === 'string'
const flag: Check = (value) => typeof value === 'boolean'
const oneOf =
  (...choices: unknown[]): Check =>
  (value) =>
    choices.includes(value)
const listOf =
  (check: Check): Check =>
  (value) =>
    Array.isArray(value) && value.every(check)
const objectOf =
  (fields: Fields, required?: string): Check =>
  (value) =>
    isObject(value) && (!required || required in value) && badFields(value, fields).length === 0

const COMMON: Fields = {
  title: text,
  description: text,
  icons: listOf(
    objectOf({ src: text, mimeType: text, sizes: listOf(text), theme: oneOf('light', 'dark') }, 'src'),
  ),
  _meta: isObject,
}

export const TOOL_FIELDS: Fields = {
  ...COMMON,
  annotations: objectOf({
    title: text,
    readOnlyHint: flag,
    destructiveHint: flag,
    idempotentHint: flag,
    openWorldHint: flag,
  }),
  execution: objectOf({ taskSupport: oneOf('required', 'optional', 'forbidden') }),
}

export const PROMPT_FIELDS: Fields = {
  ...COMMON,
  arguments: listOf(objectOf({ name: text, description: text, required: flag }, 'name')),
}

export const RESOURCE_FIELDS: Fields = {
  ...COMMON,
  name: text,
  mimeType: text,
  size: (value) => typeof value === 'number',
  annotations: objectOf({
    audience: listOf(oneOf('user', 'assistant')),
    priority: (value) => typeof value === 'number' && value >= 0 && value <= 1,
    lastModified: (value) =>
      typeof value === 'string' && /^\d{4}-\d\d-\d\dT[\d:.]+(Z|[+-]\d\d:\d\d)$/.test(value),
  }),
}

export function badFields(item: JsonObject, fields: Fields): string[] {
  return Object.keys(fields).filter((field) => field in item && !fields[field]!(item[field]))
}

export function withoutBadFields(item: JsonObject, fields: Fields): JsonObject {
  const sound = { ...item }
  for (const field of badFields(item, fields)) delete sound[field]
  return sound
}
