import type { Bundle } from './model'

/** The most that every agent accepts of a skill. */
export const LONGEST_DESCRIPTION = 1024

/** A list's length, and the bytes of its names and descriptions. */
interface ListSize {
  count: number
  names: number
  descriptions: number
}

/** What an agent shows its model of a plugin before any of it is used. */
export interface ListingSize {
  skills: ListSize
  subagents: ListSize
}

export function listingSizeOf({
  skills,
  rules,
  subagents,
}: Pick<Bundle, 'skills' | 'rules' | 'subagents'>): ListingSize {
  return {
    skills: sizeOf([
      ...skills.filter(({ userOnly }) => !userOnly),
      ...rules.filter(({ applies }) => applies === 'model-picks' || applies === 'to-files'),
    ]),
    subagents: sizeOf(subagents),
  }
}

function sizeOf(parts: { name: string; description?: string }[]): ListSize {
  const bytes = (texts: string[]): number => Buffer.byteLength(texts.join(''))
  return {
    count: parts.length,
    names: bytes(parts.map(({ name }) => name)),
    descriptions: bytes(parts.map(({ description = '' }) => description.slice(0, LONGEST_DESCRIPTION))),
  }
}
