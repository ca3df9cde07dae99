import { existsSync, statSync } from 'node:fs'
import { homedir } from 'node:os'
import { basename, join, resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import { PlugboardError } from '../base'
import type { Source } from '../store'
import { folderMeantBy, isPluginFile } from './meant-folder'
import { revisionOf, sourceOfPage } from './web-page'

export const ARCHIVE_SUFFIX = /\.(tgz|tar\.gz|tar|zip|mcpb|dxt)$/i

const URL_SCHEME = /^(?:git\+)?([a-z][a-z0-9]*):\/\//i
const SSH_SHORTHAND = /^[\w.-]+@[\w.-]+:./
const OWNER_REPO = /^(?:github:|github\.com\/)?([a-z\d][\w-]*\/[\w.-]+?)(?:\.git)?\/?$/i
const WITHOUT_SCHEME = /^(?=([a-z\d-]+\.)+(com|org|net|io|dev|co|ht)\/[^/]+\/[^/])/i
/** What a README puts before an address. */
const INSTALL_COMMAND =
  /^(\$ )?(git clone|gh repo clone|gemini extensions install|npx (-y )?(skills(@\S+)? add|add-skill)|(\/|(claude|codex|copilot) )plugin (marketplace add|install)) +/

/** What the user typed, as a source. A file or folder that exists wins over every other reading. */
export function parseSource(typed: string): Source {
  const source = recogniseSource(typed)
  if (source) return source
  throw new PlugboardError('not-found', `There is no file or folder at "${typed}".`, {
    hint:
      repositoryFolderHint(typed) ?? 'A source is a folder, an archive, a git URL, owner/repo or npm:NAME.',
  })
}

/** `owner/repo/path` is as likely a mistyped folder, so no host is asked about it. */
export function repositoryFolderHint(typed: string): string | undefined {
  const [, repo, path] = /^(?:github:)?([a-z\d][\w-]*\/[\w.-]+)\/([^#]+?)\/?$/i.exec(bareAddress(typed)) ?? []
  if (!path) return undefined
  const form = /^(tree|blob)\//.test(path) ? `https://github.com/${repo}/${path}` : `${repo}#:${path}`
  return `For a folder of a GitHub repository, write "${form}".`
}

export function recogniseSource(typed: string): Source | undefined {
  const text = bareAddress(typed)
  if (!text) return undefined
  const local = localSource(text)
  if (local) return local
  if (text.startsWith('npm:')) return { kind: 'npm', spec: text.slice('npm:'.length) }

  const page = sourceOfPage(text)
  if (page && !ARCHIVE_SUFFIX.test(text.replace(/[?#].*/s, ''))) return page

  const [, location = text, fragment] = /^([^#]*)#(.*)$/s.exec(text) ?? []
  const scheme = URL_SCHEME.exec(location)?.[1]?.toLowerCase()
  if (scheme && ARCHIVE_SUFFIX.test(location.split('?', 1)[0]!)) {
    const sha256 = fragment?.replace(/^sha256[=:]/i, '')
    const download = page ? location.replace('/blob/', '/raw/') : location
    return { kind: 'archive', location: scheme === 'file' ? fileURLToPath(location) : download, sha256 }
  }
  if (scheme || SSH_SHORTHAND.test(location)) return gitSource(location.replace(/^git\+/, ''), fragment)
  if (fragment !== undefined && existsSync(absolutePath(location)))
    return gitSource(absolutePath(location), fragment)

  const [, repo = location, ref] = /^([^@]+)@(.+)$/.exec(location) ?? []
  // A mistyped `downloads/kit.zip` is no repository to ask a host about.
  if (!OWNER_REPO.test(repo) || ARCHIVE_SUFFIX.test(repo)) return undefined
  return gitSource(expandGitUrl(repo), fragment ?? ref)
}

/** An address without the quotes or the command that it was copied with, and with its scheme. */
export function bareAddress(typed: string): string {
  const text = typed.trim()
  if (existsSync(absolutePath(text))) return text
  const unquoted = (quoted: string): string => quoted.replace(/^[<"'`](.*)[>"'`]$/s, '$1').trim()
  const address = unquoted(unquoted(text).replace(INSTALL_COMMAND, ''))
  const isShorthand = OWNER_REPO.test(address.replace(/[#@].*/s, ''))
  return isShorthand
    ? address
    : address
        .replace(/^gitlab:/, 'gitlab.com/')
        .replace(/^bitbucket:/, 'bitbucket.org/')
        .replace(WITHOUT_SCHEME, 'https://')
}

/** `owner/repo` as its URL; anything else as it is. */
export function expandGitUrl(url: string): string {
  return url.replace(OWNER_REPO, 'https://github.com/$1.git')
}

function absolutePath(text: string): string {
  return resolve(/^~(\/|$)/.test(text) ? join(homedir(), text.slice(1)) : text)
}

function localSource(text: string): Source | undefined {
  const path = absolutePath(text)
  if (!existsSync(path)) return undefined
  if (!statSync(path).isDirectory())
    return isPluginFile(basename(path))
      ? { kind: 'folder', path: folderMeantBy(path, true) }
      : { kind: 'archive', location: path }
  const isBareRepository = ['HEAD', 'objects', 'refs'].every((name) => existsSync(join(path, name)))
  return isBareRepository ? { kind: 'git', url: path } : { kind: 'folder', path: folderMeantBy(path, false) }
}

/** The fragment is `REF`, `REF:FOLDER` or `:FOLDER`; no ref can hold a colon. */
function gitSource(url: string, fragment = ''): Source {
  const [ref = '', ...rest] = fragment.split(':')
  const path = rest.join(':')
  return { kind: 'git', url, ...revisionOf(ref), ...(path && { path }) }
}
