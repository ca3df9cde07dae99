import { existsSync } from 'node:fs'
import type { Refreshed } from '../../../shared/views/agents'
import { attempt, localPath, toDiagnostic } from '../../base'
import { reconcile, spelt, type Inputs, type Ledger, type Reconciled, type Wishes } from '../../delivery'
import { chooseWorkspace, nameServers, previewNames, type NamedServer } from '../../gateway'
import { noteProject, projectRootOf, readSetup, workspaceSettingsFile } from '../../settings'
import { renewStore, withRealPaths, type Config, type Home } from '../../store'
import { aliasOf, SEPARATOR, spellName } from '../../tool-names'
import { viewFault } from './faults'

/** Hands every connected agent what the plan says, and takes back the rest. */
export async function refreshAgents(home: Home, { checksFiles = true } = {}): Promise<Refreshed> {
  const { setAside, ledger } = await reconcileAgents(home, { checksFiles })
  return {
    setAside: viewSetAside(setAside),
    diagnostics: ledger.faults.map((fault) => viewFault(ledger, fault)),
  }
}

/** Like `refreshAgents`, but it reports only the faults that are new, and never rejects. */
export async function newsOfRefresh(home: Home): Promise<Refreshed> {
  try {
    const { setAside, ledger, newFaults } = await reconcileAgents(home)
    return {
      setAside: viewSetAside(setAside),
      diagnostics: newFaults.map((fault) => viewFault(ledger, fault)),
    }
  } catch (error) {
    const { message, ...fault } = toDiagnostic(error)
    return {
      setAside: [],
      diagnostics: [{ ...fault, message: `The agents could not be brought up to date. ${message}` }],
    }
  }
}

export function reconcileAgents(home: Home, wishes?: Wishes): Promise<Reconciled> {
  const readInputs = async (): Promise<Inputs> => {
    await renewStore(home)
    const setup = readSetup(withRealPaths(home))
    // A repository's switches reach the agents before the first of them starts there.
    const here = chooseWorkspace('.')
    if (here && existsSync(workspaceSettingsFile(here))) noteProject(home, projectRootOf(setup.config, here))
    const named = await attempt(() => nameServers(setup))
    return { setup, ...namesOf('value' in named ? named.value : []) }
  }
  return reconcile(home, readInputs, wishes)
}

export function previewInputs(home: Home, config?: Config): Inputs {
  const current = readSetup(withRealPaths(home))
  const setup = { ...current, config: config ?? current.config }
  return { setup, ...namesOf(previewNames(setup)) }
}

export function viewSetAside(entries: Ledger['setAside']): Refreshed['setAside'] {
  return entries.map(({ from, to }) => ({ from: localPath(from), to: localPath(to) }))
}

/** The table of names outlasts a listing, which each update of a plugin discards. */
function namesOf(servers: NamedServer[]): Omit<Inputs, 'setup'> {
  const byId = new Map(
    servers.flatMap((named) =>
      [named.server.id, ...named.server.standsFor].map((id) => [id, named] as const),
    ),
  )
  return {
    knownTools: (serverId) => [...(byId.get(serverId)?.names.keys() ?? [])],
    toolNamer(serverId, tool, longest = Infinity) {
      const named = byId.get(serverId)
      if (!named || !tool) return named && named.prefix + SEPARATOR
      const name = named.names.get(tool) ?? [...named.names].find(([known]) => spelt(known) === tool)?.[1]
      return aliasOf(name ?? spellName(named.prefix, tool), longest)
    },
  }
}
