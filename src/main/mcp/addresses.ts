import { isObject, LIMITS } from '../base'

/** The fields that hold a resource's address: the protocol's own, and those by which a tool names its user interface. */
const ADDRESS_FIELD = /^(uri|(ui\/)?resourceUri|openai\/outputTemplate)$/
/** A tool's own data and schemas, in which a `uri` may mean anything. */
const DATA_FIELD = /^(arguments|structuredContent|(in|out)putSchema)$/

/** A copy of a server's JSON with each address as `rewrite` gives it. */
export function withAddresses<T>(json: T, rewrite: (uri: string) => string): T {
  const copy = (value: unknown, field: string, depth: number): unknown => {
    if (typeof value === 'string') return ADDRESS_FIELD.test(field) ? rewrite(value) : value
    if (DATA_FIELD.test(field) || depth > LIMITS.nestingDepth) return value
    if (Array.isArray(value)) return value.map((item) => copy(item, '', depth + 1))
    if (!isObject(value)) return value
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, copy(item, key, depth + 1)]))
  }
  return copy(json, '', 0) as T
}
