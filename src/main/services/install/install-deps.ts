import { existsSync, mkdirSync, mkdtempSync } from 'node:fs'
import { basename, join } from 'node:path'
import type { Task } from '../../../shared/views/common'
import type { PluginView } from '../../../shared/views/plugin'
import { renamePatiently } from '../../base'
import type { Runnable } from '../../bundles'
import { bundleOf } from '../../settings'
import { copyTree, listTree } from '../../sources'
import { changeStore, findById, readRecords, rootOf, versionRoot, withStaging, type Home } from '../../store'
import { viewPlugins } from '../plugins/view'
import type { Candidate } from './candidate'
import { npmCi } from './npm-ci'
import { foldersWithoutPackages } from './npm-folders'

/** Runs `npm ci --ignore-scripts` for each of an installed plugin's servers that lacks its packages. */
export async function installDeps(home: Home, typed: string, task: Task = {}): Promise<PluginView> {
  const record = findById(readRecords(home), typed)
  await withStaging(home, (scratch) =>
    installPackages(home, rootOf(home, record), bundleOf(home, { record }), scratch, task),
  )
  // Running gateways look again when the index is written.
  await changeStore(home, ({ records, commit }) => commit(records))
  return (await viewPlugins(home, [record.id]))[0]!
}

/** Before the commit, so that a failure leaves the old state. */
export async function installStagedDeps(
  home: Home,
  candidates: Candidate[],
  scratch: string,
  task: Task,
): Promise<void> {
  for (const { id, version, root, bundle } of candidates) {
    // Where the store has this very version already, that copy is the one that stays.
    const stored = versionRoot(home, id, version.key)
    await installPackages(home, existsSync(stored) ? stored : root, bundle, scratch, task)
  }
}

/** npm works on a copy without the bundle's `.npmrc`, and only a finished `node_modules` moves over. */
async function installPackages(
  home: Home,
  root: string,
  bundle: Runnable,
  scratch: string,
  task: Task,
): Promise<void> {
  for (const folder of foldersWithoutPackages(root, bundle)) {
    const copy = join(mkdtempSync(join(scratch, 'npm-')), 'copy')
    const { entries } = listTree(root, { subject: root, within: root, stateFolder: home.dir })
    await copyTree(
      entries.filter(({ path, kind }) => kind === 'folder' || basename(path).toLowerCase() !== '.npmrc'),
      copy,
      task.signal,
    )
    await npmCi(home, join(copy, folder), task)
    const packages = join(copy, folder, 'node_modules')
    mkdirSync(packages, { recursive: true })
    renamePatiently(packages, join(root, folder, 'node_modules'))
  }
}
