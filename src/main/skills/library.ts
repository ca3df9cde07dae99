import { didYouMean, PlugboardError } from '../base'
import type { Bundle, Rule, Skill } from '../bundles'
import {
  bundleOf,
  contextOf,
  isSwitchedOn,
  type InstalledPlugin,
  type PluginContext,
  type Setup,
} from '../settings'
import { bareName } from '../store'
import { partNamer, type PartName } from './names'

/** A skill or command, or a rule, style or subagent that is read like one. */
export type SkillLike = Omit<Skill, 'kind'> & { kind: Skill['kind'] | Rule['kind'] | 'agent' }

export interface InstalledSkill extends PartName {
  /** `PLUGIN:TITLE`. The plugin's marketplace is named only where two plugins share a name. */
  id: string
  spec: SkillLike
  plugin: PluginContext
  /** False where it, or its plugin, is switched off. */
  enabled: boolean
}

export const isSkill = ({ kind }: { kind: string }): boolean => kind === 'skill' || kind === 'command'

/** The skills and commands of `plugins`, in install order, switched off ones too. */
export function loadSkills(setup: Setup, plugins: InstalledPlugin[]): InstalledSkill[] {
  const load = skillLoader(setup)
  return plugins.flatMap((plugin) => load(plugin).filter(({ spec }) => isSkill(spec)))
}

/** Gives every text of a plugin: its skills and commands, then its rules and styles, then its subagents. */
export function skillLoader(setup: Setup): (plugin: InstalledPlugin, bundle?: Bundle) => InstalledSkill[] {
  const namesakes = new Map<string, number>()
  for (const { name } of setup.plugins) namesakes.set(name, (namesakes.get(name) ?? 0) + 1)

  return (installed, { skills, rules, subagents } = bundleOf(setup.home, installed)) => {
    const plugin = contextOf(setup.home, installed)
    const prefix = namesakes.get(installed.name) === 1 ? installed.name : plugin.id
    const [skillName, subagentName] = [partNamer(), partNamer('subagent')]
    const titles = new Set<string>()
    const specs: SkillLike[] = [
      ...skills,
      ...rules.map(ruleAsSkill),
      ...subagents.map(({ name, description, path, dialect }) => ({
        kind: 'agent' as const,
        name,
        description,
        path,
        dialect,
      })),
    ]
    return specs.map((spec) => {
      const names = (spec.kind === 'agent' ? subagentName : skillName)(spec.name)
      const id = `${prefix}:${names.title}${titles.has(names.title) ? '-subagent' : ''}`
      titles.add(names.title)
      return { ...names, id, spec, plugin, enabled: installed.enabled && isSwitchedOn(installed, spec) }
    })
  }
}

function ruleAsSkill({ kind, name, description, path, applies, globs, dialect }: Rule): SkillLike {
  const when = applies === 'to-files' && `Read it before you work on ${globs?.join(', ')}.`
  return {
    kind,
    name,
    path,
    dialect,
    description: [description, when].filter(Boolean).join(' ') || undefined,
    userOnly: applies === 'user-picks' || applies === 'always',
  }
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

  const [match, ...others] = skills.filter(({ slug, title, spec, plugin }) =>
    [slug, title, spec.name.toLowerCase()].some((name) =>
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
