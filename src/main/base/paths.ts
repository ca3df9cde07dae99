import { existsSync, realpathSync, statSync } from 'node:fs'
import { homedir } from 'node:os'
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path'
import { PlugboardError } from './errors'

/** Whether `path` is `root` or lies below it, by name alone. */
export function isInside(root: string, path: string): boolean {
  const steps = relative(root, path)
  return steps !== '..' && !steps.startsWith(`..${sep}`) && !isAbsolute(steps)
}

/** The real path of an existing file or folder. Throws where it, or a link on the way, leaves `root`. */
export function resolveInside(root: string, path: string): string {
  const named = resolve(root, path)
  if (isInside(root, named)) {
    const real = realpathSync.native(named)
    if (isInside(realpathSync.native(root), real)) return real
  }
  throw new PlugboardError('outside-root', `${path} leads outside its folder.`)
}

/** With links resolved as far as the path exists, so that one place has one spelling. */
export function realPathOf(path: string): string {
  try {
    return realpathSync.native(path)
  } catch {
    return dirname(path) === path ? path : join(realPathOf(dirname(path)), basename(path))
  }
}

/** Below the user's home as `~/…`, so that what is stored still holds after that folder is moved. */
export function portablePath(path: string): string {
  const userHome = realHome()
  if (path === userHome) return '~'
  return path.startsWith(userHome + sep) ? `~${path.slice(userHome.length).replaceAll(sep, '/')}` : path
}

export function localPath(portable: string): string {
  return /^~($|[\\/])/.test(portable) ? join(realHome(), portable.slice(1)) : portable
}

let resolvedHome: { written: string; real: string } | undefined

export function realHome(): string {
  const written = homedir()
  if (resolvedHome?.written !== written) resolvedHome = { written, real: realPathOf(written) }
  return resolvedHome.real
}

/** An empty `.git` folder does not count. Codex's sandbox leaves one in the temp folder while a command runs. */
export function isCheckout(folder: string): boolean {
  const dotGit = join(folder, '.git')
  const isWorktree = existsSync(dotGit) && statSync(dotGit, { throwIfNoEntry: false })?.isFile()
  return isWorktree || existsSync(join(dotGit, 'HEAD'))
}
