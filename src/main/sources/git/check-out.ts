import { mkdirSync, rmSync } from 'node:fs'
import { basename, join, posix } from 'node:path'
import type { Task } from '../../../shared/views/common'
import { readText, type Links } from '../../base'
import { fetchFiles, type Repository } from './repository'
import { runGit } from './run-git'

const LONGEST_LINK = 4096

interface Entry {
  path: string
  kind: 'file' | 'folder' | 'link' | 'submodule'
  id: string
  bytes: number
}

const KINDS: Record<string, Entry['kind']> = { '040000': 'folder', '120000': 'link', '160000': 'submodule' }

export interface WorkTree {
  folder: string
  /** Holds the files to the limits of a bundle. */
  count: (bytes: number) => void
}

/** What is still to be done once the files are written. */
interface CheckedOut {
  links: Links
  /** From the path of each, an empty folder so far, to its commit. */
  submodules: Map<string, string>
  /** The paths that were asked for, and those that links lead to. */
  reached: Set<string>
}

/** Writes these folders of a commit, with whatever their links lead to. `.` is all of it. */
export async function checkOut(
  repository: Repository,
  commit: string,
  folders: string[],
  { folder: workTree, count }: WorkTree,
  task: Task,
): Promise<CheckedOut> {
  const { gitDir } = repository
  const env = { GIT_WORK_TREE: workTree, GIT_INDEX_FILE: join(gitDir, `index-${basename(workTree)}`) }
  const result: CheckedOut = { links: new Map(), submodules: new Map(), reached: new Set(folders) }
  const asked = new Set<string>()
  const listed = new Set<string>()
  mkdirSync(workTree, { recursive: true })

  for (let paths = folders; paths.length > 0;) {
    // A path may lead through a link, or into a submodule.
    const parents = new Set(paths.flatMap(parentsOf).filter((parent) => parent !== '.'))
    if (parents.size > 0) {
      await listTree(gitDir, [commit, '--', ...parents], task, ({ path, kind }) => {
        if (parents.has(path) && (kind === 'link' || kind === 'submodule')) paths = [...paths, path]
      })
    }
    for (const path of paths) asked.add(path)
    await fetchFiles(repository, commit, paths, task)

    // The files are held to the limits before any is written.
    const links: string[] = []
    await listTree(gitDir, ['-r', '-t', '-l', commit, '--', ...paths], task, ({ path, kind, id, bytes }) => {
      if (listed.has(path)) return
      listed.add('.').add(path)
      count(bytes)
      if (kind === 'link') links.push(path)
      if (kind === 'submodule') result.submodules.set(path, id)
    })
    const found = paths.filter((path) => listed.has(path))
    if (found.length > 0) await runGit(gitDir, ['checkout', commit, '--', ...found], { ...task, env })

    const next = result.submodules.size > 0 ? ['.gitmodules'] : []
    for (const link of links) {
      const written = readText(join(workTree, link), LONGEST_LINK, link)
      if (written) result.links.set(link, written)
      const target = posix.join(posix.dirname(link), written).replace(/\/$/, '')
      if (!written || posix.isAbsolute(written) || target.split('/').includes('..')) continue
      result.reached.add(target)
      next.push(target)
    }
    paths = [...new Set(next)].filter(
      (target) => ![target, ...parentsOf(target)].some((path) => asked.has(path)),
    )
  }
  for (const link of result.links.keys()) rmSync(join(workTree, link), { force: true })
  return result
}

export async function isFileAt(
  { gitDir }: Repository,
  commit: string,
  path: string,
  task: Task,
): Promise<boolean> {
  let isFile = false
  await listTree(
    gitDir,
    [commit, '--', path],
    task,
    (entry) => (isFile ||= entry.path === path && entry.kind === 'file'),
  )
  return isFile
}

async function listTree(
  gitDir: string,
  args: string[],
  task: Task,
  onEntry: (entry: Entry) => unknown,
): Promise<void> {
  let pending = ''
  const onOutput = (text: string): void => {
    const lines = (pending + text).split('\0')
    pending = lines.pop()!
    for (const line of lines) {
      const [, mode = '', id = '', size, path = ''] = /^(\d+) \w+ (\w+) *(\S*)\t(.*)$/s.exec(line) ?? []
      onEntry({ path, kind: KINDS[mode] ?? 'file', id, bytes: Number(size) || 0 })
    }
  }
  await runGit(gitDir, ['ls-tree', '-z', ...args], { ...task, onOutput })
}

function parentsOf(path: string): string[] {
  const parent = posix.dirname(path)
  return parent === path ? [] : [parent, ...parentsOf(parent)]
}
