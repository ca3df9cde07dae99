import { join } from 'node:path'
import { SKILL_FOLDER_IDS, type SkillFolderId } from '../../../shared/views/agents'
import { toDiagnostic } from '../../base/errors'
import { own } from '../../base/json'
import { enabledSkills } from '../../skills/library'
import { readSetup } from '../../settings/read-setup'
import type { Home } from '../../store/home'
import { withFileLock } from '../../store/lock'
import { thisMachine } from '../machine'
import { missingFolders, removeEmptyFolders } from '../folders'
import { readLinkedFolders, writeLinkedFolders, type LinkedFolders } from '../skill-folders'
import { removeCopiesExcept } from './copies'
import { linkSkills, ourLinks, unlinkSkills } from './links'
import { readersOf, skillFolderPath } from './places'

/** `automatic` is on, for as long as a connected agent needs it. */
export type FolderSwitches = Partial<Record<SkillFolderId, 'on' | 'automatic' | 'off'>>

/** Throws the given switches, then brings every linked folder into step with what is enabled. */
export function relink(home: Home, switches: FolderSwitches = {}): Promise<void> {
  return withFileLock(join(home.dir, 'skill-links.lock'), () => {
    const folders = readLinkedFolders(home)
    const before = JSON.stringify(folders)
    for (const id of SKILL_FOLDER_IDS) {
      const path = folders[id]?.path ?? skillFolderPath(thisMachine(), id)
      if (switches[id] === 'off') {
        unlinkSkills(home, path)
        removeEmptyFolders(folders[id]?.madeFolders ?? [])
        delete folders[id]
      } else if (switches[id]) {
        const blank = { path, madeFolders: missingFolders(path), readers: [], links: {}, diagnostics: [] }
        folders[id] = { ...(folders[id] ?? blank), automatic: switches[id] === 'automatic' }
      }
    }
    const inUse = Object.keys(folders).length > 0 ? fill(home, folders) : []
    // Every gateway and the window reload when this file is written.
    if (JSON.stringify(folders) !== before) writeLinkedFolders(home, folders)
    removeCopiesExcept(home, inUse)
  })
}

/** Returns the copies that are linked to. */
function fill(home: Home, folders: LinkedFolders): string[] {
  const setup = readSetup(home)
  const skills = enabledSkills(setup)
  return SKILL_FOLDER_IDS.flatMap((id) => {
    const folder = folders[id]
    if (!folder) return []
    try {
      folder.readers = readersOf(thisMachine(), id, folder.path).map((agent) => agent.id)
      // What one reader must not get stays out; the gateway serves it to the others.
      const withheld = new Set(
        folder.readers
          .flatMap((agent) => own(setup.config.agents?.entries, agent)?.withoutPlugins ?? [])
          .map((id) => id.toLowerCase()),
      )
      const wanted = skills.filter(({ plugin }) => !withheld.has(plugin.id))
      Object.assign(folder, linkSkills(home, folder, wanted))
      return [...ourLinks(home, folder.path).values()]
    } catch (error) {
      Object.assign(folder, { links: {}, diagnostics: [toDiagnostic(error, folder.path)] })
      return []
    }
  })
}
