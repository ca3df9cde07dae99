import { join } from 'node:path'
import * as z from 'zod/mini'
import { componentKey, type Diagnostic } from '../../shared/components'
import type { SkillFolderId } from '../../shared/views/agents'
import type { Skill } from '../bundles/model'
import type { Home } from '../store/home'
import { anyObject, storedFile } from '../store/stored-file'

export interface LinkedFolder {
  /** Remembered, since the variable that moved the folder may be unset in the next process. */
  path: string
  /** Switched on by connecting an agent, so disconnecting may switch it off. */
  automatic: boolean
  madeFolders: string[]
  /** Ids of the agents that read it. */
  readers: string[]
  /** The name of each link, by `linkedSkillId`. */
  links: Record<string, string>
  diagnostics: Diagnostic[]
}

/** The folders whose switch is on. */
export type LinkedFolders = Partial<Record<SkillFolderId, LinkedFolder>>

const stateFile = storedFile<[Home], LinkedFolders>({
  path: (home) => join(home.dir, 'skill-links.json'),
  version: 1,
  schema: z.record(
    z.string(),
    z.object({
      path: z.string(),
      automatic: z.boolean(),
      madeFolders: z.array(z.string()),
      readers: z.array(z.string()),
      links: z.record(z.string(), z.string()),
      diagnostics: z.array(anyObject<Diagnostic>()),
    }),
  ),
})

export function readLinkedFolders(home: Home): LinkedFolders {
  return stateFile(home).readIfWhole() ?? {}
}

export function writeLinkedFolders(home: Home, folders: LinkedFolders): void {
  stateFile(home).write(folders)
}

export function linkedSkillId(pluginId: string, skill: Skill): string {
  return `${pluginId}/${componentKey(skill)}`
}

export function readsLinkedSkills(home: Home, agentId: string | undefined): boolean {
  return foldersReadBy(home, agentId).length > 0
}

/** The skills that the agent finds in its own folders. The gateway serves it the others. */
export function skillsLinkedFor(home: Home, agentId: string | undefined): Set<string> {
  return new Set(foldersReadBy(home, agentId).flatMap(({ links }) => Object.keys(links)))
}

function foldersReadBy(home: Home, agentId = ''): LinkedFolder[] {
  return Object.values(readLinkedFolders(home)).filter(({ readers }) => readers.includes(agentId))
}
