import { constants, cpSync, existsSync } from 'node:fs'
import { join, posix } from 'node:path'
import { readFingerprints, rootOf, type Home, type InstallRecord } from '../../store'
import type { Candidate } from './candidate'
import { foldersWithoutPackages } from './npm-folders'
import { isSameOrigin } from './replacement'

const LOCKFILES = ['package-lock.json', 'npm-shrinkwrap.json']

/** Gives an update the installed version's npm packages where its lockfile is the same, so its server keeps working. */
export function carryPackages(home: Home, candidate: Candidate, installed: InstallRecord): void {
  const { id, origin, root, bundle, version, files } = candidate
  const folders = foldersWithoutPackages(root, bundle)
  const isUpdate = version.key !== installed.current.key && isSameOrigin(installed.origin, origin)
  if (folders.length === 0 || !isUpdate || origin.source.kind === 'link') return

  const [before, after] = [new Map(readFingerprints(home, id, installed.current.key)), new Map(files)]
  for (const folder of folders) {
    const lockfiles = LOCKFILES.map((name) => posix.join(folder, name))
    const packages = join(rootOf(home, installed), folder, 'node_modules')
    if (!existsSync(packages) || lockfiles.some((path) => before.get(path) !== after.get(path))) continue
    const options = { recursive: true, verbatimSymlinks: true, mode: constants.COPYFILE_FICLONE }
    cpSync(packages, join(root, folder, 'node_modules'), options)
  }
}
