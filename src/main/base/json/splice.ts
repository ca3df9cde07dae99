/** Replaces the characters from `from` up to `to` with `text`. */
export interface Splice {
  from: number
  to: number
  text: string
}

/** The splices must not overlap. Insertions at one place keep their order. */
export function applySplices(text: string, splices: readonly Splice[]): string {
  let result = ''
  let copied = 0
  for (const splice of splices.toSorted((a, b) => a.from - b.from || a.to - b.to)) {
    result += text.slice(copied, splice.from) + splice.text
    copied = splice.to
  }
  return result + text.slice(copied)
}

export function newlineOf(text: string): string {
  return text.includes('\r\n') ? '\r\n' : '\n'
}
