// What we write inside a project stays there, and stays out of `git status`.
import { existsSync, lstatSync } from 'node:fs'
import { basename, relative } from 'node:path'
import type { OutsideFolder, Setting } from '../../agents'
import { isInside, localPath, PlugboardError, portablePath, realPathOf } from '../../base'
import type { Project } from '../../settings'
import type { EditedFile, Ledger } from '../ledger'

/**
 * Lines for git's exclude file that hide the files and folders that we create. A file that was there before
 * is not hidden.
 */
export function exclusionsFor(ledger: Ledger, settings: Setting[], folders: OutsideFolder[]): Setting[] {
  const files = settings.filter(({ file, project }) => project && isMadeByUs(ledger, file))
  return [...files.map(({ file, project }) => ({ path: file, project })), ...folders].flatMap(
    ({ path, project }) => {
      const checkout = project?.checkouts.findLast((folder) => isInside(folder, path))
      if (!checkout || !project?.excludeFile) return []
      const item = `/${relative(checkout, path).replaceAll('\\', '/')}`
      return { file: project.excludeFile, syntax: 'lines', path: ['lines'], item, project }
    },
  )
}

/**
 * Throws where a file that the repository may share would be edited for a switch that came with the
 * repository, and that the user did not choose.
 */
export function assertMayEdit(ledger: Ledger, { file, project }: Setting): void {
  if (!project || file === project.excludeFile) return
  assertInProject(project, file)
  if (project.isChosen || isMadeByUs(ledger, file) || basename(file).includes('.local.')) return
  throw new PlugboardError(
    'shared-file',
    `The project's settings switch a plugin, but Plugboard does not edit ${file} unasked.`,
    {
      hint: 'Make the choice your own with `plugboard plugins enable` or `disable`, and `--project`.',
    },
  )
}

/** Throws where a path leads out of the project, since a cloned repository can hold links to anywhere. */
export function assertInProject({ checkouts }: Project, path: string): void {
  const dangles = !existsSync(path) && lstatSync(path, { throwIfNoEntry: false })
  if (dangles || !checkouts.some((checkout) => isInside(checkout, realPathOf(path)))) {
    throw new PlugboardError('outside-root', `${path} leads outside its project, so it was not written.`)
  }
}

function isMadeByUs({ files }: Ledger, file: string): boolean {
  return files[portablePath(file)]?.isNew ?? !existsSync(file)
}

/** The project may have moved, or lie on a disk that is not there now. */
export const isInGoneProject = ({ project }: EditedFile): boolean =>
  !!project && !existsSync(localPath(project))
