import { hideValues, isObject, MASK, redactText } from '../base'

/** Text for people and models to read. */
const PROSE_KEYS = new Set(['description', 'title', 'instructions', 'message'])
/** Values that must stay as they are for a call to work. */
const VERBATIM_KEYS = new Set(['enum', 'const', 'required', 'type', 'format', 'pattern', '$ref', 'mimeType'])
const URL_WITH_PASSWORD = /^[\w+.-]+:\/\/[^/:]*:[^/]*@/

/** A short password, such as `admin`, has an honest place in what a publisher wrote. */
const isDistinctive = (secret: string): boolean => secret.length >= 8

/** A copy of a server's JSON without the secrets that it was given, and with URLs in its prose redacted. */
export function hideSecrets<T>(json: T, secrets: string[]): T {
  const distinctive = secrets.filter(isDistinctive)

  const hideText = (text: string, key: string): string => {
    if (VERBATIM_KEYS.has(key)) return text
    const hidden = hideValues(text, distinctive)
    return PROSE_KEYS.has(key) || hidden !== text || URL_WITH_PASSWORD.test(text) ? redactText(hidden) : text
  }
  const hide = (value: unknown, key = ''): unknown => {
    if (typeof value === 'string') return hideText(value, key)
    if (Array.isArray(value)) return value.map((item) => hide(item, key))
    if (!isObject(value)) return value
    const entries = Object.entries(value).flatMap(([name, item]) => {
      // A tool, a prompt or an argument is called by its name, which stays like a `const`. A resource's is a label.
      const hidden = hide(item, name === 'name' && !('uri' in value) ? 'const' : name)
      // A model would send a masked default back as it stands.
      return name === 'default' && typeof item === 'string' && hidden !== item
        ? []
        : [[name, hidden] as const]
    })
    return Object.fromEntries(entries)
  }
  return hide(json) as T
}

/** A call's result for a person to read. All but the secrets stays as it is, URLs too: it is what was asked for. */
export function hideInResult<T>(result: T, secrets: string[]): T {
  const hide = (value: unknown): unknown => {
    if (typeof value === 'string') return hideValues(value, secrets)
    if (typeof value === 'number') return secrets.includes(String(value)) ? MASK : value
    if (Array.isArray(value)) return value.map(hide)
    if (!isObject(value)) return value
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [hide(key), hide(item)]))
  }
  return hide(result) as T
}
