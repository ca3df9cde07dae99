import { realpathSync } from 'node:fs'
import { SKILL_FOLDER_IDS, type SkillFolderId } from '../../../shared/views/agents'
import { knownAgents, type Agent } from '../registry'
import { dotFolder, pathOn, type Machine } from '../machine'

export function skillFolderPath(machine: Machine, id: SkillFolderId): string {
  const parent =
    id === 'claude' ? dotFolder(machine, '.claude', 'CLAUDE_CONFIG_DIR') : dotFolder(machine, '.agents')
  return pathOn(machine, parent, 'skills')
}

/** People often link one folder to the other, and then each has the readers of both. */
export function readersOf(machine: Machine, id: SkillFolderId, path: string): Agent[] {
  const ids = SKILL_FOLDER_IDS.filter(
    (other) => other === id || isSame(skillFolderPath(machine, other), path),
  )
  return knownAgents(machine).filter(({ skillFolders }) => skillFolders.some((read) => ids.includes(read)))
}

function isSame(folder: string, other: string): boolean {
  try {
    return realpathSync(folder) === realpathSync(other)
  } catch {
    return false
  }
}
