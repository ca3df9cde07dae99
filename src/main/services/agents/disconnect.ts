import {
  SKILL_FOLDER_IDS,
  type DisconnectAllResult,
  type DisconnectResult,
} from '../../../shared/views/agents'
import { findAgent, knownAgents, thisMachine, type Agent } from '../../agents'
import { localPath, PlugboardError, portablePath } from '../../base'
import {
  adoptEntry,
  agentOf,
  chooseSkillFolder,
  connectionOf,
  registrationOf,
  removeConnections,
  type Ledger,
  type Reconciled,
} from '../../delivery'
import type { Home } from '../../store'
import { reconcileAgents, viewSetAside } from './refresh'

/** The agent's settings in Plugboard stay, so that its deny list holds when it is connected again. */
export async function disconnectAgent(home: Home, id: string): Promise<DisconnectResult> {
  let agent = findAgent(thisMachine(), id)
  let recipient = agent.id
  let folders: string[] = []
  let wasConnected = false
  const reconciled = await reconcileAgents(home, {
    change(ledger) {
      const isPasted =
        holdsEntry(home, ledger, agent) &&
        !ledger.connections.some(({ configFile }) => configFile === portablePath(agent.configFile))
      const connection = isPasted ? undefined : connectionOf(ledger, agent)
      if (isPasted) adoptEntry(home, ledger, agent)
      if (connection) [agent, recipient] = [agentOf(connection)!, connection.id]
      wasConnected = isPasted || !!connection
      folders = skillFolderPaths(ledger)
      removeConnections(ledger, (other) => other === connection)
    },
  })
  assertTakenBack(reconciled, (other) => other === recipient || other === `${agent.id}-pasted`)
  return {
    ...resultFor(agent, wasConnected, reconciled),
    unlinked: folders.filter((path) => !skillFolderPaths(reconciled.ledger).includes(path)),
    setAside: viewSetAside(reconciled.setAside),
  }
}

/** Takes back all that Plugboard wrote outside its state folder. */
export async function disconnectAll(home: Home): Promise<DisconnectAllResult> {
  let agents: Agent[] = []
  let unlinked: string[] = []
  const reconciled = await reconcileAgents(home, {
    change(ledger) {
      const connected = ledger.connections.flatMap((connection) => agentOf(connection) ?? [])
      const pasted = knownAgents(thisMachine()).filter(
        (agent) =>
          !connected.some(({ configFile }) => configFile === agent.configFile) &&
          holdsEntry(home, ledger, agent),
      )
      for (const agent of pasted) adoptEntry(home, ledger, agent)
      agents = [...connected, ...pasted]
      unlinked = skillFolderPaths(ledger)
      removeConnections(ledger, () => true)
      for (const id of SKILL_FOLDER_IDS) chooseSkillFolder(ledger, id, false)
    },
  })
  assertTakenBack(reconciled, () => true)
  return {
    agents: agents.map((agent) => resultFor(agent, true, reconciled)),
    unlinked,
    setAside: viewSetAside(reconciled.setAside),
  }
}

function resultFor(
  { id, name, configFile }: Agent,
  wasConnected: boolean,
  { files }: Reconciled,
): DisconnectAllResult['agents'][number] {
  const { isChanged, isRestored, backup } = files.get(configFile) ?? {}
  const outcome = isRestored ? 'restored' : wasConnected || isChanged ? 'removed' : 'not-connected'
  return { agent: id, name, file: configFile, outcome, backup }
}

/** What is left stays in the ledger, so the same command finishes the job later. */
function assertTakenBack({ ledger }: Reconciled, isLeaving: (recipient: string) => boolean): void {
  const fault = ledger.faults.find(({ recipient }) => isLeaving(recipient))
  if (!fault) return
  const { code, hint = 'Mend that, then disconnect again.' } = fault
  throw new PlugboardError(code, `Not everything could be taken back. ${fault.message}`, { hint })
}

function holdsEntry(home: Home, ledger: Ledger, agent: Agent): boolean {
  try {
    return registrationOf(home, ledger, agent).holder === 'us'
  } catch {
    // If the ledger has keys in a file that cannot be read, taking them back says so.
    return false
  }
}

const skillFolderPaths = ({ skillFolders }: Ledger): string[] =>
  Object.values(skillFolders).map(({ path }) => localPath(path))
