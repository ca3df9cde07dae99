import { markNumbers, stringifyExactly } from '../../../shared/exact-numbers'

type Schema = Record<string, unknown>

/** One argument of a tool, as a form asks for it. Every control holds text. */
export interface SchemaField {
  name: string
  kind: 'text' | 'number' | 'choice' | 'lines' | 'json'
  required: boolean
  description?: string
  /** For `choice`: each value as JSON. */
  choices: string[]
  /** What the server takes where the field is left empty. */
  fallback?: string
}

const asSchema = (value: unknown): Schema =>
  typeof value === 'object' && value !== null ? (value as Schema) : {}
const asList = (value: unknown): unknown[] => (Array.isArray(value) ? value : [])

export function fieldsOf(root: Schema): SchemaField[] {
  return Object.entries(asSchema(root.properties)).map(([name, written]) => {
    const schema = simplified(written, root)
    const choices = schema.type === 'boolean' ? [true, false] : asList(schema.enum)
    return {
      name,
      kind: choices.length > 0 ? 'choice' : kindOf(schema, root),
      required: asList(root.required).includes(name),
      description: typeof schema.description === 'string' ? schema.description : undefined,
      choices: choices.map((choice) => JSON.stringify(choice)),
      fallback: JSON.stringify(schema.default ?? undefined),
    }
  })
}

/** Sees through "this or null" and a local `$ref`, which is how Pydantic and zod write optional and named types. */
function simplified(written: unknown, root: Schema): Schema {
  const outer = asSchema(written)
  const options = asList(outer.anyOf ?? outer.oneOf).filter((option) => asSchema(option).type !== 'null')
  const inner = options.length === 1 ? asSchema(options[0]) : outer
  const path = typeof inner.$ref === 'string' ? inner.$ref.split('/').slice(1) : undefined
  const schema = { ...path?.reduce((parent, key) => asSchema(parent[key]), root), ...inner, ...outer }
  const types = [schema.type].flat().filter((type) => type !== 'null')
  return { ...schema, type: types.length === 1 ? types[0] : undefined }
}

function kindOf({ type, items }: Schema, root: Schema): SchemaField['kind'] {
  if (type === 'string') return 'text'
  if (type === 'number' || type === 'integer') return 'number'
  return type === 'array' && simplified(items, root).type === 'string' ? 'lines' : 'json'
}

/** The arguments as they were last typed, in either view. The other view is derived from them. */
export type Typed = { json: string } | FormValues

export interface FormValues {
  texts: Map<string, string>
  /** What came from JSON and has not been retyped. It is sent as it was, also where no field could say it. */
  carried: Record<string, unknown>
}

export const BLANK_FORM: FormValues = { texts: new Map(), carried: {} }

/** An empty field is left out unless it is required. Throws, naming the field, where its text is not JSON. */
export function argumentsFrom(fields: SchemaField[], texts: Map<string, string>): Record<string, unknown> {
  return Object.fromEntries(
    fields.flatMap(({ name, kind, required }) => {
      const text = texts.get(name) ?? ''
      if (kind === 'text') return text || required ? [[name, text]] : []
      if (kind === 'lines') return text || required ? [[name, text.split('\n').filter(Boolean)]] : []
      if (!text.trim()) return []
      return [[name, kind === 'number' ? readNumber(text) : readJson(text, `\`${name}\``)]]
    }),
  )
}

/** Throws where what was typed is no JSON object. */
export function argumentsOf(fields: SchemaField[], typed: Typed): Record<string, unknown> {
  if ('texts' in typed) {
    const retyped = fields.filter(({ name }) => !Object.hasOwn(typed.carried, name))
    return { ...argumentsFrom(retyped, typed.texts), ...typed.carried }
  }
  const value = readJson(typed.json.trim() || '{}', 'The text')
  if (typeof value === 'object' && value !== null && !Array.isArray(value)) return value as Schema
  throw new Error('The arguments must be a JSON object, such as `{ "name": "value" }`.')
}

/** Throws like `argumentsOf`. */
export function asJson(fields: SchemaField[], typed: Typed): string {
  return 'json' in typed ? typed.json : stringifyExactly(argumentsOf(fields, typed), 2)
}

/** Throws like `argumentsOf`. */
export function asForm(fields: SchemaField[], typed: Typed): FormValues {
  if ('texts' in typed) return typed
  const carried = argumentsOf(fields, typed)
  const given = fields.filter(({ name }) => Object.hasOwn(carried, name))
  return { carried, texts: new Map(given.map(({ name, kind }) => [name, textOf(carried[name], kind)])) }
}

export function withField({ texts, carried }: FormValues, name: string, text: string): FormValues {
  const others = Object.entries(carried).filter(([key]) => key !== name)
  return { texts: new Map(texts).set(name, text), carried: Object.fromEntries(others) }
}

function textOf(value: unknown, kind: SchemaField['kind']): string {
  if (kind === 'text' && typeof value === 'string') return value
  return kind === 'lines' && Array.isArray(value) ? value.join('\n') : stringifyExactly(value)
}

/** A number field also takes what JSON does not, such as `.5`. */
function readNumber(text: string): unknown {
  return /^-?[1-9]\d*$/.test(text.trim()) ? readJson(text, text) : Number(text)
}

function readJson(text: string, subject: string): unknown {
  try {
    // Parsed as typed first, so that an error names the right place.
    JSON.parse(text)
    return JSON.parse(markNumbers(text, true))
  } catch (cause) {
    throw new Error(`${subject} is not valid JSON. ${(cause as Error).message}.`, { cause })
  }
}
