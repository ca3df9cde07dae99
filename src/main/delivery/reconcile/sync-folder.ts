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
import { basename, dirname, join, posix, sep } from 'node:path'
import * as z from 'zod/mini'
import { WRITTEN_FILES, type Files } from '../../agents'
import { PlugboardError, remembered } from '../../base'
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

/**
 * Each file is written under this name first, so that half of one is never taken for the user's edit. It lies
 * beside the file, since a rename into another folder takes three times as long.
 */
const UNFINISHED = '.plugboard-unfinished'

/** Without EXCL the new file is also truncated, and ext4 then writes it to the disk at once. */
const COPY_MODE = constants.COPYFILE_EXCL | constants.COPYFILE_FICLONE

/** Several agents get the same file, which is then read only once. */
const originalsFingerprints = new WeakMap<object, string>()

/** The fingerprint of each file as we wrote it, by path. */
export const writtenFiles = storedFile({
  path: (folder: string) => join(folder, WRITTEN_FILES),
  version: 1,
  cache: true,
  schema: z.custom<[string, string][]>(Array.isArray),
})

export function fingerprintOf(content: Files[string]): string {
  if (typeof content === 'string') return fingerprintText(content)
  if ('linkTo' in content) return fingerprintLink(content.linkTo)
  return remembered(originalsFingerprints, content, () => fingerprintFile(content.copyOf, false))
}

export function fingerprintsOf(files: Files): Map<string, string> {
  return new Map(
    Object.keys(files)
      .sort()
      .map((path) => [path, fingerprintOf(files[path]!)]),
  )
}

/** Makes the folder hold `files`, whose fingerprints are `wanted`. Returns where the user's changes were put, if any had to give way. */
export function syncFolder(
  home: Home,
  folder: string,
  files: Files,
  wanted: Map<string, string>,
): string | undefined {
  if (isTheirs(folder)) {
    throw new PlugboardError('name-taken', `${folder} is there already, and Plugboard did not write it.`, {
      hint: 'Move it away, then run `plugboard agents refresh`.',
    })
  }
  const present = finishedFiles(folder)
  const before = new Map(present.length > 0 ? writtenFiles(folder).readIfWhole() : wanted)
  const folders = new Set([...wanted.keys()].flatMap(ancestorsOf))
  const isInTheWay = (path: string): boolean =>
    folders.has(path) || ancestorsOf(path).some((above) => wanted.has(above))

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

  // The list changes once the old files are gone and before any new one is there. So wherever a run is cut
  // short, the list is true of every file of ours, and the next run has only to add those that are missing.
  writtenFiles(folder).write([...wanted])
  for (const path of [...folders].sort()) mkdirSync(join(folder, path), { recursive: true })
  for (const [path, content] of Object.entries(files))
    if (!staying.has(path)) place(join(folder, path), content)
  return setAside
}

function place(file: string, content: Files[string]): void {
  const unfinished = dirname(file) + sep + UNFINISHED
  if (typeof content === 'string') writeFileSync(unfinished, content)
  else if ('linkTo' in content) symlinkSync(content.linkTo, unfinished)
  else copyFileSync(content.copyOf, unfinished, COPY_MODE)
  renameSync(unfinished, file)
}

/** Whether the place is the user's: it holds a link, a file, or a folder with files and without our list. */
export function isTheirs(folder: string): boolean {
  const found = lstatSync(folder, { throwIfNoEntry: false })
  if (!found?.isDirectory()) return !!found
  return !existsSync(writtenFiles(folder).path) && !filesBelow(folder).every(isUnfinished)
}

/** The folder's files, once the half of any that a killed run left there is deleted. */
function finishedFiles(folder: string): string[] {
  return filesBelow(folder).filter((path) => {
    if (!isUnfinished(path)) return true
    removeFile(folder, path)
    return false
  })
}

/** The list is a stored file, which has a temporary name of its own. */
const isUnfinished = (path: string): boolean =>
  posix.basename(path) === UNFINISHED || (path.startsWith(`${WRITTEN_FILES}.`) && path.endsWith('.tmp'))

export function removeFolder(home: Home, folder: string): string | undefined {
  if (isTheirs(folder)) return undefined
  const files = finishedFiles(folder).filter((path) => path !== WRITTEN_FILES)
  const setAside = clear(home, folder, files, new Map(writtenFiles(folder).readIfWhole()))
  rmSync(folder, { recursive: true, force: true })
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
    removeFile(folder, path)
  }
  return setAside
}

/** Also removes the folders that this leaves empty. */
function removeFile(folder: string, path: string): void {
  rmSync(join(folder, path))
  for (const above of ancestorsOf(path)) {
    if (readdirSync(join(folder, above)).length > 0) break
    rmdirSync(join(folder, above))
  }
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
