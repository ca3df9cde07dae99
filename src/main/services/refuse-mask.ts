import { child, hiddenParts, isObject, labelBefore, MASK, PlugboardError } from '../base'

/** The config is always shown redacted, so a part that is copied back would overwrite its secrets. */
export function refuseMask<T>(value: T, key: string): T {
  if (!JSON.stringify(value ?? null).includes(MASK)) return value
  throw new PlugboardError(
    'invalid-input',
    `\`${key}\` holds \`${MASK}\`, which only stands for a hidden value.`,
    {
      hint: 'Type the hidden part again, or leave that value as it was.',
    },
  )
}

/** An edited text, in which each mask that still follows the same words stands again for what it hid. */
function restoreHidden(edited: string, shown: string, stored: string, key: string): string {
  const unused = hiddenParts(stored, shown)
  const pieces = edited.split(MASK)
  return pieces.reduce((restored, piece, index) => {
    const found = unused.findIndex(({ label }) => label === labelBefore(pieces[index - 1]!))
    return restored + (found < 0 ? refuseMask(MASK, key) : unused.splice(found, 1)[0]!.value) + piece
  })
}

/** Puts back what the masks in an edited copy of `shown` stand for. */
export function unmask(edited: unknown, shown: unknown, stored: unknown, key: string): unknown {
  if (isObject(edited)) {
    return Object.fromEntries(
      Object.entries(edited).map(([key, value]) => [
        key,
        unmask(value, child(shown, key), child(stored, key), key),
      ]),
    )
  }
  if (Array.isArray(edited) && Array.isArray(shown) && Array.isArray(stored)) {
    const unused: (string | undefined)[] = shown.map(withFlag)
    return edited.map((word, index) => {
      const found = unused.indexOf(withFlag(word, index, edited))
      if (found < 0) return refuseMask<unknown>(word, key)
      unused[found] = undefined
      return stored[found] as unknown
    })
  }
  if (edited === shown) return stored
  return typeof edited === 'string' && typeof shown === 'string' && typeof stored === 'string'
    ? restoreHidden(edited, shown, stored, key)
    : refuseMask(edited, key)
}

/** Arguments may move, and one `***` is told from another by the flag before it. */
function withFlag(word: unknown, index: number, words: unknown[]): string {
  const before = String(words[index - 1])
  return JSON.stringify([/^-[\w-]+$/.test(before) && before, word])
}
