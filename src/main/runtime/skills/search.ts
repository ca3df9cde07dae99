// The text is scanned for each query. Building an index would cost more than the searches of an agent's whole run.
import { bareName } from '../../store/find-record'
import type { InstalledSkill } from './library'
import { asTyped, countIn, termsOf, withSlip } from './terms'

const MOST_TERMS = 24
const NAME_BOOST = 3
const USUAL_LENGTH = { name: 16, about: 250 }

interface Entry {
  skill: InstalledSkill
  name: string
  about: string
}

const entries = new WeakMap<InstalledSkill, Entry>()

/** Ranks by name, then description and plugin. It forgives word endings, half-typed words and slips. */
export function rankSkills(skills: InstalledSkill[], query: string): InstalledSkill[] {
  const searchable = skills.filter(({ spec }) => !spec.userOnly)
  const wanted = query.trim().toLowerCase()
  if (!wanted) return searchable

  const all = searchable.map(entryOf)
  const scores = new Map<InstalledSkill, { sum: number; terms: number }>()
  for (const term of termsOf(wanted).slice(0, MOST_TERMS)) {
    const hits = hitsOf(all, term)
    const rarity = Math.log(1 + all.length / hits.length)
    for (const { skill, weight } of hits) {
      const { sum, terms } = scores.get(skill) ?? { sum: 0, terms: 0 }
      scores.set(skill, { sum: sum + weight * rarity, terms: terms + 1 })
    }
  }
  const ranked = [...scores].sort(([, a], [, b]) => b.sum * b.terms - a.sum * a.terms).map(([skill]) => skill)
  const named = searchable.filter(({ id, slug }) => id === wanted || slug === wanted)
  return [...new Set([...named, ...ranked])]
}

function entryOf(skill: InstalledSkill): Entry {
  let entry = entries.get(skill)
  if (!entry) {
    const { name, description = '' } = skill.spec
    const about = `${bareName(skill.plugin.id)} ${description}`.toLowerCase()
    entries.set(skill, (entry = { skill, name: name.toLowerCase(), about }))
  }
  return entry
}

/** A word is taken for a slip only where no skill has it as typed. */
function hitsOf(all: Entry[], term: string): { skill: InstalledSkill; weight: number }[] {
  const hits = []
  for (const pattern of [asTyped(term), withSlip(term)]) {
    if (!pattern || hits.length > 0) break
    for (const { skill, name, about } of all) {
      const weight =
        NAME_BOOST * weightIn(name, pattern, USUAL_LENGTH.name) + weightIn(about, pattern, USUAL_LENGTH.about)
      if (weight > 0) hits.push({ skill, weight })
    }
  }
  return hits
}

/** As in BM25: a repeat adds ever less, and a word counts for less in a text that is longer than usual. */
function weightIn(text: string, term: RegExp, usualLength: number): number {
  const count = countIn(text, term)
  return count / (count + 0.5 + (0.7 * text.length) / usualLength)
}
