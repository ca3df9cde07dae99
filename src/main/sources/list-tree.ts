import { existsSync, lstatSync, readdirSync, realpathSync, statSync } from 'node:fs'
import { homedir } from 'node:os'
import { dirname, join, relative, sep } from 'node:path'
import { isCheckout, isInside, readStandIns } from '../base'
import { gapsIn } from './gaps'
import { placeholdersIn } from './git/placeholders'
import { isLitter } from './litter'
import type { SourceTree } from './model'
import { treeBudget } from './tree-budget'

interface Bounds {
  /** Names the bundle in errors. */
  subject: string
  within?: string
  /** Plugboard's own folder, which is no part of a bundle that happens to lie around it. */
  stateFolder: string
}

/**
 * What a copy of `folder` will hold, parents first. A link that stays inside is kept, one to elsewhere
 * in `within` becomes a copy, and any other is dropped.
 */
export function listTree(folder: string, { subject, within, stateFolder }: Bounds): SourceTree {
  const root = realpathSync.native(folder)
  const state = realpathSync.native(stateFolder)
  const tree: SourceTree = { entries: [], bytes: 0, diagnostics: [] }
  const count = treeBudget(subject)
  const top = within ? realpathSync.native(within) : root
  const standIns = new Map(
    [...readStandIns(top)].map(([path, target]) => [join(top, path), target && join(top, target)]),
  )
  // A fetched source has its links already, and no `.git`.
  const repository = repositoryOf(root)
  const placeholderTarget = repository ? placeholdersIn(repository) : undefined
  // Gemini CLI keeps the user's settings there, and they are no part of the plugin.
  const isInstalledByGemini = existsSync(join(root, '.gemini-extension-install.json'))
  const drop = (path: string, why: string): void => {
    const message = `${path} was left out: ${why}.`
    tree.diagnostics.push({ severity: 'warning', code: 'dropped-file', message, path })
  }

  const addChildren = (from: string, prefix: string, copying: string[]): void => {
    for (const name of readdirSync(from).sort()) {
      if (prefix + name === '.env' && isInstalledByGemini) continue
      if (!isLitter(prefix + name) && from + sep + name !== state)
        add(from + sep + name, prefix + name, copying)
    }
  }

  const add = (from: string, path: string, copying: string[]): void => {
    const stats = lstatSync(from)
    count(stats.isFile() ? stats.size : 0)
    const target = stats.isFile() ? placeholderTarget?.(from, stats.size) : undefined
    if (target !== undefined) standIns.set(from, target)
    if (stats.isSymbolicLink() || standIns.has(from)) return addLink(from, path, copying)
    if (stats.isFile()) {
      tree.bytes += stats.size
      tree.entries.push({ kind: 'file', path, from, bytes: stats.size, executable: (stats.mode & 0o111) > 0 })
    } else if (stats.isDirectory()) {
      tree.entries.push({ kind: 'folder', path })
      addChildren(from, `${path}/`, copying)
    } else drop(path, 'it is a pipe, socket or device')
  }

  const addLink = (from: string, path: string, copying: string[]): void => {
    const leadsTo = standIns.has(from) ? standIns.get(from) : from
    if (!leadsTo) return drop(path, 'it is a link that leads to nothing in the plugin or its repository')
    if (!existsSync(leadsTo)) return drop(path, 'it is a link to nothing')
    const real = realpathSync.native(leadsTo)
    const bounds = isInside(root, real) ? root : within ? realpathSync.native(within) : repository
    const isOurs = isInside(state, real) && !isInside(state, root)
    if (!bounds || !isInside(bounds, real) || isLitter(relative(bounds, real)) || isOurs) {
      return drop(path, 'it is a link that leads outside the plugin and its repository')
    }
    if (bounds === root) {
      // The shortest way there: the way that was written may pass outside the root.
      const target = relative(dirname(join(root, path)), real).replaceAll(sep, '/') || '.'
      tree.entries.push({ kind: 'link', path, target })
    } else if (statSync(real).isDirectory() && [...copying, from].some((open) => isInside(real, open))) {
      drop(path, 'it is a link to a folder that holds it')
    } else {
      const message = `${path} is a copy of ${relative(bounds, real)} in the plugin's repository.`
      tree.diagnostics.push({ severity: 'info', code: 'copied-link', message, path })
      add(real, path, [...copying, from])
    }
  }

  addChildren(root, '', [])
  tree.diagnostics.push(...gapsIn(tree.entries, root, within ? top : (repository ?? root)))
  return tree
}

/** Whether git left a file in place of a link, near enough to the top to stand for a component. */
export function holdsPlaceholders(folder: string): boolean {
  const root = realpathSync.native(folder)
  const repository = repositoryOf(root)
  if (!repository) return false
  const targetOf = placeholdersIn(repository)
  const holds = (parent: string, depth: number): boolean =>
    readdirSync(parent, { withFileTypes: true }).some((entry) => {
      const path = join(parent, entry.name)
      if (entry.isFile()) return targetOf(path, lstatSync(path).size) !== undefined
      return (
        entry.isDirectory() &&
        depth < 3 &&
        !/^(\.git|node_modules)$/.test(entry.name) &&
        holds(path, depth + 1)
      )
    })
  return holds(root, 1)
}

/** A home folder that is kept in git is no plugin's repository: links could reach every private file. */
export function repositoryOf(folder: string): string | undefined {
  const userHome = existsSync(homedir()) ? realpathSync.native(homedir()) : homedir()
  for (let candidate = folder; !isInside(candidate, userHome); candidate = dirname(candidate)) {
    if (isCheckout(candidate)) return candidate
    if (candidate === dirname(candidate)) break
  }
  return undefined
}
