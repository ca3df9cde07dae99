// Changes and removes only files that we wrote and that are unchanged. Anything else is kept or set aside.
import {
  constants,
  copyFileSync,
  cpSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readlinkSync,
  renameSync,
  rmdirSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs'
import { basename, dirname, join, posix } from 'node:path'
import * as z from 'zod/mini'
import { WRITTEN_FILES, type Files } from '../../agents'
import { PlugboardError } from '../../base'
import {
  fingerprintFile,
  fingerprintLink,
  fingerprintText,
  recoveryPath,
  storedFile,
  type Home,
} from '../../store'

/** What running a script, or opening a folder, leaves behind. */
const LITTER = /(^|\/)(__pycache__\/[^/]*\.pyc|\.DS_Store|Thumbs\.db)$/

/** Each file is written under this name first, so that half of one is never taken for the user's edit. */
const UNFINISHED = '.plugboard-unfinished'

/** The fingerprint of each file as we wrote it, by path. */
export const writtenFiles = storedFile({
  path: (folder: string) => join(folder, WRITTEN_FILES),
  version: 1,
  cache: true,
  schema: z.custom<[string, string][]>(Array.isArray),
})

export function fingerprintOf(content: Files[string]): string {
  if (typeof content === 'string') return fingerprintText(content)
  return 'linkTo' in content ? fingerprintLink(content.linkTo) : fingerprintFile(content.copyOf, false)
}

/** Makes the folder hold `files`. Returns where the user's changes were put, if any had to give way. */
export function syncFolder(home: Home, folder: string, files: Files): string | undefined {
  const unfinished = join(folder, UNFINISHED)
  rmSync(unfinished, { force: true })
  const present = filesBelow(folder)
  if (present.length > 0 && !present.includes(WRITTEN_FILES)) {
    throw new PlugboardError('name-taken', `${folder} is there already, and Plugboard did not write it.`, {
      hint: 'Move it away, then run `plugboard agents refresh`.',
    })
  }
  const wanted = new Map(
    Object.keys(files)
      .sort()
      .map((path) => [path, fingerprintOf(files[path]!)]),
  )
  const before = new Map(present.length > 0 ? writtenFiles(folder).readIfWhole() : wanted)
  const folders = new Set([...wanted.keys()].flatMap(ancestorsOf))
  const isInTheWay = (path: string): boolean =>
    folders.has(path) || ancestorsOf(path).some((above) => wanted.has(above))

  // The list of our files is written first, so that the folder is recognised as ours even if writing is cut
  // short.
  if (present.length === 0) writtenFiles(folder).write([...wanted])
  const staying = new Set(
    present.filter(
      (path) => path === WRITTEN_FILES || (before.get(path) === wanted.get(path) && !isInTheWay(path)),
    ),
  )
  const setAside = clear(
    home,
    folder,
    present.filter((path) => !staying.has(path)),
    before,
    wanted,
  )

  for (const path of [...folders].sort()) mkdirSync(join(folder, path), { recursive: true })
  for (const [path, content] of Object.entries(files)) {
    if (staying.has(path)) continue
    if (typeof content === 'string') writeFileSync(unfinished, content)
    else if ('linkTo' in content) symlinkSync(content.linkTo, unfinished)
    else copyFileSync(content.copyOf, unfinished, constants.COPYFILE_FICLONE)
    renameSync(unfinished, join(folder, path))
  }
  if (present.length > 0) writtenFiles(folder).write([...wanted])
  return setAside
}

/** A folder that has lost our list is the user's, and stays. */
export function removeFolder(home: Home, folder: string): string | undefined {
  if (!existsSync(writtenFiles(folder).path) || lstatSync(folder).isSymbolicLink()) return undefined
  const files = filesBelow(folder).filter((path) => path !== WRITTEN_FILES && path !== UNFINISHED)
  const setAside = clear(home, folder, files, new Map(writtenFiles(folder).readIfWhole()))
  rmSync(folder, { recursive: true })
  return setAside
}

/**
 * Deletes these files. One that matches none of our fingerprints is first copied to the folder that is
 * returned.
 */
function clear(
  home: Home,
  folder: string,
  paths: string[],
  ...ours: Map<string, string>[]
): string | undefined {
  let setAside: string | undefined
  for (const path of paths) {
    const file = join(folder, path)
    const now = lstatSync(file).isSymbolicLink()
      ? fingerprintLink(readlinkSync(file))
      : fingerprintFile(file, false)
    if (!LITTER.test(path) && !ours.some((written) => written.get(path) === now)) {
      setAside ??= unusedPath(
        recoveryPath(home, basename(folder) === 'local' ? basename(dirname(folder)) : basename(folder)),
      )
      cpSync(file, join(setAside, path), { verbatimSymlinks: true })
    }
    rmSync(file)
    for (const above of ancestorsOf(path)) {
      if (readdirSync(join(folder, above)).length > 0) break
      rmdirSync(join(folder, above))
    }
  }
  return setAside
}

const unusedPath = (path: string): string => (existsSync(path) ? unusedPath(`${path}+`) : path)

/** The innermost first. */
function ancestorsOf(path: string): string[] {
  const parent = posix.dirname(path)
  return parent === '.' ? [] : [parent, ...ancestorsOf(parent)]
}

/** Files and links, which are not followed. */
export function filesBelow(folder: string, prefix = ''): string[] {
  if (!prefix && !existsSync(folder)) return []
  return readdirSync(join(folder, prefix), { withFileTypes: true }).flatMap((entry) => {
    if (entry.isDirectory()) return filesBelow(folder, `${prefix}${entry.name}/`)
    return entry.isFile() || entry.isSymbolicLink() ? prefix + entry.name : []
  })
}
