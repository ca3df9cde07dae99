import type { OptionSpec, OptionValue } from '../../../shared/components'
import type { JsonObject } from '../../base'
import type { LspServer, McpServer } from '../model'
import { variablesOf } from '../placeholders'
import type { Reading } from '../reading'
import { defined, isYes, nonEmpty, objectOf, textOf, textsOf, uniqueBy } from '../values'

const TYPES = ['string', 'number', 'boolean', 'directory', 'file'] as const
const SECRET_NAME =
  /secret|token|passw|passphrase|credential|key$|(^|_)(key|pat|pwd|pass|auth|bearer|cookie|dsn)(_|$)|connection_?string/i

/** The first manifest's options, and those of later ones that a server uses. */
export function chooseOptions(readings: Reading[], servers: (McpServer | LspServer)[]): OptionSpec[] {
  const used = new Set(servers.flatMap(variablesOf).map(({ placeholder }) => placeholder.key))
  const [first = [], ...later] = readings.map(({ options = [] }) => options)
  return uniqueBy([...first, ...later.flat().filter(({ key }) => used.has(key))], ({ key }) => key)
}

/** Claude's `userConfig` and the `user_config` of an `.mcpb`. */
export function readUserConfig(options: unknown): OptionSpec[] {
  return Object.entries(objectOf(options)).map(([key, option]) => readOption(key, objectOf(option)))
}

/** Cursor's `variables`, a JSON Schema. */
export function readVariables(schema: unknown): OptionSpec[] {
  const { properties, required } = objectOf(schema)
  const requiredKeys = new Set(textsOf(required))
  return Object.entries(objectOf(properties)).map(([key, property]) => {
    const { type, enum: options, minimum: min, maximum: max, format, writeOnly, ...rest } = objectOf(property)
    return readOption(key, {
      sensitive: format === 'password' || writeOnly || undefined,
      ...rest,
      type: type === 'integer' ? 'number' : type,
      multiple: type === 'array',
      required: requiredKeys.has(key),
      options,
      min,
      max,
    })
  })
}

export function readOption(key: string, option: JsonObject): OptionSpec {
  const type = TYPES.find((known) => known === option.type) ?? 'string'
  return defined({
    key,
    type,
    title: textOf(option.title),
    description: textOf(option.description),
    required: isYes(option.required),
    // Cursor has no way to mark a secret, and authors elsewhere forget to.
    sensitive:
      option.sensitive === undefined ? type === 'string' && SECRET_NAME.test(key) : isYes(option.sensitive),
    multiple: isYes(option.multiple) || undefined,
    default: defaultOf(option.default),
    choices: nonEmpty(textsOf(option.options)),
    min: typeof option.min === 'number' ? option.min : undefined,
    max: typeof option.max === 'number' ? option.max : undefined,
  })
}

function defaultOf(value: unknown): OptionValue | undefined {
  if (Array.isArray(value)) return textsOf(value)
  return typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean'
    ? value
    : undefined
}
