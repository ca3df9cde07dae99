// Folders of plain skills, which several agents may read.
import { SKILL_FOLDER_IDS, type SkillFolderId } from '../../shared/views/agents'
import { realPathOf } from '../base'
import type { Agent } from './adapter'
import { dotFolder, pathOn, type Machine } from './machine'
import { knownAgents } from './registry'

const PARENTS: Record<SkillFolderId, [name: string, variable?: string]> = {
  claude: ['.claude', 'CLAUDE_CONFIG_DIR'],
  agents: ['.agents'],
  openclaw: ['.openclaw', 'OPENCLAW_STATE_DIR'],
}

export function skillFolderPath(machine: Machine, id: SkillFolderId): string {
  return pathOn(machine, dotFolder(machine, ...PARENTS[id]), 'skills')
}

/** People often link one folder to another, and then each has the readers of both. */
export function readersOf(machine: Machine, id: SkillFolderId, path: string): Agent[] {
  const ids = SKILL_FOLDER_IDS.filter(
    (other) => other === id || realPathOf(skillFolderPath(machine, other)) === realPathOf(path),
  )
  return knownAgents(machine).filter(({ skillFolders }) => skillFolders.some((read) => ids.includes(read)))
}
