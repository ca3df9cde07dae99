import { PlugboardError } from '../base/errors'
import { didYouMean } from '../base/suggest'
import type { Skill } from '../bundles/model'
import { bundleOf } from '../settings/bundle-of'
import { contextOf, isSwitchedOn } from '../settings/contributions'
import type { InstalledPlugin, PluginContext, Setup } from '../settings/model'
import { bareName } from '../store/find-record'
import { agentSkillName } from './names'

/** A skill or command of an installed plugin. */
export interface InstalledSkill {
  /** `PLUGIN:SLUG`. The plugin's marketplace is named only where two plugins share a name. */
  id: string
  /** Its name as the Agent Skills standard allows it, unique within its plugin. */
  slug: string
  spec: Skill
  plugin: PluginContext
  /** False where it, or its plugin, is switched off. */
  enabled: boolean
}

/** The skills and commands of `plugins`, in install order, switched off ones too. */
export function loadSkills(setup: Setup, plugins: InstalledPlugin[]): InstalledSkill[] {
  const namesakes = new Map<string, number>()
  for (const { id } of setup.plugins) namesakes.set(bareName(id), (namesakes.get(bareName(id)) ?? 0) + 1)

  return plugins.flatMap((installed) => {
    const plugin = contextOf(setup.home, installed)
    const prefix = namesakes.get(bareName(plugin.id)) === 1 ? bareName(plugin.id) : plugin.id
    const slugs = new Set<string>()
    return bundleOf(setup.home, installed).skills.map((spec) => {
      const slug = agentSkillName(spec.name, (name) => slugs.has(name))
      slugs.add(slug)
      const enabled = installed.enabled && isSwitchedOn(installed, spec)
      return { id: `${prefix}:${slug}`, slug, spec, plugin, enabled }
    })
  })
}

/** What agents may use now. */
export function enabledSkills(setup: Setup): InstalledSkill[] {
  const plugins = setup.plugins.filter(({ enabled }) => enabled)
  return loadSkills(setup, plugins).filter(({ enabled }) => enabled)
}

/** Finds a skill by its id, or by any shorter or longer spelling that fits only one. */
export function findSkill(skills: InstalledSkill[], typed: string): InstalledSkill {
  const wanted = typed.trim().toLowerCase().replace(/^\//, '')
  const exact = skills.find(({ id }) => id === wanted)
  if (exact) return exact

  const [match, ...others] = skills.filter(({ slug, spec, plugin }) =>
    [slug, spec.name.toLowerCase()].some((name) =>
      [name, `${plugin.id}:${name}`, `${bareName(plugin.id)}:${name}`].includes(wanted),
    ),
  )
  if (!match) {
    const spellings = skills.map(({ id, slug }) => (wanted.includes(':') ? id : slug))
    throw new PlugboardError('unknown-skill', `No enabled skill or command is called "${typed}".`, {
      hint: didYouMean(wanted, spellings),
    })
  }
  if (others.length > 0) {
    throw new PlugboardError('ambiguous-name', `Several skills are called "${typed}".`, {
      hint: `Name one of: ${[match, ...others].map(({ id }) => id).join(', ')}.`,
    })
  }
  return match
}
