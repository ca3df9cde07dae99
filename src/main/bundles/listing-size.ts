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
  commands: ListSize
  /** `overflow` is what their descriptions have beyond the longest. */
  subagents: ListSize & { overflow: number }
}

export function listingSizeOf({
  skills,
  rules,
  subagents,
}: Pick<Bundle, 'skills' | 'rules' | 'subagents'>): ListingSize {
  return {
    skills: sizeOf([
      ...skills.filter((skill) => !skill.userOnly && !isTypedCommand(skill)),
      ...rules.filter(({ applies }) => applies === 'model-picks' || applies === 'to-files'),
    ]),
    commands: sizeOf(skills.filter((skill) => !skill.userOnly && isTypedCommand(skill))),
    subagents: {
      ...sizeOf(subagents),
      overflow: bytes(subagents.map(({ description = '' }) => description.slice(LONGEST_DESCRIPTION))),
    },
  }
}

export const isTypedCommand = ({ kind, modelOnly }: { kind: string; modelOnly?: boolean }): boolean =>
  kind === 'command' && !modelOnly

export const NOTHING_LISTED: ListSize = { count: 0, names: 0, descriptions: 0 }

export function together(a: ListSize, b: ListSize): ListSize {
  return { count: a.count + b.count, names: a.names + b.names, descriptions: a.descriptions + b.descriptions }
}

const bytes = (texts: string[]): number => Buffer.byteLength(texts.join(''))

function sizeOf(parts: { name: string; description?: string }[]): ListSize {
  return {
    count: parts.length,
    names: bytes(parts.map(({ name }) => name)),
    descriptions: bytes(parts.map(({ description = '' }) => description.slice(0, LONGEST_DESCRIPTION))),
  }
}
