import { existsSync, mkdtempSync, statSync } from 'node:fs'
import { join, posix } from 'node:path'
import type { Task } from '../../../shared/views/common'
import {
  attempt,
  errorCode,
  PlugboardError,
  redactUrl,
  resolveInside,
  valueOf,
  type Outcome,
} from '../../base'
import { defined } from '../../bundles'
import type { SourceOf } from '../../store'
import { folderMeantBy } from '../meant-folder'
import type { Fetched } from '../model'
import { splitPage } from '../web-page'
import { isFileAt } from './check-out'
import {
  createRepository,
  fetchCommits,
  listRefs,
  NO_SHALLOW_FETCH,
  requireGitUrl,
  type Repository,
} from './repository'
import { writeWorkTree } from './work-tree'

type GitSource = SourceOf<'git'>

/** What would give a ref another meaning in a refspec. */
const NOT_IN_A_REF = /[\p{Cc} ~^:?*[\\]|\.\.|@\{|^[-+]/u
const NEEDS_SIGN_IN = /could not read (Username|Password)|Authentication failed|Permission denied|Host key/
const OTHER_HASH = /mismatched algorithms|does not support (algorithm|this repository's object format)/

/** One folder at one revision, as a source asks for it. */
interface Wish {
  source: GitSource
  revision: string
  path: string
}

/** Sources of one repository, fetched together. Throws where the repository cannot be reached at all. */
export async function fetchGit(
  sources: GitSource[],
  scratch: string,
  task: Task,
): Promise<Outcome<Fetched>[]> {
  const { url } = sources[0]!
  requireGitUrl(url)
  const subject = redactUrl(url)
  const message = `Fetching ${subject}`
  const fetching: Task = {
    signal: task.signal,
    onProgress: (progress) => task.onProgress?.({ ...progress, message }),
  }
  const settings: Pick<Repository, 'isPartial' | 'hash'> = {
    isPartial: sources.every(({ path, page }) => posix.join('.', path ?? '') !== '.' || page),
    hash: sources.some(({ sha }) => sha?.length === 64) ? 'sha256' : 'sha1',
  }
  const fetch = (): Promise<Outcome<Outcome<Fetched>[]>> =>
    attempt(() =>
      fetchAll({ ...settings, gitDir: mkdtempSync(join(scratch, 'git-')), url, subject }, sources, fetching),
    )

  task.onProgress?.({ message })
  let fetched = await fetch()
  if ('error' in fetched && OTHER_HASH.test((fetched.error as Error).message)) {
    settings.hash = 'sha256'
    fetched = await fetch()
  }
  if (settings.isPartial && refusesPartialFetch(fetched)) {
    settings.isPartial = false
    fetched = await fetch()
  }
  if ('error' in fetched) throw explain(fetched.error, subject)
  return fetched.value
}

async function fetchAll(
  repository: Repository,
  sources: GitSource[],
  task: Task,
): Promise<Outcome<Fetched>[]> {
  await createRepository(repository, task)
  const refs = sources.some(({ page }) => page) ? await listRefs(repository, task) : new Set<string>()
  const wishes = await Promise.all(sources.map((source) => attempt(() => readWish(source, refs))))
  const valid = wishes.flatMap((wish) => ('value' in wish ? [wish.value] : []))
  const revisions = [...new Set(valid.map(({ revision }) => revision))]
  const commits = revisions.length > 0 ? await fetchCommits(repository, revisions, task) : []

  const locators = new Map<string, Outcome<(wish: Wish) => Fetched>>()
  for (const [index, revision] of revisions.entries()) {
    const atRevision = valid.filter((wish) => wish.revision === revision)
    const within = `${repository.gitDir}-tree-${index}`
    locators.set(
      revision,
      await attempt(() => fetchRevision(repository, commits[index], atRevision, within, task)),
    )
  }
  const locate = (wish: Wish): Fetched => valueOf(locators.get(wish.revision)!)(wish)
  return Promise.all(wishes.map((wish) => attempt(() => locate(valueOf(wish)))))
}

/** Writes what is wished of one commit, and returns what finds the files of each wish. */
async function fetchRevision(
  repository: Repository,
  commit: string | undefined,
  wishes: Wish[],
  within: string,
  task: Task,
): Promise<(wish: Wish) => Fetched> {
  const { subject, url } = repository
  if (!commit) {
    throw new PlugboardError(
      'ref-not-found',
      `${subject} has no branch, tag or commit "${wishes[0]!.revision}".`,
      {
        hint: 'Without a branch or anything after a #, an address means the default branch.',
      },
    )
  }
  for (const wish of wishes) {
    const mayBeFile = wish.source.page ?? /\.\w+$/.test(wish.path)
    wish.path = folderMeantBy(
      wish.path,
      Boolean(mayBeFile) && (await isFileAt(repository, commit, wish.path, task)),
    )
  }
  const faults = await writeWorkTree(
    repository,
    commit,
    wishes.map(({ path }) => path),
    within,
    task,
  )

  return ({ path, source: { page, ...source } }) => {
    if (faults.has(path)) throw faults.get(path)!
    const folder = existsSync(join(within, path)) ? resolveInside(within, path) : undefined
    if (!folder || !statSync(folder).isDirectory()) {
      throw new PlugboardError('not-found', `${subject} has no folder "${path}" at ${commit.slice(0, 7)}.`)
    }
    const resolved = page ? defined({ ...source, path: path === '.' ? undefined : path }) : undefined
    return { folder, within, commit, name: nameOf(url, path), resolved }
  }
}

/** Many a collection is called just `skills`, so that name goes with the one before it. */
function nameOf(url: string, path: string): string {
  const names = posix.join(url.replace(/\/?(\.git)?\/*([?#].*)?$/, ''), path).split(/[/:\\]/)
  const last = names.findLastIndex((name) => name !== 'skills')
  return last === names.length - 1 ? names[last]! : `${names[last]}-skills`.replace(/(-skills)+$/, '-skills')
}

/** Some hosts send whole repositories only, and some leave the files out and then will not send them. */
function refusesPartialFetch(fetched: Outcome<Outcome<Fetched>[]>): boolean {
  if ('error' in fetched) return NO_SHALLOW_FETCH.test((fetched.error as Error).message)
  return fetched.value.some((one) => 'error' in one && errorCode(one.error) === 'git-failed')
}

function readWish(given: GitSource, refs: Set<string>): Wish {
  const source = given.page ? { ...splitPage(given.page, refs), ...defined(given) } : given
  const { sha, ref, path = '.' } = source
  const refuse = (what: string): PlugboardError => new PlugboardError('invalid-source', `${what}.`)
  if (sha && !/^[\da-f]{7,64}$/i.test(sha)) throw refuse(`"${sha}" is not a commit id`)
  if (!sha && ref && NOT_IN_A_REF.test(ref)) throw refuse(`"${ref}" is not the name of a branch or tag`)
  const folder = posix.join('.', path.replaceAll('\\', '/')).replace(/\/$/, '')
  if (folder.split('/').includes('..')) throw refuse(`The folder "${path}" leads outside its repository`)
  return { source, revision: sha || ref || 'HEAD', path: folder }
}

function explain(error: unknown, subject: string): Error {
  const { message } = error as Error
  if (errorCode(error) !== 'git-failed') return error as Error
  const hint = NEEDS_SIGN_IN.test(message)
    ? 'Check the address. A private repository works once `git clone` of it works without a prompt.'
    : 'Check the address and your connection.'
  return new PlugboardError('git-failed', `Could not fetch ${subject} (${message}).`, { hint, cause: error })
}
