import { componentKey } from '../../../shared/components'
import type { ImportItem, ImportOffer, ImportRequest, ImportResult } from '../../../shared/views/agents'
import type { Task } from '../../../shared/views/common'
import type { InstallDecision, Review } from '../../../shared/views/review'
import { findAgent, thisMachine, type Inventory } from '../../agents'
import { didYouMean, isObject, own, PlugboardError, type JsonObject } from '../../base'
import { chooseWorkspace } from '../../gateway'
import { editConfig, type Config, type ConfigEdit, type Home } from '../../store'
import { prepareOrigins } from '../install/prepare'
import { viewPlugins } from '../plugins/view'
import { findProject, projectEdits } from '../projects'
import { planPolicy, planServers, type ConfigImport } from './import-config'
import { importMarketplace } from './import-marketplaces'
import { itemsOf, planImport } from './import-offer'
import type { PluginImport } from './import-plugins'
import { carryDenials } from './import-rules'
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
  const { inventory, rulesOn, bundledServers } = plan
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
      // Everything arrives switched off, and is switched on only once the agent's blocks are in place.
      let servers: ConfigImport[] = []
      await editConfig(home, (config) => {
        servers = planServers(config, bundledServers, inventory, agent, rulesOn).filter(
          ({ item, edit }) => edit && isChosen(item),
        )
        return [
          ...installs.flatMap((install) => pluginSettings(install, inventory)),
          ...servers.map(({ edit }): ConfigEdit => [
            edit![0],
            { ...(edit![1] as JsonObject), enabled: false },
          ]),
          ...planPolicy(config, inventory).flatMap(({ item, edit }) =>
            edit && isChosen(item) ? [edit] : [],
          ),
        ]
      })
      let ids: string[] = []
      try {
        ids = (await prepared.commit(decision, commitTask)).map(({ id }) => id)
      } finally {
        const wanted = new Set([
          ...ids,
          ...[...servers.map(({ item }) => item), ...offer.policy].map(({ id }) => id),
        ])
        const carry = (): Promise<void> =>
          carryDenials(home, inventory, rulesOn, ({ owner, id }) => wanted.has(owner) || wanted.has(id))
        await carry()
        await editConfig(home, (config) => [
          ...servers.map(({ edit }) => edit!),
          ...installs.flatMap((install): ConfigEdit[] =>
            ids.includes(install.id)
              ? pluginSwitches(home, config, install)
              : [[['plugins', 'entries', install.id, 'enabled'], undefined]],
          ),
        ])
        // Once it is on, a server can merge with an identical one and take that one's prefix.
        await carry()
      }
      const installed = await viewPlugins(home, ids)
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

type Install = NonNullable<PluginImport['install']>

/** Only options that the bundle declares as not sensitive are taken over. */
function pluginSettings(
  { id, bundle, theirs }: Install,
  { blocksServer, diagnostics }: Inventory,
): ConfigEdit[] {
  const entry = ['plugins', 'entries', id]
  const options = bundle.options.flatMap(({ key, sensitive }): ConfigEdit[] => {
    const value = own(theirs.options, key) ?? undefined
    return sensitive || value === undefined || isObject(value) ? [] : [[[...entry, 'options', key], value]]
  })
  const blocked = bundle.mcpServers.filter(
    (server) => diagnostics.length > 0 || blocksServer?.(server.name, theirs, server),
  )
  const disabled: ConfigEdit = [
    [...entry, 'disabled'],
    blocked.map(({ name }) => componentKey({ kind: 'mcp', name })).sort(),
  ]
  return [[[...entry, 'enabled'], false], ...options, ...(blocked.length > 0 ? [disabled] : [])]
}

function pluginSwitches(
  home: Home,
  config: Config,
  { id, theirs: { enabled, projects = [], exceptProjects = [] } }: Install,
): ConfigEdit[] {
  const exceptions = (enabled ? exceptProjects : projects).filter((folder) => chooseWorkspace(folder))
  return [
    [['plugins', 'entries', id, 'enabled'], enabled],
    ...exceptions.flatMap((folder) => projectEdits(config, findProject(home, folder), [id], !enabled)),
  ]
}
