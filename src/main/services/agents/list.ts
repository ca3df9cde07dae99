import { existsSync } from 'node:fs'
import type { Diagnostic } from '../../../shared/components'
import { SKILL_FOLDER_IDS, type AgentsView, type AgentView } from '../../../shared/views/agents'
import { isFound, knownAgents, nameTaken, quirksOf, settingsOf, thisMachine, type Agent } from '../../agents'
import { describeError, localPath } from '../../base'
import { someOf } from '../../bundles'
import {
  agentOf,
  changedKeys,
  circumstancesOf,
  connectionOf,
  readLedger,
  registrationOf,
  type Connection,
  type Ledger,
} from '../../delivery'
import { readLastCalls } from '../../gateway'
import { readSetup, type Setup } from '../../settings'
import type { Home } from '../../store'
import { gatewayBlocked, viewFault } from './faults'
import { viewOwnCopies } from './own-copies'
import { viewSkillFolder } from './skill-folders'

export function listAgents(home: Home): AgentsView {
  const [setup, ledger] = [readSetup(home), readLedger(home)]
  const lastCalls = new Map(readLastCalls(home).map(({ agent, at }) => [agent, at]))
  return {
    agents: knownAgents(thisMachine()).map((agent) => ({
      ...viewAgent(setup, ledger, agent),
      lastCallAt: lastCalls.get(agent.id),
    })),
    skillFolders: SKILL_FOLDER_IDS.map((id) => viewSkillFolder(ledger, id)),
    setAside: ledger.setAside
      .map(({ from, to }) => ({ from: localPath(from), to: localPath(to) }))
      .filter(({ to }) => existsSync(to)),
  }
}

function viewAgent(setup: Setup, ledger: Ledger, known: Agent): AgentView {
  const connection = connectionOf(ledger, known)
  const agent = (connection && agentOf(connection)) ?? known
  const { id, name, configFile, skillFolders, fromDocs = false } = agent
  const settings = settingsOf(setup.config, id)
  const nothing = { plugins: [], servers: [] }
  const view: AgentView = {
    id,
    name,
    fromDocs,
    found: isFound(agent),
    connected: false,
    takesPlugins: !!agent.plugins,
    route: connection?.route,
    configFile,
    skillFolders,
    settings,
    quirks: quirksOf(agent),
    ownCopies: nothing,
    twice: nothing,
    diagnostics: ledger.faults
      .filter(({ recipient }) => recipient === connection?.id)
      .map((fault) => viewFault(ledger, fault)),
  }
  if (!view.found) return view
  try {
    const { holder } = registrationOf(setup.home, ledger, agent)
    if (holder === 'other') return { ...view, problem: describeError(nameTaken(agent)) }
    view.diagnostics.push(...advice(ledger, agent, connection, holder === 'us'))
    if (holder === 'nobody') return view
    view.diagnostics.push(...gatewayBlocked(agent))
    const { plugins, servers } = viewOwnCopies(circumstancesOf(setup, ledger, connection ?? id).ownCopies)
    const [allPlugins, allServers] = [
      settings.withoutPlugins?.length === 0,
      settings.withoutServers?.length === 0,
    ]
    return {
      ...view,
      connected: true,
      ownCopies: { plugins: allPlugins ? [] : plugins, servers: allServers ? [] : servers },
      twice: { plugins: allPlugins ? plugins : [], servers: allServers ? servers : [] },
    }
  } catch (error) {
    return { ...view, problem: describeError(error) }
  }
}

/** What connecting again would mend. */
function advice(
  ledger: Ledger,
  { id, name, plugins }: Agent,
  connection: Connection | undefined,
  hasEntry: boolean,
): Diagnostic[] {
  const hint = `Run \`plugboard agents connect ${id}\`, which first shows what it writes.`
  if (hasEntry && !connection) {
    const message = `${name} has Plugboard's entry, but Plugboard has no record of connecting it.`
    return [{ severity: 'warning', code: 'connect-again', message, hint }]
  }
  if (hasEntry && plugins && connection?.route === 'skills-folder') {
    const message = `${name} gets skills and servers, but no subagents, rules or hooks until it is connected again.`
    return [{ severity: 'warning', code: 'connect-again', message, hint }]
  }
  return (connection ? changedKeys(ledger, connection.id) : []).map(({ file, keys }) => ({
    severity: 'warning',
    code: 'changed-in-agent',
    message: `${name} may lack something, since this was changed in ${file}: ${someOf(keys)}.`,
    path: file,
    hint,
  }))
}
