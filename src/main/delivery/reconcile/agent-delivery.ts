// What a connected agent should have: the gateway's entry, and each plugin in its own format.
import {
  gatewaySetting,
  type Agent,
  type Files,
  type OutsideFolder,
  type Place,
  type RegisteredPlugin,
} from '../../agents'
import { localPath, own } from '../../base'
import { nonEmpty } from '../../bundles'
import { skillLoader } from '../../skills'
import { ownerOf } from '../../store'
import { sourceStampOf } from '../generate/bundle-files'
import {
  generatePlugin,
  namedPlugins,
  pluginsServers,
  speltOutSets,
  usersServers,
  type Generation,
} from '../generate/generate'
import type { Connection, Ledger } from '../ledger'
import { namesLine } from '../plan/budget'
import type { Plan, PluginPlan } from '../plan/model'
import { aboutPlugin, keyOf, type Delivery, type Inputs, type WantedParcel } from './delivery'
import { assertInProject, exclusionsFor } from './project-files'

export function agentDelivery(
  { setup, toolNamer, knownTools }: Inputs,
  ledger: Ledger,
  plan: Plan,
): Delivery {
  const { agent, connection, place } = plan.circumstances as {
    agent: Agent
    connection: Connection
    place?: Place
  }
  const longest = own(setup.config.agents?.entries, agent.id)?.maxToolNameLength
  const generation: Generation = {
    setup,
    plan,
    agent,
    loadSkills: skillLoader(setup),
    toolName: (server, tool) => toolNamer(server, tool, longest),
    knownTools,
  }
  const handed = [...plan.plugins.values()].filter(({ handover }) => handover)
  connection.takenOver &&= connection.takenOver.filter(({ by: { kind, id } }) =>
    kind === 'plugin' ? plan.plugins.has(id) : own(setup.config.mcp?.servers, id),
  )
  const keyOfParcel = parcelKeys(generation, longest)
  const serversKey = keyOf(withPrefixes(generation, usersServers(generation)))
  const takenOver = (connection.takenOver ?? []).map(({ by, ...setting }) => ({
    ...setting,
    file: localPath(setting.file),
    borrowed: true,
  }))
  return {
    recipient: connection.id,
    parcels: new Map(
      handed.map((planned) => [
        planned.plugin.id,
        pluginParcel(generation, planned, keyOfParcel(planned), serversKey),
      ]),
    ),
    register(isWritten) {
      const written = handed.filter(({ plugin }) => isWritten(plugin.id))
      const plugins: RegisteredPlugin[] = written.map(({ handover }) => handover!)
      const always = [gatewaySetting(setup.home, agent), ...takenOver]
      if (!place || plugins.length === 0) return { settings: always }
      const settings = agent.plugins!.settings(place, plugins)
      const inProjects = written.filter(({ handover }) => handover!.exceptions.length > 0)
      const folders = inProjects.flatMap((planned) => subagentFolders(generation, planned))
      const onDemand = written.flatMap(({ handover }) => (handover!.onDemand ? handover!.namespace : []))
      const line = onDemand.length > 0 ? namesLine(onDemand, plan.budget) : undefined
      const catalogue = agent.plugins!.catalogue?.(place, plugins, line)
      return {
        settings: [...always, ...settings, ...exclusionsFor(ledger, settings, folders)],
        catalogue: catalogue && {
          key: keyOf(catalogue),
          pack: () => ({ folders: new Map([[catalogue.folder, () => catalogue.files]]) }),
        },
      }
    },
  }
}

const withPrefixes = ({ toolName }: Generation, servers: [atHome: string, id: string][]): unknown[] =>
  servers.map(([name, id]) => [name, toolName(id, '')])

/** Gives the key of each plugin's parcel. What they all have in common is hashed once. */
function parcelKeys(generation: Generation, longestToolName?: number): (planned: PluginPlan) => string {
  const { setup, plan } = generation
  const common = keyOf(setup.home.dir, plan.circumstances.place, longestToolName)
  return (planned) => {
    const { plugin } = planned
    const named = namedPlugins(plan, planned)
    return keyOf(
      common,
      sourceStampOf(plugin),
      ownerOf(plugin.record),
      plugin.automation,
      plugin.entry.options,
      subagentFolders(generation, planned).map(({ path }) => path),
      named.map(({ plugin: { id, record, entry }, handover }) => [
        `${handover!.name} ${handover!.namespace} ${handover!.onDemand} ${record.current.key}`,
        entry.disabled,
        own(plan.circumstances.inSkillFolders, id)?.parts,
      ]),
      withPrefixes(generation, pluginsServers(named)),
      speltOutSets(generation, planned),
    )
  }
}

function pluginParcel(
  generation: Generation,
  planned: PluginPlan,
  key: string,
  serversKey: string,
): WantedParcel {
  return {
    key,
    serversKey,
    pack() {
      const { agent } = generation
      const { plugin } = planned
      const { name, root, onDemand } = planned.handover!
      const outside = subagentFolders(generation, planned)
      let generated: ReturnType<typeof generatePlugin> | undefined
      const generate = (): NonNullable<typeof generated> =>
        (generated ??= generatePlugin(generation, planned))
      for (const { path, project } of outside) if (project) assertInProject(project, path)
      const subagents = (): Files => agent.plugins!.subagents!.files(generate().prepared)
      const folders = new Map([
        [root, () => generate().files],
        ...outside.map(({ path }) => [path, subagents] as const),
      ])
      const speltOut = nonEmpty(Object.keys(speltOutSets(generation, planned)))
      return {
        ...aboutPlugin(plugin, sourceStampOf(plugin)),
        name,
        onDemand: onDemand || undefined,
        speltOut,
        folders,
        namesServers: () => generate().namesServers,
      }
    },
  }
}

function subagentFolders({ agent, plan }: Generation, { plugin, handover }: PluginPlan): OutsideFolder[] {
  const { subagents } = agent.plugins!
  if (!subagents || handover!.onDemand || plan.circumstances.listingOf(plugin).subagents.count === 0)
    return []
  return subagents.folders(plan.circumstances.place!, handover!)
}
