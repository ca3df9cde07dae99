import { isObject, type JsonObject } from '../../base'
import { defined } from '../values'

/** Another program's entry, as Plugboard's config keeps it. */
export function inUsualSpelling(written: JsonObject): JsonObject {
  const { type, ...rest } = isOpenCodeEntry(written) ? fromOpenCode(written) : written
  return String(type).toLowerCase() === 'http'
    ? { ...rest, transport: rest.transport ?? 'streamable-http' }
    : defined({ type, ...rest })
}

function isOpenCodeEntry({ type, command }: JsonObject): boolean {
  return type === 'remote' || (type === 'local' && Array.isArray(command))
}

/** Its `timeout` is for listing a server's tools, not for a call. */
function fromOpenCode(written: JsonObject): JsonObject {
  const {
    type,
    command: words,
    environment,
    timeout,
    oauth,
    ...rest
  } = withPlaceholders(written) as JsonObject
  const [command, ...args] = Array.isArray(words) ? (words as unknown[]) : []
  return defined({
    ...(type === 'local' && { command, args, env: environment }),
    ...rest,
    oauth: oauth || undefined,
    connectionTimeoutMs: timeout,
  })
}

/** What `{file:PATH}` holds is asked for, since it is usually a secret. */
function withPlaceholders(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withPlaceholders)
  if (isObject(value))
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, withPlaceholders(item)]))
  if (typeof value !== 'string') return value
  return value
    .replace(/(?<!\$)\{env:(\w+)\}/g, '$${$1}')
    .replace(
      /\{file:([^}]+)\}/g,
      (_, path: string) => `\${input:file-${path.split(/[/\\]/).at(-1)!.replace(/\W+/g, '-')}}`,
    )
}
