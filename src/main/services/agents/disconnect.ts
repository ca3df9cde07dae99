import { SKILL_FOLDER_IDS, type DisconnectResult, type SkillFolderId } from '../../../shared/views/agents'
import { removeEntry } from '../../agents/connection'
import { findAgent, knownAgents } from '../../agents/registry'
import { thisMachine } from '../../agents/machine'
import { readRegistration } from '../../agents/registration'
import { readLinkedFolders } from '../../agents/skill-folders'
import { relink } from '../../agents/skills/relink'
import type { Home } from '../../store/home'

/** The agent's settings in Plugboard stay, so that its deny list holds when it is connected again. */
export async function disconnectAgent(home: Home, id: string): Promise<DisconnectResult> {
  const agent = findAgent(thisMachine(), id)
  const removal = await removeEntry(home, agent)
  const unlinked: string[] = []
  for (const folderId of SKILL_FOLDER_IDS.filter((each) => agent.skillFolders.includes(each))) {
    const folder = readLinkedFolders(home)[folderId]
    if (!folder?.automatic || (await isNeeded(home, folderId))) continue
    await relink(home, { [folderId]: 'off' })
    unlinked.push(folder.path)
  }
  return { agent: agent.id, name: agent.name, file: agent.configFile, ...removal, unlinked }
}

async function isNeeded(home: Home, folderId: SkillFolderId): Promise<boolean> {
  const agents = knownAgents(thisMachine()).filter(({ skillFolders }) => skillFolders[0] === folderId)
  const registrations = await Promise.allSettled(agents.map((agent) => readRegistration(home, agent)))
  return registrations.some((read) => read.status === 'fulfilled' && read.value.holder === 'us')
}
