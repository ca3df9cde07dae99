// A server may keep its state beside its script, and a user may edit an installed file. Neither is ours to delete.
import { constants, cpSync, existsSync, lstatSync, mkdirSync, readdirSync, rmSync } from 'node:fs'
import { dirname, join, posix } from 'node:path'
import { ifExists, readStandIns, stampOf, STAND_INS_FILE } from '../base'
import { contentOf, fingerprintOf, type Fingerprints } from './fingerprints'

/** A folder, and what Plugboard put into it. */
export interface Placed {
  root: string
  files: Fingerprints
}

/** What a package manager or an interpreter makes again, and which would not fit another version. */
const MADE_AGAIN = ['node_modules', '.venv', '__pycache__', '.DS_Store']

export function addedFiles({ root, files }: Placed): string[] {
  const ours = new Set([STAND_INS_FILE, ...files.map(([path]) => path)])
  const standIns = readStandIns(root)
  /** `original` is the folder that this one stands in for, or else itself. */
  const walk = (folder: string, original: string): string[] =>
    (ifExists(() => readdirSync(join(root, folder), { withFileTypes: true })) ?? []).flatMap((entry) => {
      const [path, source] = [posix.join(folder, entry.name), posix.join(original, entry.name)]
      if (MADE_AGAIN.includes(entry.name)) return []
      if (entry.isDirectory()) return walk(path, standIns.get(source) ?? source)
      return (entry.isFile() || entry.isSymbolicLink()) && !ours.has(source) ? path : []
    })
  return walk('', '')
}

export function editedFiles({ root, files }: Placed): string[] {
  const standIns = readStandIns(root)
  const written = new Map(files)
  return [...written.keys()].filter((path) => {
    const original = standIns.has(path) ? standIns.get(path) : path
    const now = fingerprintOf(join(root, path))
    return original && now && contentOf(now) !== contentOf(written.get(original) ?? now)
  })
}

/**
 * Copies what was added to `from` into `to`. Where `to` has a file of that name, the one that gives way goes to
 * `aside`. The result deletes the originals: call it once `to` is in use, so that a kill before that loses nothing.
 */
export function carryAddedFiles(from: Placed, to: Placed, aside: string): () => void {
  const shipped = new Set(to.files.map(([path]) => path))
  const carried = addedFiles(from).map((path) => {
    const [source, target] = [join(from.root, path), join(to.root, path)]
    const stamp = stampOf(source)
    if (shipped.has(path) || isBlocked(to.root, path)) setAside(from.root, [path], aside)
    else {
      const there = fingerprintOf(target)
      if (there && there !== fingerprintOf(source)) setAside(to.root, [path], aside)
      copy(source, target)
    }
    return { source, stamp }
  })
  return () => {
    // A server that is still running may have written since. Clean-up sets that aside.
    for (const { source, stamp } of carried) if (stampOf(source) === stamp) rmSync(source, { force: true })
  }
}

/** Copies the files into `aside`, beside any different ones that were set aside before. */
export function setAside(root: string, paths: string[], aside: string): void {
  for (const path of paths) {
    const fingerprint = fingerprintOf(join(root, path))
    let folder = aside
    const isTaken = (): boolean =>
      isBlocked(folder, path) || ![undefined, fingerprint].includes(fingerprintOf(join(folder, path)))
    for (let count = 2; isTaken(); count++) folder = `${aside}-${count}`
    copy(join(root, path), join(folder, path))
  }
}

/** Whether a folder stands where the file would, or a file or a link where its folders would. */
function isBlocked(root: string, path: string): boolean {
  const steps = path.split('/')
  return (
    existsSync(root) &&
    steps.some((_, index) => {
      const stats = lstatSync(join(root, ...steps.slice(0, index + 1)), { throwIfNoEntry: false })
      return stats && stats.isDirectory() === (index === steps.length - 1)
    })
  )
}

function copy(source: string, target: string): void {
  mkdirSync(dirname(target), { recursive: true })
  rmSync(target, { force: true })
  cpSync(source, target, {
    preserveTimestamps: true,
    verbatimSymlinks: true,
    mode: constants.COPYFILE_FICLONE,
  })
}
