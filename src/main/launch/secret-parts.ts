import { unescape } from 'node:querystring'
import { argumentSpans, credentialSpans, isOrdinaryName, isSecretName } from '../base'

// Which of the values that a server is given must be hidden where it echoes them.

/** Switches are no secrets, and masking them would garble every log. */
const PLAIN_WORD = /^(true|false|yes|no|on|off|0|1|null|none|bearer|basic)$/i
const FILE_PATH = /^(~?\/|[a-z]:\\).*\.\w{2,5}$/i

/** Under a name that tells nothing, a shorter value is a setting. */
const SHORTEST_GUESS = 8

/** The values, and the parts of them that a server might echo alone: lines, tokens, passwords. */
export function secretParts(values: string[]): string[] {
  const parts = values.flatMap((value) => [
    value,
    ...value.split(/\r?\n/).flatMap((line) => (line.trim().length > 3 ? line.trim() : [])),
    /^(?:bearer|basic|token) +(\S+)$/i.exec(value)?.[1] ?? '',
    ...urlSecrets(value),
  ])
  return [...new Set(parts)].filter((part) => part && !PLAIN_WORD.test(part))
}

/** The password of a URL, and those of its other parts that may be keys, as written and decoded. */
export function urlSecrets(text: string): string[] {
  if (!text.includes('://') || !URL.canParse(text)) return []
  const { username, password, search } = new URL(text)
  const inQuery = search.split(/[?&]/).flatMap((pair) => {
    const equals = pair.indexOf('=')
    return secretsOfVariable(pair.slice(0, Math.max(equals, 0)), pair.slice(equals + 1))
  })
  // Beside a password, a name such as `postgres` is only a name.
  const user = password && /^[a-z_]*$/.test(username) ? '' : username
  return [user, password, ...inQuery].flatMap((part) => [part, unescape(part)]).filter(Boolean)
}

/** The credentials in a variable or header that the user wrote out: all of it, parts of it, or none. */
export function secretsOfSetting(name: string, value: string): string[] {
  if (isSecretName(name) && !FILE_PATH.test(value)) return [value]
  if (isOrdinaryName(name) && /^[\w.-]+$/.test(value)) return []
  return [...credentialSpans(value).map((span) => value.slice(...span)), ...urlSecrets(value)]
}

/** People keep a value out of a file for a reason, so it is a secret unless it is plainly none. */
export function secretsOfVariable(name: string, value: string): string[] {
  const isPlain = isOrdinaryName(name) || value.length < SHORTEST_GUESS || FILE_PATH.test(value)
  return isPlain ? secretsOfSetting(name, value) : [value]
}

export function secretArguments(args: string[]): string[] {
  return args.flatMap((word, index) =>
    argumentSpans(word, args[index - 1]).map((span) => word.slice(...span)),
  )
}

/** Nobody chose these variables for the server, so only those that are plainly credentials count. */
export function inheritedSecrets(env: Record<string, string>): string[] {
  const isCredential = (name: string, value: string): boolean =>
    isSecretName(name) && value.length >= SHORTEST_GUESS && !value.startsWith('/')
  return secretParts(
    Object.entries(env).flatMap(([name, value]) => (isCredential(name, value) ? value : urlSecrets(value))),
  )
}
