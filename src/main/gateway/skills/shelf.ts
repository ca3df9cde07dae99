import { linkedSkillId, skillsLinkedFor } from '../../agents/skill-folders'
import { loadSkills, type InstalledSkill } from '../../skills/library'
import type { Reader } from '../../skills/placeholders'
import type { Scope } from '../provider'

/** The skills of one agent's enabled plugins. It is a new object whenever they change. */
export interface Shelf {
  served: InstalledSkill[]
  switchedOff: InstalledSkill[]
  reader: Reader
}

const shelves = new WeakMap<Scope, { shelf: Shelf; liveSkills: string }>()
const sessionId = crypto.randomUUID()

export function shelfOf(scope: Scope): Shelf {
  const { setup, agent } = scope
  const plugins = setup.plugins.filter(({ enabled }) => enabled)
  // An author adds and rewords the skills of a linked plugin without any change to the setup.
  const linked = plugins.filter(({ record }) => record.origin.source.kind === 'link')
  const liveSkills = JSON.stringify(loadSkills(setup, linked).map(({ spec }) => spec))
  const known = shelves.get(scope)
  if (known?.liveSkills === liveSkills) return known.shelf

  const skills = loadSkills(setup, plugins)
  const inOwnFolders = skillsLinkedFor(setup.home, agent)
  const shelf = {
    served: skills.filter(
      ({ enabled, plugin, spec }) => enabled && !inOwnFolders.has(linkedSkillId(plugin.id, spec)),
    ),
    switchedOff: skills.filter(({ enabled }) => !enabled),
    reader: { workspace: setup.workspace, sessionId },
  }
  shelves.set(scope, { shelf, liveSkills })
  return shelf
}
