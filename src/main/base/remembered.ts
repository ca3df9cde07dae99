/** What `values` has for the key. `read` supplies it the first time. */
export function remembered<Key, Value>(
  values: { has(key: Key): boolean; get(key: Key): Value | undefined; set(key: Key, value: Value): unknown },
  key: Key,
  read: () => Value,
): Value {
  if (!values.has(key)) values.set(key, read())
  return values.get(key)!
}
