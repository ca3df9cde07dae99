// Who is connected, and by which route. These change the ledger in memory; the reconciler does the rest.
import type { SkillFolderId } from '../../shared/views/agents'
import {
  gatewaySetting,
  OUR_NAME,
  readRegistration,
  skillFolderPath,
  thisMachine,
  type Agent,
  type Registration,
} from '../agents'
import { portablePath } from '../base'
import type { Home } from '../store'
import { agentOf, newConnection, skillFoldersOn } from './connections'
import type { Connection, Ledger } from './ledger'

export function registrationOf(home: Home, { files }: Ledger, agent: Agent): Registration {
  const written = files[portablePath(agent.configFile)]?.settings.find(
    ({ path, starts }) => starts && path.at(-1) === OUR_NAME,
  )
  return readRegistration(home, agent, written?.starts)
}

/**
 * An agent that takes plugins leaves the skills folders that connecting once switched on, or it would
 * get every skill twice. Their other readers move with it, so that they lose nothing.
 */
export function addConnection(
  ledger: Ledger,
  agent: Agent,
  handsOver: boolean,
): { alsoMoved: Agent[]; skillFolder?: SkillFolderId } {
  const known = ledger.connections.find(({ configFile }) => configFile === portablePath(agent.configFile))
  const connection = known ?? newConnection(ledger, agent, 'gateway')
  if (!known) ledger.connections.push(connection)
  connection.route = handsOver ? 'plugins' : 'gateway'

  const moved = new Set(handsOver ? [connection] : [])
  for (const mover of moved) {
    for (const { automatic, readers } of skillFoldersOn(ledger)) {
      const reads = ({ agent: id }: Connection): boolean => readers.some((reader) => reader.id === id)
      if (!automatic || !reads(mover)) continue
      for (const other of ledger.connections.filter(
        (each) => each.route === 'skills-folder' && reads(each),
      )) {
        other.route = 'plugins'
        moved.add(other)
      }
    }
  }
  settleSkillFolders(ledger)
  moved.delete(connection)
  return {
    alsoMoved: [...moved].flatMap((other) => agentOf(other) ?? []),
    skillFolder: ownFolderOf(connection),
  }
}

export function removeConnections(ledger: Ledger, isLeaving: (connection: Connection) => boolean): void {
  ledger.connections = ledger.connections.filter((connection) => !isLeaving(connection))
  settleSkillFolders(ledger)
}

/**
 * Enters the agent's gateway entry in the ledger, so that the reconciler removes it. This is for an entry
 * that starts our launcher but is not on record, because the user pasted it or the ledger was lost.
 */
export function adoptEntry(home: Home, ledger: Ledger, agent: Agent): void {
  const { file, syntax, ...setting } = gatewaySetting(home, agent)
  const record = (ledger.files[portablePath(file)] ??= { syntax, settings: [], madeTables: [] })
  if (!record.settings.some(({ starts }) => starts))
    record.settings.push({ ...setting, recipient: `${agent.id}-pasted` })
}

/** The user's own switch. An agent that reads this folder too leaves its automatic one, or gets that back. */
export function chooseSkillFolder(ledger: Ledger, id: SkillFolderId, isOn: boolean): void {
  switchSkillFolder(ledger, id, isOn ? 'on' : 'off')
  settleSkillFolders(ledger, id)
}

function switchSkillFolder(ledger: Ledger, id: SkillFolderId, state: 'on' | 'automatic' | 'off'): void {
  const path = ledger.skillFolders[id]?.path ?? portablePath(skillFolderPath(thisMachine(), id))
  if (state === 'off') delete ledger.skillFolders[id]
  else ledger.skillFolders[id] = { path, automatic: state === 'automatic' }
}

/** The skills folder that a connection needs, if its agent takes plain skills but no plugins. */
function ownFolderOf(connection: Connection): SkillFolderId | undefined {
  const agent = agentOf(connection)
  return connection.route === 'plugins' && !agent?.plugins ? agent?.skillFolders[0] : undefined
}

/**
 * Switches on the skills folders that connections need, and off the automatic ones that none needs any more.
 */
function settleSkillFolders(ledger: Ledger, justChosen?: SkillFolderId): void {
  const folders = skillFoldersOn(ledger)
  const readsOnUsersWish = ({ agent }: Connection): boolean =>
    folders.some(({ automatic, readers }) => !automatic && readers.some(({ id }) => id === agent))
  const needed = new Set(
    ledger.connections.flatMap((connection) =>
      readsOnUsersWish(connection) ? [] : (ownFolderOf(connection) ?? []),
    ),
  )
  for (const { id, automatic, readers } of folders) {
    const hasOldReader = ledger.connections.some(
      ({ agent, route }) => route === 'skills-folder' && readers.some((reader) => reader.id === agent),
    )
    if (automatic && !hasOldReader && !needed.has(id)) switchSkillFolder(ledger, id, 'off')
  }
  for (const id of needed)
    if (id !== justChosen && !ledger.skillFolders[id]) switchSkillFolder(ledger, id, 'automatic')
}
