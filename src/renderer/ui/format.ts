const STEPS = [
  ['year', 365 * 86_400],
  ['month', 30 * 86_400],
  ['day', 86_400],
  ['hour', 3600],
  ['minute', 60],
] as const

/** How long ago an ISO date was, such as "3 days ago". */
export function ago(date: string): string {
  const seconds = (Date.now() - Date.parse(date)) / 1000
  const step = STEPS.find(([, length]) => seconds >= length)
  return step ? new Intl.RelativeTimeFormat('en').format(-Math.floor(seconds / step[1]), step[0]) : 'just now'
}

export function fileSize(bytes: number): string {
  return bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} KB` : `${(bytes / 1e6).toFixed(1)} MB`
}

/** The parts that are there, with dots between them. */
export function dotted(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join(' · ')
}

/** Spells out control and direction characters, which could hide or reorder part of a command. */
export function unmasked(text: string): string {
  return text.replace(/[\p{Cc}\p{Cf}]/gu, (character) => `\\u{${character.codePointAt(0)!.toString(16)}}`)
}

/** A path that is copied from a file manager or a terminal often comes in quotes. */
export function unquoted(typed: string): string {
  return typed.trim().replace(/^(["'])(.*)\1$/, '$2')
}

/** Such as "Codex, Cursor and OpenCode". */
export function listed(names: string[]): string {
  return new Intl.ListFormat('en-GB').format(names)
}
