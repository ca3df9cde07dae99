import { isObject, own, type JsonObject } from '../base'

export interface ValueLayer {
  source: string
  values: JsonObject
}

/** Later layers win. Objects merge key by key; any other value is replaced whole. */
export function mergeValues(layers: ValueLayer[]): { settings: JsonObject; sources: Record<string, string> } {
  const sources = new Map<string, string>()

  const merge = (candidates: ValueLayer[], prefix: string): JsonObject => {
    const keys = new Set(candidates.flatMap(({ values }) => Object.keys(values)))
    return Object.fromEntries([...keys].map((key) => [key, mergeKey(candidates, key, prefix + key)]))
  }
  const mergeKey = (candidates: ValueLayer[], key: string, path: string): unknown => {
    const setters = candidates
      .map(({ source, values }) => ({ source, values: own(values, key) }))
      .filter(({ values }) => values !== undefined)
    const objects = setters.slice(
      setters.findLastIndex(({ values }) => !isObject(values)) + 1,
    ) as ValueLayer[]
    if (objects.some(({ values }) => Object.keys(values).length > 0)) return merge(objects, `${path}.`)
    const { source, values } = setters.at(-1)!
    sources.set(path, source)
    return values
  }

  return { settings: merge(layers, ''), sources: Object.fromEntries(sources) }
}
