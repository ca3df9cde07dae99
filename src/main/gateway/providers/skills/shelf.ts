import { needsGateway, routeOf } from '../../../delivery'
import { bundleOf } from '../../../settings'
import { isSkill, skillLoader, type InstalledSkill, type Reader } from '../../../skills'
import type { Scope } from '../provider'

/** The texts that the plan routes through the gateway. It is a new object whenever they change. */
export interface Shelf {
  served: InstalledSkill[]
  /** Those of them that the agent has in no form of its own. */
  alone: InstalledSkill[]
  switchedOff: InstalledSkill[]
  reader: Reader
}

const shelves = new WeakMap<Scope, { shelf: Shelf; liveSkills: string }>()
const sessionId = crypto.randomUUID()

export function shelfOf(scope: Scope): Shelf {
  const { setup, plan } = scope
  const plugins = [...plan.plugins.values()].filter((planned) => needsGateway(plan, planned))
  // An author adds and rewords the skills of a linked plugin without any change to the set-up.
  const linked = plugins.filter(({ plugin }) => plugin.record.origin.source.kind === 'link')
  const liveSkills = JSON.stringify(linked.map(({ plugin }) => bundleOf(setup.home, plugin).skills))
  const known = shelves.get(scope)
  if (known?.liveSkills === liveSkills) return known.shelf

  const load = skillLoader(setup)
  const shelf: Shelf = {
    served: [],
    alone: [],
    switchedOff: [],
    reader: { workspace: setup.workspace, sessionId, acts: true },
  }
  for (const planned of plugins) {
    const bundle = bundleOf(setup.home, planned.plugin)
    for (const skill of load(planned.plugin, bundle)) {
      if (!skill.enabled) shelf.switchedOff.push(skill)
      if (routeOf(plan, planned, bundle, skill.spec).route !== 'gateway') continue
      shelf.served.push(skill)
      if (isSkill(skill.spec) && (!planned.handover || planned.isLate)) shelf.alone.push(skill)
    }
  }
  shelves.set(scope, { shelf, liveSkills })
  return shelf
}
