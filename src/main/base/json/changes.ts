import { isObject, own } from './json'

/** A path of keys and its new value; `undefined` removes the key. */
export type JsonEdit = readonly [path: readonly string[], value: unknown]

/** A list of edits, folded into a tree that has the shape of the document. */
export interface ChangeTree {
  /** The value here is replaced, before the changes below it apply. */
  set?: { value: unknown }
  /** Something is set further down, so there must be an object here. */
  needsObject?: boolean
  below: Map<string, ChangeTree>
}

export function foldEdits(edits: Iterable<JsonEdit>): ChangeTree {
  const root: ChangeTree = { below: new Map() }
  for (const [path, value] of edits) {
    let change = root
    for (const key of path) {
      change.needsObject ||= value !== undefined
      if (!change.below.has(key)) change.below.set(key, { below: new Map() })
      change = change.below.get(key)!
    }
    Object.assign(change, { set: { value }, needsObject: false, below: new Map() })
  }
  return root
}

/** The value after the change. The one given is not touched. */
export function changedValue(current: unknown, { set, needsObject, below }: ChangeTree): unknown {
  const value = set ? set.value : current
  if (!isObject(value) && !needsObject) return value
  const object = isObject(value) ? value : {}
  const changes = [...below].map(([key, change]) => [key, changedValue(own(object, key), change)] as const)
  const changed = { ...object, ...Object.fromEntries(changes) }
  for (const key of Object.keys(changed)) if (changed[key] === undefined) delete changed[key]
  return changed
}
