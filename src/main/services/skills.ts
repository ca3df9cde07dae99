import type { SkillRow } from '../../shared/views/content'
import { readSetup } from '../settings'
import { enabledSkills, loadSkills, rankSkills, skillCaveat, type InstalledSkill } from '../skills'
import { findById, type Home } from '../store'

/** The skills and commands of one plugin, or else of all enabled ones. Those switched off are marked. */
export function listSkills(home: Home, plugin?: string, project?: string): SkillRow[] {
  const setup = readSetup(home, project)
  const plugins = plugin ? [findById(setup.plugins, plugin)] : setup.plugins.filter(({ enabled }) => enabled)
  return loadSkills(setup, plugins).map(toRow)
}

/** What `skills_search` finds, best first. */
export function searchSkills(home: Home, query: string): SkillRow[] {
  return rankSkills(enabledSkills(readSetup(home)), query).map(toRow)
}

function toRow({ id, plugin, spec, enabled }: InstalledSkill): SkillRow {
  const { kind, name, description, userOnly = false } = spec
  return {
    id,
    plugin: plugin.id,
    kind: kind as SkillRow['kind'],
    name,
    description,
    enabled,
    hiddenFromSearch: userOnly,
    caveat: skillCaveat(spec),
  }
}
