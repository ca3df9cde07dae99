// The planner: for a set-up, an agent and a project, how each plugin gets there. It reads and writes nothing.
import { AGENTS_KINDS, type ComponentKind } from '../../../shared/components'
import { own } from '../../base'
import { NOTHING_LISTED, together } from '../../bundles'
import { isOnIn, type InstalledPlugin, type Setup } from '../../settings'
import { agentSkillName, isInOtherScript } from '../../skills'
import { budgetOf, fitBudget } from './budget'
import type { Circumstances, Whereabouts } from './circumstances'
import type { Handover, PluginPlan, Plan } from './model'

const HANDED_KINDS: ComponentKind[] = ['skill', 'command', ...AGENTS_KINDS]

type Names = Pick<Handover, 'name' | 'namespace'>

export function planFor(setup: Setup, circumstances: Circumstances): Plan {
  const { agentId, ownCopies, faults } = circumstances
  const entry = own(setup.config.agents?.entries, agentId ?? '')
  const withheld = new Set(entry?.withoutPlugins?.map((id) => id.toLowerCase()))
  // An empty list says to withhold nothing, not even what the agent has of its own.
  const ownPlugins = entry?.withoutPlugins?.length === 0 ? undefined : ownCopies.plugins
  const ownServers = entry?.withoutServers?.length === 0 ? [] : [...ownCopies.servers]
  const isHere = (where?: Whereabouts): boolean =>
    where === true || !!where?.some((root) => root === setup.project)
  const faulty = new Set(faults.map(({ plugin }) => plugin))
  const nameOf = namer(circumstances)

  const plugins = setup.plugins.map((plugin): PluginPlan => {
    const names = circumstances.place && nameOf(plugin)
    const theirs = ownPlugins?.get(plugin.id)
    if (withheld.has(plugin.id)) return { plugin, absence: 'withheld' }
    const absence = isHere(theirs) ? 'own-copy' : plugin.enabled ? undefined : 'off'
    const handover =
      theirs === true || !names ? undefined : handoverOf(plugin, names, theirs ?? [], circumstances)
    return { plugin, absence, handover, isLate: handover && (faulty.has(plugin.id) || faulty.has(undefined)) }
  })
  const budget = budgetOf(setup.config, agentId)
  fitBudget(plugins, budget, setup.config.context?.pinned ?? [], circumstances.agent?.plugins?.preambleBytes)
  return {
    circumstances,
    plugins: new Map(plugins.map((planned) => [planned.plugin.id, planned])),
    withheldServers: new Set([
      ...(entry?.withoutServers ?? []),
      ...ownServers.flatMap(([id, where]) => (isHere(where) ? id : [])),
    ]),
    budget,
  }
}

/**
 * Undefined where nothing is generated: the agent takes no plugins, the plugin has no part for it or is on
 * nowhere, or it differs by project and the agent cannot follow that.
 */
function handoverOf(
  plugin: InstalledPlugin,
  { name, namespace }: Names,
  ownCopyIn: string[],
  { agent, place, projects, inSkillFolders, listingOf }: Circumstances,
): Handover | undefined {
  const format = agent?.plugins
  const { summary, enabledEverywhere: everywhere } = plugin
  const hasParts = summary.counts.some(
    ({ kind, status }) => status !== 'broken' && HANDED_KINDS.includes(kind),
  )
  if (!format || !place || !(hasParts || summary.programs.length > 0)) return undefined

  const exceptions = projects
    .filter(
      (switches) => (isOnIn(switches, plugin) && !ownCopyIn.includes(switches.project.root)) !== everywhere,
    )
    .map(({ project, chosen }) => ({ ...project, isChosen: own(chosen, plugin.id) !== undefined }))
  if (exceptions.length === 0 ? !everywhere : !format.abilities.includes('projects')) return undefined

  const root = format.root(place, name)
  const size = listingOf(plugin)
  const commands = format.abilities.includes('model-picks-commands') ? size.commands : NOTHING_LISTED
  const skills = own(inSkillFolders, plugin.id) ? NOTHING_LISTED : together(size.skills, commands)
  const bytes = Math.ceil(format.listingBytes({ ...size, skills }, name, root))
  return { name, namespace, root, everywhere, exceptions, bytes, onDemand: false }
}

/**
 * Gives each plugin its name in the agent. The first keeps the bare name, and a namesake of it, or of one of
 * the agent's own plugins, gets its marketplace added.
 */
function namer({ agent, ownCopies }: Circumstances): (plugin: InstalledPlugin) => Names {
  const taken = new Set(ownCopies.takenNames)
  const keepsScript = agent?.plugins?.abilities.includes('namespace-in-any-script')
  return ({ id, name: written }) => {
    const bare = agentSkillName(written, undefined, 'plugin')
    const name = taken.has(bare) ? agentSkillName(id, (other) => taken.has(other), 'plugin') : bare
    const namespace = keepsScript && isInOtherScript(written) && !taken.has(written) ? written : name
    taken.add(name).add(namespace)
    return { name, namespace }
  }
}
