import { agentSkillName, withArgumentsExplained, type PartName } from '../../skills'
import type { PreparedPlugin, PreparedSkill } from '../plugin-format'

export const asJson = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`

/** The name as its author spelt it, and as users type it, if that is of the `accepted` form and has no namesake. */
export function asSpelt({ name, slug }: PartName, accepted = /^[\w-]+$/): string | undefined {
  return accepted.test(name) && agentSkillName(name) === slug ? name : undefined
}

/** For an agent whose typed names are ASCII. */
export const asciiName = (part: PartName): string => asSpelt(part) ?? part.slug

export const namespaced = (plugin: string, part: PartName): string =>
  `${plugin}:${asSpelt(part) ?? part.title}`

/**
 * A skill's text for an agent that does not fill in arguments, with words that tell the model what they stand
 * for.
 */
export const explainedBody = (skill: PreparedSkill): string => withArgumentsExplained(skill.body, skill)

/**
 * A command reaches the model as bare text, so a skill that is handed over as one must say where its files
 * are.
 */
export function withFolderNamed(text: string, { root }: PreparedPlugin, skill: PreparedSkill): string {
  return skill.kind === 'skill'
    ? `${text}\n\nRelative paths in this text start at ${root}/${skill.folder}.`
    : text
}

export function pick(values: Record<string, unknown>, keys: string[]): Record<string, unknown> {
  return Object.fromEntries(keys.map((key) => [key, values[key]]))
}
