import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Task } from '../../../shared/views/common'
import { PlugboardError } from '../../base'
import { reachHost } from './reach-host'
import { runGit } from './run-git'

const REMOTE = 'plugboard'
const FETCH = ['fetch', '--progress', '--no-tags', '--keep']
const WITHOUT_FILES = '--filter=blob:none'

/** Outranks the repository's own attributes, which could name a filter program or rewrite line ends. */
const EXACT_BYTES = '* -filter -text -eol -ident -working-tree-encoding\n'

export const NO_SHALLOW_FETCH = /not support shallow/

/** A host without shallow fetches, a commit that it does not hand out by name, or a shortened commit id. */
const NEEDS_HISTORY = /shallow|unadvertised|not our ref|couldn't find remote ref/

/** A bare repository in the staging folder. */
export interface Repository {
  gitDir: string
  /** Names it in errors. */
  subject: string
  /** Whether files are left on the host until `fetchFiles` asks for them. A host may send them anyway. */
  isPartial: boolean
  url: string
  /** It must be the host's, whatever the user's git starts new repositories with. */
  hash: 'sha1' | 'sha256'
}

export function requireGitUrl(url: string): void {
  if (/^-|^[\w+.-]+::/.test(url)) throw new PlugboardError('invalid-source', `"${url}" is not a git URL.`)
}

export async function createRepository({ gitDir, url, hash }: Repository, task: Task): Promise<void> {
  await runGit(gitDir, ['init', '--quiet', '--bare', '--template='], {
    ...task,
    env: { GIT_DEFAULT_HASH: hash },
  })
  await runGit(gitDir, ['config', '--file', join(gitDir, 'config'), '--', `remote.${REMOTE}.url`, url], task)
  mkdirSync(join(gitDir, 'info'))
  writeFileSync(join(gitDir, 'info/attributes'), EXACT_BYTES)
}

/** The full names of the host's branches and tags. */
export async function listRefs(repository: Repository, task: Task): Promise<Set<string>> {
  const listing = await reachHost(repository, ['ls-remote', '--heads', '--tags', '--refs', REMOTE], task)
  return new Set(listing.match(/(?<=\t).+/g))
}

/** Fetches all the revisions in one go, and returns the commit of each: undefined where there is none. */
export async function fetchCommits(
  repository: Repository,
  revisions: string[],
  task: Task,
): Promise<(string | undefined)[]> {
  const { gitDir, isPartial } = repository
  const fetch = (option: string, refspecs: string[]): Promise<string> =>
    reachHost(
      repository,
      [...FETCH, ...(isPartial ? [WITHOUT_FILES] : []), option, '--', REMOTE, ...refspecs],
      task,
    )

  let names = revisions.map((_, index) => `refs/wanted/${index}`)
  try {
    const refspecs = revisions.map((revision, index) => `+${revision}:${names[index]}`)
    await fetch('--depth=1', refspecs)
  } catch (error) {
    const { message } = error as Error
    // Into a partial repository, a fetch from a host of plain files never ends.
    if (!NEEDS_HISTORY.test(message) || (isPartial && NO_SHALLOW_FETCH.test(message))) throw error
    const head = revisions.includes('HEAD') ? ['+HEAD:refs/wanted/default'] : []
    await fetch('--update-head-ok', ['+refs/heads/*:refs/heads/*', '+refs/tags/*:refs/tags/*', ...head])
    names = revisions.map((revision) => (revision === 'HEAD' ? 'refs/wanted/default' : revision))
  }

  const input = names.map((name) => `${name}^{commit}\n`).join('')
  const answers = await runGit(gitDir, ['cat-file', '--batch-check=%(objectname)'], { ...task, input })
  return answers.split('\n', names.length).map((line) => (/^[\da-f]+$/.test(line) ? line : undefined))
}

/** Fetches the files that are still missing at and below `paths`. Left to itself, git would ask for them one by one. */
export async function fetchFiles(
  repository: Repository,
  commit: string,
  paths: string[],
  task: Task,
): Promise<void> {
  const { gitDir, isPartial } = repository
  if (!isPartial) return
  const listMissing = ['rev-list', '--objects', '--quiet', '--missing=print', `${commit}^{tree}`]
  const input = (await runGit(gitDir, [...listMissing, '--', ...paths], task)).replaceAll('?', '')
  if (!input) return
  // Told that we have the commit, the host would take it that we have its files.
  const fetch = ['-c', 'fetch.negotiationAlgorithm=noop', ...FETCH, WITHOUT_FILES, '--stdin', REMOTE]
  await reachHost(repository, fetch, { ...task, input })
}
