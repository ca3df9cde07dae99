import { rankerOf } from '../../shared/search/ranker'
import { describeSkill } from '../../shared/search/skills'
import type { InstalledSkill } from './library'

const rank = rankerOf(({ id, spec }: InstalledSkill) => describeSkill({ ...spec, id }), 'any')

/** Those that the model may pick, best first. */
export function rankSkills(skills: InstalledSkill[], query: string): InstalledSkill[] {
  return rank(
    skills.filter(({ spec }) => !spec.userOnly),
    query,
  )
}
