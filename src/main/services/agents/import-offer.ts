import type { ImportItem, ImportOffer } from '../../../shared/views/agents'
import { readInventory } from '../../agents/import/inventory'
import type { Inventory } from '../../agents/import/model'
import { findAgent, isFound, knownAgents } from '../../agents/registry'
import type { Agent } from '../../agents/adapter'
import { thisMachine } from '../../agents/machine'
import { readConfig } from '../../store/config'
import type { Home } from '../../store/home'
import { readRecords } from '../../store/records'
import { planPolicy, planServers } from './import-config'
import { offerMarketplace } from './import-marketplaces'
import { planPlugins, type PluginImport } from './import-plugins'

export interface ImportPlan {
  offer: ImportOffer
  inventory: Inventory
  plugins: PluginImport[]
  /** The names of the servers in plugins, installed or about to be. */
  bundledServers: string[]
}

/** The agents that have something new, for the first run. */
export async function findImports(home: Home): Promise<ImportOffer[]> {
  const agents = knownAgents(thisMachine()).filter(isFound)
  const plans = await Promise.all(agents.map((agent) => planImport(home, agent)))
  return plans
    .map(({ offer }) => offer)
    .filter((offer) => itemsOf(offer).some(({ state }) => state === 'new'))
}

export async function offerImport(home: Home, agentId: string): Promise<ImportOffer> {
  return (await planImport(home, findAgent(thisMachine(), agentId))).offer
}

export async function planImport(home: Home, agent: Agent): Promise<ImportPlan> {
  const config = readConfig(home)
  const records = readRecords(home)
  const inventory = readInventory(agent)
  const plugins = await planPlugins(inventory, records)
  const bundles = [
    ...records.map(({ summary }) => summary),
    ...plugins.flatMap(({ install }) => install?.bundle ?? []),
  ]
  const bundledServers = bundles.flatMap(({ mcpServers }) => mcpServers.map(({ name }) => name))
  const offer = {
    agent: agent.id,
    name: agent.name,
    plugins: plugins.map(({ item }) => item),
    marketplaces: inventory.marketplaces.map((marketplace) => offerMarketplace(home, marketplace)),
    servers: planServers(config, bundledServers, inventory, agent.id).map(({ item }) => item),
    policy: planPolicy(config, inventory).map(({ item }) => item),
    diagnostics: inventory.diagnostics,
  }
  return { offer, inventory, plugins, bundledServers }
}

export function itemsOf({ plugins, marketplaces, servers, policy }: ImportOffer): ImportItem[] {
  return [...plugins, ...marketplaces, ...servers, ...policy]
}
