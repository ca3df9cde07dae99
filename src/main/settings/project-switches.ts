// Which plugins are on in which project.
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import * as z from 'zod/mini'
import { localPath, own, portablePath } from '../base'
import { bareName, readTrust, storedFile, type Config, type Home, type Settings } from '../store'
import type { InstalledPlugin, Setup } from './model'
import { chosenProjects, projectAt, projectRootOf, type Project } from './projects'
import { readWorkspaceSettings } from './workspace'

export interface Switches {
  /** By the user. */
  chosen: Record<string, boolean>
  /** By the repository's own settings, as far as those are in effect. */
  byRepository: NonNullable<Settings['plugins']>['entries']
}

export interface ProjectSwitches extends Switches {
  project: Project
}

/** Either side can switch a plugin off. A repository may name a plugin without its marketplace. */
export function isOnIn(
  { chosen, byRepository }: Switches,
  plugin: Pick<InstalledPlugin, 'id' | 'enabledEverywhere'>,
): boolean {
  const { id, enabledEverywhere } = plugin
  const asked = (own(byRepository, id) ?? own(byRepository, bareName(id)))?.enabled
  return asked !== false && (own(chosen, id) ?? asked ?? enabledEverywhere)
}

/** The roots of the projects where agents have run, the latest last. */
export const seenProjectsFile = storedFile<[Home], { roots: string[] }>({
  path: (home) => join(home.dir, 'agents', 'projects.json'),
  version: 1,
  cache: true,
  schema: z.object({ roots: z.array(z.string()) }),
})

const MOST_SEEN = 200

export function noteProject(home: Home, root: string): void {
  const { roots = [] } = seenProjectsFile(home).readIfWhole() ?? {}
  if (!roots.includes(portablePath(root)))
    seenProjectsFile(home).write({ roots: [...roots, portablePath(root)].slice(-MOST_SEEN) })
}

/** Those where agents have run, where the user has chosen plugins, and that the user trusts. Some may be gone. */
export function knownProjects(home: Home, config: Config): string[] {
  const seen = seenProjectsFile(home).readIfWhole()?.roots.map(localPath) ?? []
  const trusted = Object.keys(readTrust(home)).filter((folder) => existsSync(folder))
  return [
    ...new Set([
      ...chosenProjects(config).keys(),
      ...seen,
      ...trusted.map((folder) => projectRootOf(config, folder)),
    ]),
  ]
}

/** Of each known project that switches anything, in an order that does not change. */
export function readProjectSwitches({ home, config }: Setup): ProjectSwitches[] {
  const choices = chosenProjects(config)
  return knownProjects(home, config)
    .sort()
    .flatMap((root) => {
      const chosen = choices.get(root)?.plugins ?? {}
      const byRepository = repositorySwitches(home, root)
      const switchesAny = Object.keys({ ...chosen, ...byRepository }).length > 0
      return switchesAny && existsSync(root) ? { project: projectAt(root), chosen, byRepository } : []
    })
}

function repositorySwitches(home: Home, root: string): Switches['byRepository'] {
  try {
    return readWorkspaceSettings(home, root)?.settings.plugins?.entries
  } catch {
    // One project's broken file must not hold up the others. Its own gateway names the fault.
    return undefined
  }
}
