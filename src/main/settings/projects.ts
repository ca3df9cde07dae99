// A project is a git repository with all its worktrees and subfolders, or else a folder with its subfolders.
import { existsSync, readdirSync, statSync } from 'node:fs'
import { basename, dirname, join, resolve } from 'node:path'
import {
  ifExists,
  isCheckout,
  isInside,
  LIMITS,
  localPath,
  own,
  portablePath,
  readText,
  realHome,
  realPathOf,
} from '../base'
import type { Config, ProjectEntry } from '../store'

export interface Project {
  root: string
  /** The root, and each worktree. */
  checkouts: string[]
  /** Git's list of files to pass over in this clone alone. */
  excludeFile?: string
  /** The user made the choice, where otherwise the repository's own settings did. */
  isChosen?: boolean
}

/** The folder and those above it, short of the home folder and the root of the file system. */
export function foldersAbove(folder: string): string[] {
  return folder === realHome() || folder === dirname(folder) ? [] : [folder, ...foldersAbove(dirname(folder))]
}

export function projectRootOf(config: Config, typed: string): string {
  const folder = realPathOf(resolve(typed))
  const checkout = foldersAbove(folder).find(isCheckout)
  if (checkout) return inMainCheckout(checkout)
  const known = [...chosenProjects(config).keys()].filter((root) => isInside(root, folder))
  return known.sort((a, b) => b.length - a.length)[0] ?? folder
}

/** For the root of a worktree, that of its repository. Any other folder stands for itself. */
export function inMainCheckout(folder: string): string {
  const shared = isCheckout(folder) && sharedGitFolder(folder)
  // The repository must know the worktree, since anybody can write a `.git` file that points at it.
  const root = shared && basename(shared) === '.git' ? dirname(shared) : folder
  return root === folder || projectAt(root).checkouts.includes(folder) ? root : folder
}

/** The user's choices in each project, by its root. */
export function chosenProjects({
  projects = {},
}: Config): Map<string, { key: string; plugins: Record<string, boolean> }> {
  return new Map(
    Object.entries(projects).map(([key, { plugins = {} }]) => [realPathOf(localPath(key)), { key, plugins }]),
  )
}

/** What the config says of one project, and under which key it is or would be. */
export function projectEntry(config: Config, root: string): { key: string; entry: ProjectEntry } {
  const key = chosenProjects(config).get(root)?.key ?? portablePath(root)
  return { key, entry: own(config.projects, key) ?? {} }
}

export function projectAt(root: string): Project {
  if (!isCheckout(root)) return { root, checkouts: [root] }
  const shared = sharedGitFolder(root)
  const worktrees = (ifExists(() => readdirSync(join(shared, 'worktrees'))) ?? [])
    .flatMap((name) => pathIn(join(shared, 'worktrees', name, 'gitdir')) ?? [])
    .map((dotGit) => dirname(dotGit))
    // A worktree points back, so a stray line cannot name just any folder.
    .filter((folder) => folder !== root && isCheckout(folder) && sharedGitFolder(folder) === shared)
  const isRepository = existsSync(join(shared, 'HEAD'))
  return {
    root,
    checkouts: [root, ...worktrees.sort()],
    excludeFile: isRepository ? join(shared, 'info', 'exclude') : undefined,
  }
}

/** The folder of git's own that all worktrees of a repository share. */
function sharedGitFolder(checkout: string): string {
  const dotGit = join(checkout, '.git')
  const gitDir = (statSync(dotGit).isFile() && pathIn(dotGit)) || dotGit
  return pathIn(join(gitDir, 'commondir')) ?? gitDir
}

function pathIn(file: string): string | undefined {
  const written =
    existsSync(file) &&
    readText(file, LIMITS.manifestBytes)
      .replace(/^gitdir:/, '')
      .trim()
  return written ? realPathOf(resolve(dirname(file), written)) : undefined
}
