import type { ContextCost } from '../../../shared/views/tools'
import { own } from '../../base'
import { together } from '../../bundles'
import { BYTES_PER_TOKEN, type Plan, type PluginPlan } from '../../delivery'
import {
  buildCatalogue,
  createProviders,
  listedTools,
  previewNames,
  scopeOf,
  type Catalogue,
} from '../../gateway'
import { readSetup } from '../../settings'
import type { Home } from '../../store'
import { estimateTokens } from './tokens'

/** What agents write around the name and description of a skill in a skills folder, on average. */
const PLAIN_SKILL_BYTES = 60

/** For an agent with no rules of its own, then for each of `agents` and each that the config names. */
export function contextCosts(home: Home, agents: string[] = [], workspace?: string): ContextCost[] {
  const setup = readSetup(home, workspace)
  const costs: ContextCost[] = []
  for (const agent of new Set([undefined, ...agents, ...Object.keys(setup.config.agents?.entries ?? {})])) {
    const scope = scopeOf(setup, agent)
    costs.push(costOf(buildCatalogue(scope, createProviders(), previewNames(scope.setup))))
  }
  return costs
}

function costOf(catalogue: Catalogue): ContextCost {
  const shares = new Map<string, ContextCost['shares'][number]>()
  const served = new Set(catalogue.scope.setup.plugins.flatMap(({ id, enabled }) => (enabled ? id : [])))
  const { plan, setup } = catalogue.scope
  const shareOf = (key: string, name: string, plugin?: string): ContextCost['shares'][number] =>
    shares.get(key) ?? shares.set(key, { name, plugin, tools: 0, tokens: 0 }).get(key)!
  for (const planned of plan.plugins.values()) {
    const listed = listedBy(plan, planned)
    if (!listed) continue
    const { id } = planned.plugin
    const isPinned = setup.config.context?.pinned?.includes(id)
    Object.assign(shareOf(`plugin:${id}`, id, id), listed, isPinned && { pinned: true })
  }
  const { agent } = plan.circumstances
  const listsSubagents = [...shares.values()].some(({ subagents, onDemand }) => subagents || onDemand)
  const preamble = listsSubagents && agent?.plugins?.preambleBytes
  if (preamble) shareOf('', 'Plugboard').tokens += preamble / BYTES_PER_TOKEN
  const line = createProviders().flatMap((provider) => provider.instructions?.(catalogue.scope) ?? [])
  if (line.length > 0) shareOf('', 'Plugboard').tokens += estimateTokens(line)
  for (const definition of listedTools(catalogue)) {
    const server = catalogue.routes.get(definition.name)?.server
    const plugin = server?.owners.find((id) => served.has(id))
    const name = plugin ?? server?.spec.name ?? 'Plugboard'
    const key = plugin ? `plugin:${plugin}` : (server?.id ?? '')
    const share = shareOf(key, name, plugin)
    share.tools++
    const shown = { names: [agent?.toolNames.prefix, definition.name], nothing: undefined, all: definition }[
      agent?.showsOfTools ?? 'all'
    ]
    share.tokens += shown ? estimateTokens(shown) : 0
  }
  const largestFirst = [...shares.values()].sort((a, b) => b.tokens - a.tokens)
  return {
    agent: catalogue.scope.agent,
    mode: catalogue.policy.mode,
    tokens: largestFirst.reduce((sum, { tokens }) => sum + tokens, 0),
    shares: largestFirst,
    ...(plan.circumstances.place && {
      budget: plan.budget,
      listedTokens: largestFirst.reduce(
        (sum, { listTokens = 0, onDemand }) => sum + (onDemand ? 0 : listTokens),
        0,
      ),
    }),
  }
}

/** What the agent itself lists of a plugin's skills and subagents. */
function listedBy(
  { circumstances }: Plan,
  { plugin, absence, handover }: PluginPlan,
): Partial<ContextCost['shares'][number]> | undefined {
  const { subagents, ...size } = circumstances.listingOf(plugin)
  const skills = together(size.skills, size.commands)
  const inFolder = own(circumstances.inSkillFolders, plugin.id)
    ? skills.count * PLAIN_SKILL_BYTES + skills.names + skills.descriptions
    : 0
  const bytes = inFolder + (handover?.bytes ?? 0)
  if (absence || bytes === 0) return undefined
  const tokensOf = (size: number): number => Math.ceil(size / BYTES_PER_TOKEN)
  return {
    skills: skills.count,
    subagents: handover && subagents.count,
    listTokens: tokensOf(bytes),
    onDemand: handover?.onDemand || undefined,
    tokens: tokensOf(handover?.onDemand ? inFolder : bytes),
  }
}
