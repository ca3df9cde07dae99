import { componentKey } from '../../../shared/components'
import { own } from '../../base'
import type { Bundle } from '../../bundles'
import { partNamer } from '../../skills'
import { typedName } from '../generate/part-names'
import type { Plan, PluginPlan } from './model'

/** By component key: what the user types for each skill or command whose name has changed in this agent. */
export function otherTypedNames(
  { circumstances: { agent, inSkillFolders } }: Plan,
  { plugin, handover, isLate }: PluginPlan,
  bundle: Bundle,
): Map<string, string> {
  const format = agent?.plugins
  if (!format?.commandMark || !handover || isLate || own(inSkillFolders, plugin.id)) return new Map()
  const nameOf = partNamer()
  const { namespace } = handover
  const entries = bundle.skills.flatMap((skill) => {
    const [key, part] = [componentKey(skill), nameOf(skill.name)]
    const typed = typedName(format, namespace, part)
    // Gemini types an extension's commands without its name.
    const isGeminis = skill.dialect === 'gemini' && skill.kind === 'command' && format.dialect === 'gemini'
    const differs = (isGeminis || typed !== `${bundle.name}:${skill.name}`) && !skill.modelOnly
    return differs ? [[key, format.commandMark + typed] as const] : []
  })
  return new Map(entries)
}
