import {
  argumentSpans,
  credentialSpans,
  isOrdinaryName,
  isSecretName,
  onlyNamesVariables,
  type Span,
} from './credentials'

export const MASK = '***'

// The look-behind anchors a match at the start of a word, which keeps the search linear.
const URL_IN_TEXT = /(?<![a-z0-9+.-])[a-z0-9+.-]+:\/\/[^\s"<>`]+/gi

/** A shorter secret is hidden only where it stands as a word, since it would turn up inside many. */
const SHORTEST_INSIDE_WORDS = 4

/** Hides user info and every query value. A plain `#fragment` stays. Works on URLs that still hold placeholders. */
export function redactUrl(url: string): string {
  const start = url.includes('://') ? url.indexOf('://') + 3 : 0
  let rest = url.slice(start)
  const userInfoEnd = findUserInfoEnd(rest)
  if (userInfoEnd >= 0) rest = MASK + rest.slice(userInfoEnd)

  const tailStart = rest.search(/[?#]/)
  if (tailStart >= 0) {
    const tail = rest
      .slice(tailStart)
      .replace(/([?&#])([^&#]+)/g, (whole, mark: string, pair: string) =>
        mark === '#' && !pair.includes('=') ? whole : mark + pair.slice(0, pair.indexOf('=') + 1) + MASK,
      )
    rest = rest.slice(0, tailStart) + tail
  }
  return url.slice(0, start) + rest
}

function findUserInfoEnd(afterScheme: string): number {
  const authority = afterScheme.split(/[/?#]/, 1)[0] ?? ''
  // People paste passwords unescaped, so after a colon that starts no port, the host follows the last `@`.
  const holdsPassword = /^[^[$:@]*:(?!\d+$|\$\{\w+\}$)/.test(authority)
  if (!holdsPassword) return authority.lastIndexOf('@')
  const query = afterScheme.search(/\?[\w.-]+=/)
  return afterScheme.lastIndexOf('@', query > afterScheme.indexOf('@') ? query : undefined)
}

/** Hides the given values, as they are and as a URL or JSON would hold them, and changes nothing else. */
export function hideValues(text: string, secrets: Iterable<string>): string {
  const spellings = [...secrets]
    .filter(Boolean)
    .flatMap((secret) => [
      secret,
      encodeURIComponent(Buffer.from(secret).toString()),
      JSON.stringify(secret).slice(1, -1),
    ])
    .sort((a, b) => b.length - a.length)
  return spellings.reduce(
    (rest, secret) => rest.replaceAll(secret.length < SHORTEST_INSIDE_WORDS ? asWord(secret) : secret, MASK),
    text,
  )
}

const asWord = (text: string): RegExp =>
  new RegExp(`(?<![a-zA-Z\\d*])${text.replace(/\W/g, '\\$&')}(?![a-zA-Z\\d*])`, 'g')

/** Hides the given values, and redacts every URL. */
export function redactText(text: string, secrets: Iterable<string> = []): string {
  const masked = hideValues(text, secrets)
  return masked.includes('://') ? masked.replace(URL_IN_TEXT, redactUrl) : masked
}

/** A bundle's JSON may declare servers, whose URLs are redacted. Its prose and code are shown as published. */
export function redactBundleFile(path: string, text: string): string {
  return /\.json[c5]?$/i.test(path) ? redactText(text) : text
}

const mask = (value: unknown): string =>
  typeof value === 'string' && onlyNamesVariables(value) ? value : MASK

function maskSpans(text: string, spans: Span[]): string {
  const kept = spans.map(([start], index) => text.slice(spans[index - 1]?.[1] ?? 0, start))
  return [...kept, text.slice(spans.at(-1)?.[1] ?? 0)].join(MASK)
}

/** The same keys with every value hidden, for `env` and `headers`. */
export function maskValues(values: Record<string, unknown>): Record<string, string> {
  return Object.fromEntries(Object.entries(values).map(([key, value]) => [key, mask(value)]))
}

export function redactArguments(args: readonly string[]): string[] {
  return args.map((word, index) => redactText(maskSpans(word, argumentSpans(word, args[index - 1]))))
}

/** A copy of the user's config or settings, or of the part under `key`, that is safe to show. */
export function redactConfig<T>(value: T, key = ''): T {
  if (typeof value === 'string' || typeof value === 'number') {
    if (isSecretName(key)) return mask(value) as T
    if (typeof value === 'number' || (isOrdinaryName(key) && /^[\w.-]+$/.test(value))) return value
    const redacted = key === 'url' ? redactUrl(value) : redactText(value)
    return maskSpans(redacted, credentialSpans(redacted)) as T
  }
  if (typeof value !== 'object' || value === null) return value
  if (Array.isArray(value)) {
    return (
      key === 'args'
        ? redactArguments(value.map(String))
        : value.map((item: unknown) => redactConfig(item, key))
    ) as T
  }
  if (/^(env|(http_)?headers)$/.test(key)) return maskValues(value as Record<string, unknown>) as T
  return Object.fromEntries(
    Object.entries(value).map(([name, item]) => [name, redactConfig<unknown>(item, name)]),
  ) as T
}

/** What each mask of `shown` stands for in `real`, with the words before it, such as `key=`. */
export function hiddenParts(real: string, shown: string): { label: string; value: string }[] {
  const [first = '', ...rest] = shown.split(MASK)
  let at = first.length
  return rest.map((after, index) => {
    const end = index === rest.length - 1 ? real.length - after.length : real.indexOf(after, at + 1)
    const value = real.slice(at, end)
    at = end + after.length
    return { label: labelBefore(rest[index - 1] ?? first), value }
  })
}

export const labelBefore = (text: string): string =>
  (text.endsWith('/') ? /\/+$/ : /[\w.-]*\W*$/).exec(text.slice(-80))![0]
