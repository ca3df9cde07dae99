// The words of a query, and how strongly a text holds each. All text here is in lower case.
import { stemmer } from 'stemmer'

// Chinese and Japanese put no spaces between words, so each of their characters counts as one.
const IDEOGRAPH = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]`
const LETTER = String.raw`[[\p{L}\p{M}\p{N}]--${IDEOGRAPH}]`
const WORD = `${IDEOGRAPH}|(?<!${LETTER})${LETTER}+[+#]*`
const EVERY_WORD = new RegExp(WORD, 'gv')
const WORD_HERE = new RegExp(WORD, 'yv')

const FILLER = new Set(
  `a about all also am an and any are as at be been but by can could d did do does doing don for from get
  had has have help how i if in into is it its just keep keeps let like ll m make me my need not of on or our out
  please s should so some something t than that the their them then there these they this those to too up us
  use used user using ve very want was we were what when where which who why will with would you your`.split(
    /\s+/,
  ),
)
const MOST_TERMS = 24
const SHORTEST_PREFIX = 3
const WEIGHTS = { sameStem: 0.85, slip: 0.6, prefix: 0.25 }

export interface Term {
  /** Finds where a word that counts may begin. */
  start: RegExp
  /** From 0 to 1: how much a word that begins there counts. */
  weightOf: (word: string, start: string) => number
}

/** Filler is left out, unless the query holds nothing else. */
export function wordsOf(query: string): string[] {
  const words = [...new Set(query.match(EVERY_WORD))]
  const telling = words.filter((word) => !FILLER.has(word))
  return (telling.length > 0 ? telling : words).slice(0, MOST_TERMS)
}

/** What the word has in common with its other forms: `quer` for `query` and `queries`. */
function rootOf(word: string): string {
  const stem = stemmer(word).replace(/(?<=...)[ie]$/, '')
  return word.startsWith(stem) ? stem : word
}

/** The word with any ending, and for less a word that only begins with it. */
export function asTyped(typed: string, mayBeUnfinished: boolean): Term {
  const stem = stemmer(typed)
  const isPrefix = mayBeUnfinished || typed.length >= SHORTEST_PREFIX
  const weights = new Map([[typed, 1]])
  const weigh = (word: string): number => {
    if (stemmer(word) === stem || word === `${typed}s`) return WEIGHTS.sameStem
    return isPrefix && word.startsWith(typed) ? WEIGHTS.prefix : 0
  }
  return {
    start: new RegExp(rootOf(typed).replaceAll('+', '\\+'), 'g'),
    weightOf: (word) => weights.get(word) ?? weights.set(word, weigh(word)).get(word)!,
  }
}

/** Forgives one wrong, missing, extra or swapped letter, in a word long enough to tell. */
export function withSlip(typed: string): Term | undefined {
  if (!/^[^+#]{4,30}$/.test(typed)) return undefined
  const root = rootOf(typed)
  const spellings = [...new Set([typed, root.length > 4 ? root : typed])].flatMap((word) =>
    word.split('').flatMap((letter, at) => {
      const [before, after] = [word.slice(0, at), word.slice(at + 1)]
      return [`${before}[^\\s-]?${letter}?${after}`, before + after.slice(0, 1) + letter + after.slice(1)]
    }),
  )
  // `start` is the first spelling that fits, which may be shorter than one that is the whole word.
  const whole = new RegExp(`^(?:${spellings.join('|')})$`)
  return {
    start: new RegExp(`(?<![a-z])(?:${spellings.join('|')})`, 'g'),
    weightOf: (word, start) => (whole.test(word) || rootOf(word).length <= start.length ? WEIGHTS.slip : 0),
  }
}

/** How often the text holds the term, where a near miss counts for a part. */
export function countIn(text: string, { start, weightOf }: Term): number {
  let count = 0
  for (let found; (found = start.exec(text));) {
    WORD_HERE.lastIndex = found.index
    const word = WORD_HERE.exec(text)?.[0]
    if (word) count += weightOf(word, found[0])
  }
  return count
}
