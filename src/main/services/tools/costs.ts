import type { ContextCost } from '../../../shared/views/tools'
import { buildCatalogue, type Catalogue } from '../../gateway/catalogue/catalogue'
import { listedTools } from '../../gateway/catalogue/search-mode'
import { previewNames } from '../../gateway/exposed-tools'
import { createProviders } from '../../gateway/providers'
import { scopeOf } from '../../gateway/scope'
import { readSetup } from '../../settings/read-setup'
import type { Home } from '../../store/home'
import { estimateTokens } from './tokens'

/** For an agent with no rules of its own, then for each of `agents` and each that the config names. */
export function contextCosts(home: Home, agents: string[] = []): ContextCost[] {
  const setup = readSetup(home)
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
  for (const definition of listedTools(catalogue)) {
    const server = catalogue.routes.get(definition.name)?.server
    const plugin = server?.owners.find((id) => served.has(id))
    const name = plugin ?? server?.spec.name ?? 'Plugboard'
    const key = plugin ? `plugin:${plugin}` : (server?.id ?? '')
    const share = shares.get(key) ?? { name, plugin, tools: 0, tokens: 0 }
    share.tools++
    share.tokens += estimateTokens(definition)
    shares.set(key, share)
  }
  const largestFirst = [...shares.values()].sort((a, b) => b.tokens - a.tokens)
  return {
    agent: catalogue.scope.agent,
    mode: catalogue.policy.mode,
    tokens: largestFirst.reduce((sum, { tokens }) => sum + tokens, 0),
    shares: largestFirst,
  }
}
