// The text is scanned for each query: building an index would take longer than a keystroke may.
import { asTyped, countIn, withSlip, wordsOf, type Term } from './terms'

const LONGEST_QUERY = 500
const NAME_BOOST = 2
const DETAIL_WEIGHT = 0.6
const USUAL_LENGTH = { name: 18, about: 250, detail: 500 }

type Texts = (string | undefined)[]

export interface Searchable {
  /** Typed in full, one of these puts the item first. */
  ids: Texts
  names: Texts
  about: Texts
  /** Counts for less. */
  detail?: string
}

/** The items that match, best first. Equals keep their order, and an empty query gives all. */
type Ranker<Item> = <Given extends Item>(items: Given[], query: string) => Given[]

interface Entry {
  ids: string[]
  name: string
  about: string
  detail: string
}

/**
 * Forgives word endings, half-typed words and slips. A model describes its task, so `any` word may match;
 * a person narrows a list, so `every` word must.
 */
export function rankerOf<Item extends object>(
  describe: (item: Item) => Searchable,
  needs: 'any' | 'every',
): Ranker<Item> {
  const entries = new WeakMap<Item, Entry>()
  const entryFor = (item: Item): Entry =>
    entries.get(item) ?? entries.set(item, entryOf(describe(item))).get(item)!

  return (items, query) => {
    const wanted = query.trim().toLowerCase().slice(0, LONGEST_QUERY)
    if (!wanted) return items
    const all = items.map(entryFor)
    const words = wordsOf(wanted)
    const scores = all.map((entry, index) => ({ index, sum: 0, words: 0, byId: idMatch(entry, wanted) }))
    for (const word of words) {
      const hits = hitsOf(all, word, wanted.endsWith(word))
      const rarity = Math.log(1 + all.length / hits.length)
      for (const [index, weight] of hits) {
        scores[index]!.sum += weight * rarity
        scores[index]!.words++
      }
    }
    const fewestWords = needs === 'every' ? Math.max(words.length, 1) : 1
    return scores
      .filter(({ byId, words }) => byId > 0 || words >= fewestWords)
      .sort((a, b) => b.byId - a.byId || b.sum * Math.sqrt(b.words) - a.sum * Math.sqrt(a.words))
      .map(({ index }) => items[index]!)
  }
}

function entryOf({ ids, names, about, detail = '' }: Searchable): Entry {
  const lowered = (texts: Texts): string[] => texts.flatMap((text) => text?.toLowerCase() || [])
  // `getIssue` is found by `issue`, and `GitHub` by `github`.
  const apart = names.map((name) => name?.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' '))
  return {
    ids: lowered(ids),
    name: [...new Set(lowered([...names, ...apart]))].join(' '),
    about: lowered(about).join(' '),
    detail: detail.toLowerCase(),
  }
}

/** 2 for a whole id, and 1 for the start of one that has got as far as its separator. */
function idMatch({ ids }: Entry, wanted: string): number {
  if (ids.includes(wanted)) return 2
  return Number(/[@:]|__/.test(wanted) && ids.some((id) => id.startsWith(wanted)))
}

type Hit = [index: number, weight: number]

/** A word is taken for a slip only where no item has it as typed. */
function hitsOf(all: Entry[], word: string, isLast: boolean): Hit[] {
  const scan = (term?: Term): Hit[] => {
    const hits: Hit[] = []
    if (term)
      all.forEach(({ name, about, detail }, index) => {
        const weight =
          NAME_BOOST * weightIn(name, term, USUAL_LENGTH.name) +
          weightIn(about, term, USUAL_LENGTH.about) +
          DETAIL_WEIGHT * weightIn(detail, term, USUAL_LENGTH.detail)
        if (weight > 0) hits.push([index, weight])
      })
    return hits
  }
  const typed = scan(asTyped(word, isLast))
  return typed.length > 0 ? typed : scan(withSlip(word))
}

/** As in BM25: a repeat adds ever less, and a word counts for less in a text that is longer than usual. */
function weightIn(text: string, term: Term, usualLength: number): number {
  const count = countIn(text, term)
  return count / (count + 0.7 + (0.5 * text.length) / usualLength)
}
