// The addresses under which git hosts show a repository, a folder or a file in a browser.
import { unescape } from 'node:querystring'
import { defined } from '../bundles'
import type { SourceOf } from '../store'

type GitSource = SourceOf<'git'>
type Place = Pick<GitSource, 'ref' | 'sha' | 'path' | 'page'>

const PUBLIC_HOST = /^(github\.com|gitlab\.com|bitbucket\.org|codeberg\.org)$/
const FULL_COMMIT = /^([\da-f]{40}|[\da-f]{64})$/i
const GITEA_REFS: Record<string, string> = { branch: 'refs/heads/', tag: 'refs/tags/', commit: '' }

/** By the shape of the path, not by the host, since companies run these programs under their own names. */
const PAGES: [pattern: RegExp, placeOf: (...parts: string[]) => Place][] = [
  // GitLab
  [/^(.+?)\/-\/(?:tree|blob|raw|blame|commits?|tags|releases)\/(.+)$/, (page) => ({ page })],
  [/^(.+?)\/-\/merge_requests\/(\d+)/, (number) => ({ ref: `refs/merge-requests/${number}/head` })],
  [/^(.+?)\/-\//, () => ({})],
  // SourceHut
  [/^(\/~[^/]+\/[^/]+)\/tree\/(.+?)\/item\/(.+)$/, (ref, path) => ({ page: `${ref}/${path}` })],
  // Gitea and Forgejo
  [
    /^(\/.+?\/.+?)\/(?:src|raw)\/(branch|tag|commit)\/(.+)$/,
    (kind, page) => ({ page: GITEA_REFS[kind] + page }),
  ],
  // GitHub and Bitbucket
  [
    /^(\/[^/]+\/[^/]+)\/(?:tree|blob|raw|blame|src|branch|commits?|releases\/tag)\/(.+)$/,
    (page) => ({ page }),
  ],
  [/^(\/[^/]+\/[^/]+)\/pulls?\/(\d+)/, (number) => ({ ref: `refs/pull/${number}/head` })],
  [/^(\/.+?\/.+?|.+?\.git)\/(?:tree|blob)\/(.+)$/, (page) => ({ page })],
]

/** Undefined for an address that is no such page, as one to clone from is not. */
export function sourceOfPage(address: string): GitSource | undefined {
  const url = URL.parse(address)
  if (!url || !/^https?:$/.test(url.protocol)) return undefined
  url.hostname = url.hostname.replace(/^www\.(?=github\.com$)/, '')
  const path = url.pathname.replace(/\/+$/, '')
  if (path.endsWith('.git')) return undefined
  const source = (repository: string, place: Place, origin = originOf(url)): GitSource => {
    const cloned = origin + repository.replace(/(\.git)?$/, origin.endsWith('github.com') ? '.git' : '$1')
    return defined({ kind: 'git', url: cloned, ...place })
  }

  if (url.hostname === 'raw.githubusercontent.com') {
    const [, repository, page] = /^(\/[^/]+\/[^/]+)\/(.+)$/.exec(path) ?? []
    return repository && !url.search
      ? source(repository, { page: unescape(page!) }, 'https://github.com')
      : undefined
  }
  if (/\/_git\/[^/]+$/.test(path) && url.search) return source(path, placeInAzure(url.searchParams))
  for (const [pattern, placeOf] of PAGES) {
    const [, repository, ...parts] = pattern.exec(path) ?? []
    if (repository) return source(repository, placeOf(...parts.map((part) => unescape(part))))
  }

  // What is left is a repository's front page or a tab of it. A # there names a ref, unless a browser made the address.
  const [, repository, tab] = /^(\/[^/]+\/[^/]+)(\/.+)?$/.exec(path) ?? []
  const isOtherTab = tab && PUBLIC_HOST.test(url.hostname) && url.hostname !== 'gitlab.com'
  if (isOtherTab)
    return /^\/(releases|issues|pulls|tags|branches|actions|wiki|src|discussions)\b/.test(tab)
      ? source(repository!, {})
      : undefined
  const isBrowsed =
    url.hash === '#readme' ||
    /^\?(tab|ref_type|utm_\w+)=/.test(url.search) ||
    (url.search && PUBLIC_HOST.test(url.hostname))
  return isBrowsed ? source(path, {}) : undefined
}

/** The longest branch or tag that the page begins with wins. Failing that, it begins with a commit. */
export function splitPage(page: string, refs: Set<string>): Place {
  const names = page.split('/')
  const after = (count: number): string | undefined => names.slice(count).join('/') || undefined
  for (let count = names.length; count > 0; count--) {
    const written = names.slice(0, count).join('/')
    const name = refs.has(written) ? written.replace(/^refs\/\w+\//, '') : written
    const matches = [`refs/heads/${name}`, `refs/tags/${name}`].filter((ref) => refs.has(ref))
    const inFull = refs.has(written) ? written : matches[0]
    if (inFull) return { ref: matches.length > 1 ? inFull : name, path: after(count) }
  }
  const count = page.startsWith('refs/') ? 3 : 1
  return { ...revisionOf(names.slice(0, count).join('/')), path: after(count) }
}

export function revisionOf(name: string): Pick<GitSource, 'ref' | 'sha'> {
  if (FULL_COMMIT.test(name)) return { sha: name.toLowerCase() }
  return name === '' || name === 'HEAD' ? {} : { ref: name }
}

function placeInAzure(query: URLSearchParams): Place {
  return {
    ...revisionOf(query.get('version')?.slice(2) ?? ''),
    path: query.get('path')?.replace(/^\//, '') || undefined,
  }
}

function originOf({ href, protocol }: URL): string {
  return href.slice(0, href.indexOf('/', protocol.length + 2))
}
