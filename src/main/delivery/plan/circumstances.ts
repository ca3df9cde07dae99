// Reads what the planner must know besides the set-up.
import { existsSync } from 'node:fs'
import {
  knownAgents,
  readInventory,
  samePluginAs,
  serverIdentity,
  thisMachine,
  type Agent,
  type Place,
} from '../../agents'
import { own } from '../../base'
import { listingSizeOf, type ListingSize } from '../../bundles'
import {
  bundleOf,
  isSwitchedOn,
  projectRootOf,
  readProjectSwitches,
  type InstalledPlugin,
  type ProjectSwitches,
  type Setup,
} from '../../settings'
import { agentOf, connectionOf, placeOf, skillFoldersOn } from '../connections'
import { folderRecipient, type Connection, type Fault, type Ledger, type Parcel } from '../ledger'

/** `true` stands for everywhere, and a list for the roots of some projects. */
export type Whereabouts = true | string[]

/** What an agent has of its own that Plugboard has too. */
export interface OwnCopies {
  plugins: Map<string, Whereabouts>
  servers: Map<string, Whereabouts>
  /** For each of those servers, the agent's name for it. */
  twins: Record<string, string>
  /** The names of the agent's other plugins, which a generated one must not take. */
  takenNames: Set<string>
  /** False where one of the agent's files could not be read. */
  isWhole: boolean
}

export interface Circumstances {
  /** Also set for a client that has no adapter, and so no `agent`. */
  agentId?: string
  agent?: Agent
  connection?: Connection
  /** Set where the agent takes plugins in its own format. */
  place?: Place
  ownCopies: OwnCopies
  projects: ProjectSwitches[]
  /** What it finds in the skills folders that it reads, by plugin. Undefined where none is switched on. */
  inSkillFolders?: Record<string, Parcel>
  /** What it was given before, by plugin. */
  parcels?: Record<string, Parcel>
  faults: Fault[]
  listingOf: (plugin: InstalledPlugin) => ListingSize
}

export function circumstancesOf(setup: Setup, ledger: Ledger, who?: string | Connection): Circumstances {
  // An id typed in another case must not escape its agent's rules.
  const agentId = typeof who === 'object' ? who.agent : who?.toLowerCase()
  const known = knownAgents(thisMachine()).find(({ id }) => id === agentId)
  const connection = typeof who === 'object' ? who : known && connectionOf(ledger, known)
  const agent = connection ? agentOf(connection) : known
  const place =
    agent?.plugins && connection?.route === 'plugins' ? placeOf(setup.home, connection) : undefined
  const folders = skillFoldersOn(ledger).filter(({ readers }) => readers.some(({ id }) => id === agentId))
  const parcels = folders.map(({ id }) => ledger.parcels[folderRecipient(id)])
  return {
    agentId,
    agent,
    connection,
    place,
    ownCopies: ownCopiesOf(setup, agent, own(ledger.twins, agentId ?? '')),
    projects: place ? readProjectSwitches(setup) : [],
    inSkillFolders:
      folders.length > 0 ? (Object.assign({}, ...parcels) as Record<string, Parcel>) : undefined,
    parcels: connection && ledger.parcels[connection.id],
    faults: ledger.faults.filter(({ recipient, isStale }) => recipient === connection?.id && !isStale),
    listingOf: (plugin) => listingOf(setup, plugin),
  }
}

export function ownCopiesOf(
  { config, plugins }: Setup,
  agent?: Agent,
  twins?: Record<string, string>,
): OwnCopies {
  const copies: OwnCopies = {
    plugins: new Map(),
    servers: new Map(),
    twins: {},
    takenNames: new Set(),
    isWhole: true,
  }
  const servers = Object.entries(config.mcp?.servers ?? {})
  if (!agent || plugins.length + servers.length === 0) return copies
  const theirs = readInventory(agent)
  copies.isWhole = theirs.diagnostics.length === 0
  const roots = (folders: string[] = []): string[] =>
    folders.filter((folder) => existsSync(folder)).map((folder) => projectRootOf(config, folder))

  for (const their of theirs.plugins) {
    const isSame = samePluginAs(their)
    const same = plugins.filter(({ record }) => isSame(record))
    if (same.length === 0 && their.enabled) copies.takenNames.add(their.name.toLowerCase())
    for (const { id } of same) {
      if (copies.plugins.get(id) !== true) copies.plugins.set(id, their.enabled || roots(their.projects))
    }
  }

  const names = new Map(Object.entries(theirs.servers).map(([name, entry]) => [serverIdentity(entry), name]))
  for (const [id, entry] of servers) {
    // Two servers that were once the same stay twins, even after one of them has been edited.
    const name = names.get(serverIdentity(entry)) ?? own(twins, id)
    const twin = name === undefined ? undefined : own(theirs.servers, name)
    if (!twin) continue
    copies.twins[id] = name!
    copies.servers.set(id, twin.enabled !== false || roots(own(theirs.serverProjects, name!)))
  }
  return copies
}

/** How much the parts that are switched on add to an agent's lists. */
function listingOf({ home }: Setup, plugin: InstalledPlugin): ListingSize {
  if (!plugin.entry.disabled?.length) return plugin.summary.listing
  const { skills, rules, subagents } = bundleOf(home, plugin)
  return listingSizeOf({
    skills: skills.filter((skill) => isSwitchedOn(plugin, skill)),
    rules: rules.filter((rule) => isSwitchedOn(plugin, rule)),
    subagents: subagents.filter(({ name }) => isSwitchedOn(plugin, { kind: 'agent', name })),
  })
}
