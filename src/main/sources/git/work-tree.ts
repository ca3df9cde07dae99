// The files of one commit, with the submodules that they need and their links.
import { mkdtempSync } from 'node:fs'
import { dirname, join, posix } from 'node:path'
import type { Task } from '../../../shared/views/common'
import { attempt, describeError, placeLinks, PlugboardError, redactUrl, type Links } from '../../base'
import { treeBudget } from '../tree-budget'
import { checkOut, type WorkTree } from './check-out'
import { createRepository, fetchCommits, requireGitUrl, type Repository } from './repository'
import { runGit } from './run-git'
import { needsIn, overlap } from './submodule-needs'

const MOST_SUBMODULES = 100
const NETWORK_URL = /^((https?|ssh|git):\/\/|[\w.-]+@[\w.-]+:)/i

interface Job {
  task: Task
  submodulesLeft: number
}

interface Written {
  links: Links
  /** For each folder that lacks a submodule which it needs, the cause. */
  faults: Map<string, Error>
}

/** Writes `folders` of a commit below `within`. Returns why some of them are not whole. */
export async function writeWorkTree(
  repository: Repository,
  commit: string,
  folders: string[],
  within: string,
  task: Task,
): Promise<Written['faults']> {
  const count = treeBudget(repository.subject)
  const job = { task, submodulesLeft: MOST_SUBMODULES }
  const { links, faults } = await write(repository, commit, folders, { folder: within, count }, job)
  placeLinks(within, links, count)
  return faults
}

async function write(
  repository: Repository,
  commit: string,
  folders: string[],
  workTree: WorkTree,
  job: Job,
): Promise<Written> {
  const { links, submodules, reached } = await checkOut(repository, commit, folders, workTree, job.task)
  const faults: Written['faults'] = new Map()
  if (submodules.size === 0) return { links, faults }

  const urls = await submoduleUrls(repository, commit, job.task)
  const needs = folders.map((folder) => needsIn(workTree.folder, folder))
  const linkTargets = [...reached].filter((path) => !folders.includes(path))
  for (const [path, id] of submodules) {
    const isNeeded =
      needs.some((needOf) => needOf(path)) || linkTargets.some((target) => overlap(target, path))
    if (!isNeeded) continue
    // One that is too large by itself fails alone.
    const countAlone = treeBudget('It')
    const sizes: number[] = []
    const inner: WorkTree = {
      folder: join(workTree.folder, path),
      count(bytes) {
        countAlone(bytes)
        sizes.push(bytes)
      },
    }
    const fetched = await attempt(() => writeSubmodule(repository, urls.get(path), id, inner, job))
    job.task.signal?.throwIfAborted()
    if ('value' in fetched) {
      for (const bytes of sizes) workTree.count(bytes)
      for (const [link, target] of fetched.value.links) links.set(`${path}/${link}`, target)
      continue
    }
    const { code, message } = describeError(fetched.error)
    if (code === 'disk-full') throw fetched.error
    const fault = new PlugboardError(
      'submodule-failed',
      `Could not fetch the submodule ${path} of ${repository.subject} (${message.replace(/\.$/, '')}).`,
      {
        hint: 'If you can clone the repository with its submodules, install that folder.',
        cause: fetched.error,
      },
    )
    for (const [index, folder] of folders.entries())
      if (needs[index]!(path) === 'required') faults.set(folder, fault)
  }
  return { links, faults }
}

async function writeSubmodule(
  parent: Repository,
  written: string | undefined,
  commit: string,
  workTree: WorkTree,
  job: Job,
): Promise<Written> {
  if (!written) throw new Error('.gitmodules gives no address for it')
  if (--job.submodulesLeft < 0) throw new Error(`it is past the limit of ${MOST_SUBMODULES} submodules`)
  const url = /^\.\.?\//.test(written) ? besideParent(parent.url, written) : written
  requireGitUrl(url)
  if (NETWORK_URL.test(parent.url) && !NETWORK_URL.test(url))
    throw new Error('a repository on the network may not name one on this computer')
  const gitDir = mkdtempSync(join(dirname(parent.gitDir), 'git-'))
  const repository = { ...parent, gitDir, url, subject: redactUrl(url), isPartial: false }
  await createRepository(repository, job.task)
  const [found] = await fetchCommits(repository, [commit], job.task)
  if (!found) throw new Error(`${repository.subject} has no commit ${commit.slice(0, 7)}`)
  return write(repository, commit, ['.'], workTree, job)
}

/** A relative address stays on the host of its parent. */
function besideParent(parent: string, relative: string): string {
  const [host = ''] = /^[a-z]+:\/\/[^/]*|^[\w.-]+@[\w.-]+:/i.exec(parent) ?? []
  return host + posix.join(parent.slice(host.length).replaceAll('\\', '/'), relative)
}

async function submoduleUrls(
  { gitDir }: Repository,
  commit: string,
  task: Task,
): Promise<Map<string, string | undefined>> {
  const listing = await attempt(() =>
    runGit(gitDir, ['config', '-z', '--no-includes', '--list', '--blob', `${commit}:.gitmodules`], task),
  )
  const lines = 'value' in listing ? listing.value.split('\0') : []
  const settings = new Map(lines.map((line) => line.split('\n', 2) as [string, string]))
  return new Map(
    [...settings].flatMap(([key, path]) =>
      key.endsWith('.path') ? [[path, settings.get(key.replace(/path$/, 'url'))]] : [],
    ),
  )
}
