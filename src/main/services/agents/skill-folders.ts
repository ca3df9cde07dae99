import type { Diagnostic } from '../../../shared/components'
import { SKILL_FOLDER_IDS, type SkillFolderId, type SkillFolderView } from '../../../shared/views/agents'
import { isFound, knownAgents } from '../../agents/registry'
import { thisMachine } from '../../agents/machine'
import { readLinkedFolders, type LinkedFolders } from '../../agents/skill-folders'
import { readersOf, skillFolderPath } from '../../agents/skills/places'
import type { Home } from '../../store/home'

export function viewSkillFolder(home: Home, id: SkillFolderId): SkillFolderView {
  const folders = readLinkedFolders(home)
  const { path = skillFolderPath(thisMachine(), id), links = {}, diagnostics = [] } = folders[id] ?? {}
  return {
    id,
    path,
    linked: id in folders,
    readers: readersOf(thisMachine(), id, path).map(({ name }) => name),
    count: Object.keys(links).length,
    diagnostics: id === SKILL_FOLDER_IDS.at(-1) ? [...diagnostics, ...readTwice(folders)] : diagnostics,
  }
}

export async function setSkillFolderLinked(
  home: Home,
  id: SkillFolderId,
  linked: boolean,
): Promise<SkillFolderView> {
  const { relink } = await import('../../agents/skills/relink')
  await relink(home, { [id]: linked ? 'on' : 'off' })
  return viewSkillFolder(home, id)
}

function readTwice(folders: LinkedFolders): Diagnostic[] {
  const readers = knownAgents(thisMachine()).filter(
    (agent) => isFound(agent) && agent.skillFolders.filter((id) => id in folders).length > 1,
  )
  return readers.map(({ name }) => ({
    severity: 'info',
    code: 'read-twice',
    message: `${name} reads both linked folders, so it may list a skill twice.`,
    hint: 'Switch one folder off; its readers then get skills through the gateway.',
  }))
}
