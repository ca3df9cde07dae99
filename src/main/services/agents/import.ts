import type { ImportItem, ImportOffer, ImportRequest, ImportResult } from '../../../shared/views/agents'
import type { Task } from '../../../shared/views/common'
import type { InstallDecision, Review } from '../../../shared/views/review'
import { findAgent } from '../../agents/registry'
import { thisMachine } from '../../agents/machine'
import { PlugboardError } from '../../base/errors'
import { isObject, own } from '../../base/json'
import { didYouMean } from '../../base/suggest'
import { editConfig, type ConfigEdit } from '../../store/edit-config'
import type { Home } from '../../store/home'
import { prepareOrigins } from '../install/prepare'
import { planPolicy, planServers } from './import-config'
import { importMarketplace } from './import-marketplaces'
import { itemsOf, planImport } from './import-offer'
import type { PluginImport } from './import-plugins'
import { noteOwnCopies } from './own-copies'

/** Call `commit` or `discard`, once. */
export interface PreparedImport {
  offer: ImportOffer
  reviews: Review[]
  commit: (decision: InstallDecision, task?: Task) => Promise<ImportResult>
  discard: () => void
}

/** Stages and reviews what an agent has. The agent's own files are only read. */
export async function prepareImport(
  home: Home,
  request: ImportRequest,
  task: Task = {},
): Promise<PreparedImport> {
  const agent = findAgent(thisMachine(), request.agent)
  const plan = await planImport(home, agent)
  const isChosen = chooser(plan.offer, request.only)
  const offer = {
    ...plan.offer,
    plugins: plan.offer.plugins.filter(isChosen),
    marketplaces: plan.offer.marketplaces.filter(isChosen),
    servers: plan.offer.servers.filter(isChosen),
    policy: plan.offer.policy.filter(isChosen),
  }
  const installs = plan.plugins.flatMap(({ item, install }) => (install && isChosen(item) ? install : []))
  const sources = plan.inventory.marketplaces.filter((_, index) => isChosen(plan.offer.marketplaces[index]!))
  const prepared = await prepareOrigins(
    home,
    installs.map(({ bundle, theirs, ...origin }) => origin),
    task,
  )

  const commit = async (decision: InstallDecision, commitTask = task): Promise<ImportResult> => {
    try {
      // Switches and rules go in first, so that what the agent had off is never on.
      await editConfig(home, (config) => [
        ...installs.flatMap(pluginSettings),
        ...[
          ...planServers(config, plan.bundledServers, plan.inventory, agent.id),
          ...planPolicy(config, plan.inventory),
        ].flatMap(({ item, edit }) => (edit && isChosen(item) ? [edit] : [])),
      ])
      const installed = await prepared.commit(decision, commitTask)
      const withheld = await noteOwnCopies(home)
      const marketplaces = await Promise.all(
        sources.map((theirs) => importMarketplace(home, theirs, commitTask)),
      )
      return { ...offer, marketplaces, installed, withheld }
    } finally {
      prepared.discard()
    }
  }
  return { offer, reviews: prepared.reviews, commit, discard: prepared.discard }
}

function chooser(offer: ImportOffer, only?: string[]): (item: ImportItem) => boolean {
  const ids = itemsOf(offer).map(({ id }) => id)
  const unknown = only?.find((id) => !ids.includes(id))
  if (unknown === undefined) return ({ id }) => only?.includes(id) ?? true
  throw new PlugboardError('not-found', `${offer.name} has nothing called "${unknown}".`, {
    hint: didYouMean(unknown, ids) ?? `See \`plugboard agents import ${offer.agent} --dry-run\`.`,
  })
}

/** Only options that the bundle declares as not sensitive are taken over. */
function pluginSettings({ id, bundle, theirs }: NonNullable<PluginImport['install']>): ConfigEdit[] {
  const entry = ['plugins', 'entries', id]
  const options = bundle.options.flatMap(({ key, sensitive }): ConfigEdit[] => {
    const value = own(theirs.options, key) ?? undefined
    return sensitive || value === undefined || isObject(value) ? [] : [[[...entry, 'options', key], value]]
  })
  return [[[...entry, 'enabled'], theirs.enabled], ...options]
}
