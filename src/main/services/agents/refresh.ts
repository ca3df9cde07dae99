import type { Refreshed } from '../../../shared/views/agents'
import { toDiagnostic } from '../../base/errors'
import { localPath } from '../../base/paths'
import { attempt } from '../../base/outcome'
import type { ToolNamer } from '../../delivery/generate/references'
import type { Ledger } from '../../delivery/ledger'
import { reconcile, type Inputs, type Reconciled, type Wishes } from '../../delivery/reconcile/reconcile'
import { nameServers, previewNames, type NamedServer } from '../../gateway/exposed-tools'
import { aliasOf } from '../../gateway/names/alias'
import { SEPARATOR, spellName } from '../../gateway/names/spelling'
import type { Setup } from '../../settings/model'
import { readSetup } from '../../settings/read-setup'
import type { Home } from '../../store/home'
import { renewStore } from '../../store/records'
import { viewFault } from './faults'

/** Hands every connected agent what the plan says, and takes back the rest. */
export async function refreshAgents(home: Home, wishes?: Wishes): Promise<Refreshed> {
  const { setAside, ledger } = await reconcileAgents(home, wishes)
  return {
    setAside: viewSetAside(setAside),
    diagnostics: ledger.faults.map((fault) => viewFault(ledger, fault)),
  }
}

/** The same, but it tells only of faults that are new, and never rejects. */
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
    const setup = readSetup(home)
    const named = await attempt(() => nameServers(setup))
    return { setup, toolNamer: toolNamerOf('value' in named ? named.value : []) }
  }
  return reconcile(home, readInputs, wishes)
}

export function previewInputs(setup: Setup): Inputs {
  return { setup, toolNamer: toolNamerOf(previewNames(setup)) }
}

export function viewSetAside(entries: Ledger['setAside']): Refreshed['setAside'] {
  return entries.map(({ from, to }) => ({ from: localPath(from), to: localPath(to) }))
}

function toolNamerOf(servers: NamedServer[]): ToolNamer {
  const byId = new Map(
    servers.flatMap((named) =>
      [named.server.id, ...named.server.standsFor].map((id) => [id, named] as const),
    ),
  )
  return (serverId, tool, longest = Infinity) => {
    const named = byId.get(serverId)
    if (!named || !tool) return named && named.prefix + SEPARATOR
    return aliasOf(named.names.get(tool) ?? spellName(named.prefix, tool), longest)
  }
}
