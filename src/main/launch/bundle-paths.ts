import { existsSync, statSync } from 'node:fs'
import { extname, isAbsolute, resolve, sep } from 'node:path'
import { isInside, PlugboardError, resolveInside } from '../base'
import { isPathLike } from '../processes'
import { countProgramArguments, splitFlag } from './runners'

export interface Invocation {
  command: string
  args: string[]
  cwd?: string
}

/**
 * Points relative paths that name something in the bundle at it. A server that has one also runs in the
 * bundle; for any other `cwd` stays undefined, since it may be meant to work on the user's project.
 * An argument `.` means the project, unless it says what to run.
 */
export function resolveInBundle(root: string, written: Invocation, project: string): Invocation {
  const cwd = written.cwd === undefined ? undefined : contained(root, written.cwd)
  const bases = cwd && isInside(root, cwd) ? [cwd, root] : [root]
  const find = (text: string): string | undefined =>
    text && !isAbsolute(text)
      ? bases.map((base) => resolve(base, text)).find((path) => isInside(root, path) && existsSync(path))
      : undefined

  const programCount = countProgramArguments(written.command, written.args)
  const args = written.args.map((argument, index) => {
    const [flag, value] = splitFlag(argument)
    if (/^\.[\\/]?$/.test(value) && index >= programCount) return { text: flag + project, inBundle: false }
    if (value.startsWith(root + sep)) contained(root, value)
    const path = find(value)
    // A bare word such as `serve` may share its name with a folder by chance.
    const isPath = path && (isPathLike(value) || value === '.' || (extname(value) && statSync(path).isFile()))
    return { text: isPath ? flag + contained(root, path) : argument, inBundle: path !== undefined }
  })
  const isRelative = isPathLike(written.command) && !isAbsolute(written.command)
  const command = isPathLike(written.command)
    ? contained(root, find(written.command) ?? written.command)
    : written.command
  const runsInBundle = isRelative || args.some(({ inBundle }) => inBundle)
  return { command, args: args.map(({ text }) => text), cwd: cwd ?? (runsInBundle ? root : undefined) }
}

/** A path that starts out in the bundle must end there. */
function contained(root: string, path: string): string {
  if (isAbsolute(path) && !path.startsWith(root + sep)) return path
  const full = resolve(root, path)
  if (!isInside(root, full)) throw new PlugboardError('outside-root', `${path} leads outside the plugin.`)
  if (existsSync(full)) resolveInside(root, full)
  return full
}
