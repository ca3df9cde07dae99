import { existsSync } from 'node:fs'
import { basename, resolve } from 'node:path'
import type { ProjectSwitchPreview, ProjectView } from '../../shared/views/projects'
import {
  changedValue,
  foldEdits,
  isInside,
  localPath,
  own,
  PlugboardError,
  portablePath,
  realPathOf,
} from '../base'
import { chooseWorkspace } from '../gateway'
import {
  chosenProjects,
  isOnIn,
  knownProjects,
  projectAt,
  projectEntry,
  projectRootOf,
  readWorkspaceSettings,
} from '../settings'
import {
  editConfig,
  idFinder,
  readConfig,
  readRecords,
  type Config,
  type ConfigEdit,
  type Home,
} from '../store'

export function listProjects(home: Home): ProjectView[] {
  const config = readConfig(home)
  const choices = chosenProjects(config)
  return knownProjects(home, config)
    .map((root) => ({
      root,
      name: basename(root),
      exists: existsSync(root),
      plugins: choices.get(root)?.plugins ?? {},
      denied: own(config.projects, choices.get(root)?.key ?? '')?.tools?.deny ?? [],
    }))
    .filter(({ root, exists }) => exists || choices.has(root))
    .sort((a, b) => a.name.localeCompare(b.name))
}

/** The root of the project that a folder belongs to. */
export function findProject(home: Home, typed: string): string {
  const folder = resolve(localPath(typed))
  const workspace = chooseWorkspace(folder)
  if (workspace) return projectRootOf(readConfig(home), workspace)
  if (existsSync(folder))
    throw new PlugboardError('not-a-project', `${folder} cannot be a project.`, {
      hint: "Name a project's folder, not a file, your home folder or the root.",
    })
  throw new PlugboardError('not-found', `There is no project at ${folder}.`, {
    hint: 'If it has moved, `plugboard projects move OLD NEW` takes its choices along.',
  })
}

/** Undefined takes the choice back. `ids` need not be installed yet. */
export function projectEdits(
  config: Config,
  root: string,
  ids: string[],
  enabled: boolean | undefined,
): ConfigEdit[] {
  const { key, entry } = projectEntry(config, root)
  const { plugins = {}, ...rules } = entry
  const isEmptied =
    enabled === undefined &&
    Object.keys(rules).length === 0 &&
    Object.keys(plugins).every((id) => ids.includes(id))
  return isEmptied
    ? [[['projects', key], undefined]]
    : ids.map((id) => [['projects', key, 'plugins', id], enabled])
}

export async function setEnabledInProject(
  home: Home,
  typed: string[],
  enabled: boolean | undefined,
  folder: string,
): Promise<void> {
  const root = findProject(home, folder)
  await editConfig(home, (config) =>
    projectEdits(config, root, checkedIds(home, root, typed, enabled), enabled),
  )
}

/** What `setEnabledInProject` would change in the agents' files and the project's. */
export async function previewProjectSwitch(
  home: Home,
  typed: string[],
  enabled: boolean | undefined,
  folder: string,
): Promise<ProjectSwitchPreview> {
  const { readLedger } = await import('../delivery/read-ledger')
  const { previewChanges } = await import('../delivery/reconcile/preview')
  const { previewInputs } = await import('./agents/refresh')
  const project = findProject(home, folder)
  const [before, ledger] = [readConfig(home), readLedger(home)]
  const edits = projectEdits(before, project, checkedIds(home, project, typed, enabled), enabled)
  const config = changedValue(before, foldEdits(edits)) as Config
  const changes = previewChanges(ledger, previewInputs(home, config))
  const { checkouts, excludeFile } = projectAt(project)
  const isShared = (path: string): boolean =>
    checkouts.some((checkout) => isInside(checkout, path)) &&
    path !== excludeFile &&
    !ledger.files[portablePath(path)]?.isNew
  return {
    project,
    changes,
    sharedFiles: changes.flatMap(({ action, path }) =>
      action === 'edit-file' && isShared(path) ? path : [],
    ),
  }
}

/**
 * Gives the choices of a project that has moved to its new folder. Without one, they are dropped, but a project
 * that still exists keeps its rules on tools.
 */
export async function moveProject(home: Home, from: string, to?: string): Promise<void> {
  const root = to === undefined ? undefined : findProject(home, to)
  const oldRoot = realPathOf(resolve(localPath(from)))
  await editConfig(home, (config) => {
    const choices = chosenProjects(config)
    const old =
      choices.get(oldRoot) ?? (existsSync(from) ? choices.get(projectRootOf(config, from)) : undefined)
    if (!old)
      throw new PlugboardError('not-found', `No plugin is switched on or off for ${from}.`, {
        hint: 'See `plugboard projects list`.',
      })
    if (root && choices.has(root))
      throw new PlugboardError('name-taken', `${root} has choices of its own already.`)
    if (!root && existsSync(oldRoot))
      return projectEdits(config, realPathOf(localPath(old.key)), Object.keys(old.plugins), undefined)
    const moved: ConfigEdit[] = root ? [[['projects', portablePath(root)], config.projects![old.key]]] : []
    return [[['projects', old.key], undefined], ...moved]
  })
  if (!root || existsSync(oldRoot)) return
  const { relocate } = await import('../delivery/relocate')
  await (
    await import('./agents/refresh')
  ).reconcileAgents(home, { change: (ledger) => relocate(ledger, oldRoot, root) })
}

function checkedIds(home: Home, root: string, typed: string[], enabled: boolean | undefined): string[] {
  const ids = typed.map(idFinder(readRecords(home))).map(({ id }) => id)
  const local = readWorkspaceSettings(home, root)
  const switches = { chosen: {}, byRepository: local?.settings.plugins?.entries }
  const barred = enabled && ids.find((id) => !isOnIn(switches, { id, enabledEverywhere: true }))
  if (barred)
    throw new PlugboardError('switched-off', `${local!.file} switches ${barred} off in this project.`, {
      hint: 'Take it out of that file first.',
    })
  return ids
}
