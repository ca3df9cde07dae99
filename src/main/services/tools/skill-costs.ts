import type { ContextCost } from '../../../shared/views/tools'
import { linkedSkillId, skillsLinkedFor } from '../../agents/skill-folders'
import { enabledSkills, type InstalledSkill } from '../../skills/library'
import { readSetup } from '../../settings/read-setup'
import type { Home } from '../../store/home'
import { estimateTokens } from './tokens'

/** An agent also keeps the name and description of each skill in its own folders in its context. */
export function withLinkedSkills(home: Home, costs: ContextCost[]): ContextCost[] {
  let skills: InstalledSkill[] | undefined
  return costs.map((cost) => {
    const linked = skillsLinkedFor(home, cost.agent)
    if (linked.size === 0) return cost
    skills ??= enabledSkills(readSetup(home))

    const byPlugin = new Map(
      cost.shares.flatMap((share) => (share.plugin ? [[share.plugin, share] as const] : [])),
    )
    for (const { plugin, spec } of skills) {
      if (spec.userOnly || !linked.has(linkedSkillId(plugin.id, spec))) continue
      const share = byPlugin.get(plugin.id) ?? { name: plugin.id, plugin: plugin.id, tools: 0, tokens: 0 }
      const tokens = share.tokens + estimateTokens([spec.name, spec.description])
      byPlugin.set(plugin.id, { ...share, skills: (share.skills ?? 0) + 1, tokens })
    }
    const shares = [...cost.shares.filter(({ plugin }) => !plugin), ...byPlugin.values()].sort(
      (a, b) => b.tokens - a.tokens,
    )
    return { ...cost, shares, tokens: shares.reduce((sum, { tokens }) => sum + tokens, 0) }
  })
}
