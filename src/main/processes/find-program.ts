import { existsSync, statSync } from 'node:fs'
import { delimiter, extname, isAbsolute, resolve } from 'node:path'
import { errorCode } from '../base'

interface Search {
  path: string
  cwd: string
  /** Windows' PATHEXT. Without it, a program is a file with an execute bit. */
  extensions?: string
}

const WINDOWS_EXTENSIONS =
  process.platform === 'win32' ? (process.env.PATHEXT ?? '.COM;.EXE;.BAT;.CMD') : undefined

export function isPathLike(text: string): boolean {
  return /[\\/]/.test(text)
}

/** The file that a command means. A bare name is never looked for in the working folder. */
export function findProgram(
  command: string,
  { path, cwd, extensions = WINDOWS_EXTENSIONS }: Search,
): string | undefined {
  const folders = isPathLike(command) ? [cwd] : path.split(delimiter).filter(isAbsolute)
  const endings = extensions?.toLowerCase().split(';').filter(Boolean)
  // On Windows, `npx` without an extension is a script for another shell, which lies beside `npx.cmd`.
  const names =
    !endings || endings.includes(extname(command).toLowerCase())
      ? [command]
      : endings.map((ending) => command + ending)
  return folders
    .flatMap((folder) => names.map((name) => resolve(folder, name)))
    .find((file) => isProgram(file, !endings))
}

function isProgram(file: string, needsExecuteBit: boolean): boolean {
  try {
    const stats = statSync(file, { throwIfNoEntry: false })
    return stats !== undefined && stats.isFile() && (!needsExecuteBit || (stats.mode & 0o111) !== 0)
  } catch (error) {
    // PATH may name a file, or a folder that we may not enter. Windows runs an app execution alias, such as
    // the Store's `python.exe`, but refuses to stat it.
    return !needsExecuteBit && errorCode(error) === 'EACCES' && existsSync(file)
  }
}
