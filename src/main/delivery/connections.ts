import { join } from 'node:path'
import type { SkillFolderId } from '../../shared/views/agents'
import { knownAgents, readersOf, thisMachine, type Agent, type Place } from '../agents'
import { localPath, portablePath, realPathOf, sha256 } from '../base'
import type { Home } from '../store'
import type { Connection, Ledger } from './ledger'

/**
 * The agent's connection for the settings file that this process sees. Failing that, any of its connections:
 * an agent may start the gateway without the variable, such as CODEX_HOME, that moved the file.
 */
export function connectionOf({ connections }: Ledger, { id, configFile }: Agent): Connection | undefined {
  const ofAgent = connections.filter(({ agent }) => agent === id)
  return ofAgent.find((connection) => connection.configFile === portablePath(configFile)) ?? ofAgent[0]
}

/** Its id is the agent's. A second connection of the same agent adds a hash of its settings file. */
export function newConnection({ connections }: Ledger, agent: Agent, route: Connection['route']): Connection {
  const configFile = portablePath(agent.configFile)
  const id = connections.some((other) => other.id === agent.id)
    ? `${agent.id}-${sha256(configFile).slice(0, 6)}`
    : agent.id
  return { id, agent: agent.id, folder: portablePath(agent.folder), configFile, route }
}

/** The agent, with its files where they were when it was connected. */
export function agentOf({ agent, folder, configFile }: Connection): Agent | undefined {
  const known = knownAgents(thisMachine()).find(({ id }) => id === agent)
  return known && { ...known, folder: localPath(folder), configFile: localPath(configFile) }
}

export function placeOf(home: Home, { id, folder, configFile }: Connection): Place {
  const room = join(realPathOf(home.dir), 'agents', id)
  return { folder: localPath(folder), configFile: localPath(configFile), room }
}

/** The skills folders that are switched on. */
export function skillFoldersOn(
  ledger: Ledger,
): { id: SkillFolderId; path: string; automatic: boolean; readers: Agent[] }[] {
  return Object.entries(ledger.skillFolders).map(([key, folder]) => {
    const [id, path] = [key as SkillFolderId, localPath(folder.path)]
    return { id, path, automatic: folder.automatic, readers: readersOf(thisMachine(), id, path) }
  })
}
