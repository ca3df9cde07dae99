import {
  chmodSync,
  mkdirSync,
  readlinkSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  lstatSync,
  writeFileSync,
} from 'node:fs'
import { dirname, resolve } from 'node:path'
import { sleepSync } from './deadline'
import { errorCode } from './errors'
import { ifExists } from './read-file'

const LONGEST_WAIT_MS = 3000

interface WriteOptions {
  /** For a new file; an existing one keeps its own. */
  mode?: number
  /** False skips the flush to disk, for files that can be made again. */
  durable?: boolean
}

/**
 * Replaces a file in one step, at the target of a link. The usual libraries for this ignore a short
 * write, so on a full disk they rename a cut-off file into place.
 */
export function writeFileAtomically(
  path: string,
  data: string | Uint8Array,
  options: WriteOptions = {},
): void {
  const target = linkTarget(path)
  const mode = statSync(target, { throwIfNoEntry: false })?.mode ?? options.mode
  const temporary = `${target}.${process.pid}-${Math.random().toString(36).slice(2)}.tmp`
  mkdirSync(dirname(target), { recursive: true })
  try {
    writeFileSync(temporary, data, { mode, flag: 'wx', flush: options.durable ?? true })
    if (mode !== undefined) chmodSync(temporary, mode)
    renamePatiently(temporary, target)
  } catch (error) {
    rmSync(temporary, { force: true })
    throw Object.assign(error as Error, { path })
  }
}

/** Windows refuses a rename while any process has either path open, as gateways and virus scanners briefly do. */
export function renamePatiently(from: string, to: string): void {
  for (let waitMs = 5; ; waitMs *= 2) {
    try {
      return renameSync(from, to)
    } catch (error) {
      const isInUse =
        process.platform === 'win32' && ['EPERM', 'EACCES', 'EBUSY'].includes(errorCode(error) ?? '')
      if (!isInUse || waitMs > LONGEST_WAIT_MS) throw error
      sleepSync(waitMs)
    }
  }
}

function linkTarget(path: string): string {
  if (!lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return path
  const real = ifExists(() => realpathSync(path))
  // A dangling link's `..` starts from where its folder really is, and that folder may be a link too.
  return real ?? linkTarget(resolve(realpathSync(dirname(path)), readlinkSync(path)))
}
