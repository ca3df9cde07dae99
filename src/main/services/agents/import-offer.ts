import type { ImportItem, ImportOffer } from '../../../shared/views/agents'
import {
  findAgent,
  isFound,
  knownAgents,
  readInventory,
  thisMachine,
  type Agent,
  type Inventory,
} from '../../agents'
import { redactText, toDiagnostic } from '../../base'
import { nonEmpty, summarise, uniqueBy } from '../../bundles'
import { previewNames } from '../../gateway'
import { readSetup } from '../../settings'
import type { Home } from '../../store'
import { planPolicy, planServers } from './import-config'
import { actsUnasked, credentialsLeft, pluginDifferences } from './import-differences'
import { offerMarketplace } from './import-marketplaces'
import { planPlugins, type PluginImport } from './import-plugins'
import { missingDenials, readRules, type RulesOn } from './import-rules'

export interface ImportPlan {
  offer: ImportOffer
  inventory: Inventory
  rulesOn: RulesOn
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
  const setup = readSetup(home)
  const { config } = setup
  const records = setup.plugins.map(({ record }) => record)
  const inventory = readInventory(agent)
  let rulesOn: RulesOn = () => []
  try {
    rulesOn = readRules(agent)
  } catch (error) {
    if (inventory.diagnostics.length === 0) inventory.diagnostics.push(toDiagnostic(error))
  }
  const plugins = await planPlugins(inventory, records)
  const bundles = [
    ...records.map(({ summary }) => summary),
    ...plugins.flatMap(({ install }) => install?.bundle ?? []),
  ]
  const bundledServers = bundles.flatMap(({ mcpServers }) => mcpServers.map(({ name }) => name))
  const denials = missingDenials(setup, previewNames(setup), inventory, rulesOn)
  const offer = {
    agent: agent.id,
    name: agent.name,
    plugins: [
      ...plugins.map((plugin) => withDifferences(agent, rulesOn, plugin)),
      ...(inventory.nativePlugins ?? []).map((name): ImportItem => ({
        id: redactText(name),
        state: 'skipped',
        reason: `It is code that only ${agent.name} can run.`,
      })),
    ],
    marketplaces: inventory.marketplaces.map((marketplace) => offerMarketplace(home, marketplace)),
    servers: planServers(config, bundledServers, inventory, agent, rulesOn).map(({ item }) => item),
    policy: [
      ...planPolicy(config, inventory).map(({ item }) => item),
      ...uniqueBy(denials, ({ id }) => id).map(({ id, from }): ImportItem => ({
        id,
        state: 'new',
        detail: `denied, as "${from.written}" has it`,
      })),
    ],
    diagnostics: inventory.diagnostics,
  }
  return { offer, inventory, rulesOn, plugins, bundledServers }
}

function withDifferences(agent: Agent, rulesOn: RulesOn, { item, install }: PluginImport): ImportItem {
  if (!install) return item
  const { theirs, bundle } = install
  const summary = summarise(bundle)
  const differences = [
    ...pluginDifferences(agent, rulesOn, theirs, summary, false),
    ...credentialsLeft(agent, summary),
  ]
  const isUsed = theirs.enabled || Boolean(theirs.projects?.length)
  return {
    ...item,
    differences: nonEmpty(differences),
    ranAutomation: (isUsed && actsUnasked(summary)) || undefined,
  }
}

export function itemsOf({ plugins, marketplaces, servers, policy }: ImportOffer): ImportItem[] {
  return [...plugins, ...marketplaces, ...servers, ...policy]
}
