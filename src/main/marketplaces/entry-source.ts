import { posix } from 'node:path'
import type { JsonObject } from '../base'
import { defined, objectOf, textOf, type Tree } from '../bundles'
import { ARCHIVE_SUFFIX, expandGitUrl, sourceOfPage } from '../sources'
import type { EntryFiles } from './model'

export interface CataloguePlace {
  /** The marketplace's files; absent where only its catalogue was fetched. */
  tree?: Tree
  /** The repository that holds them. */
  within?: string
  pluginRoot?: string
}

const REMOTE = /^([a-z][a-z\d+]*:\/\/|[\w.-]+@[\w.-]+:)/i

/** Reads an entry's `source`, in any catalogue's dialect. */
export function entryFilesOf(entry: JsonObject, place: CataloguePlace): EntryFiles {
  if (objectOf(entry.policy).installation === 'NOT_AVAILABLE') {
    return { reason: 'Its marketplace marks it as not available.' }
  }
  const { source } = entry
  if (typeof source === 'string')
    return REMOTE.test(source) ? inGit({ url: source }, place) : inFolder(source, place)

  const fields = objectOf(source)
  const kind = textOf(fields.source ?? fields.type) ?? ((fields.url ?? fields.repo) ? 'git' : 'local')
  switch (kind.toLowerCase()) {
    case 'local':
      return typeof fields.path === 'string' ? inFolder(fields.path, place) : lacks('path')
    case 'github':
    case 'git':
    case 'git-subdir':
    case 'url':
      return inGit(fields, place)
    case 'npm':
      return inNpm(fields)
    case 'archive':
      return inArchive(fields)
    case 'command':
      return { reason: 'It is fetched by a shell command, and Plugboard runs none while installing.' }
    default:
      return { reason: `Its source is of the kind "${kind}", which Plugboard does not know.` }
  }
}

function inFolder(written: string, { tree, within, pluginRoot }: CataloguePlace): EntryFiles {
  if (!tree) {
    return {
      reason: 'Its files lie beside the catalogue. Add the marketplace by its repository, not by this URL.',
    }
  }
  const path = pluginRoot && !/^[./]/.test(written) ? posix.join(pluginRoot, written) : written
  // Claude Code prefixes only a bare name, so its catalogues may give the whole path.
  const node = tree.find(path) ?? tree.find(written)
  if (node?.fault) return { reason: `Its folder is of no use: ${node.fault.message}` }
  if (!node) return { reason: `Its folder, ${path}, is not in the marketplace.` }
  if (node.isFolder)
    return { source: { kind: 'folder', path: node.location, within: within ?? tree.root.location } }
  return ARCHIVE_SUFFIX.test(node.name)
    ? { source: { kind: 'archive', location: node.location } }
    : { reason: `Its source, ${path}, is neither a folder nor an archive.` }
}

function inGit(fields: JsonObject, place: CataloguePlace): EntryFiles {
  const [url, fragment] = textOf(fields.url ?? fields.repo)?.split('#') ?? []
  if (!url) return lacks('repository')
  const [ref, sha, path] = [fields.ref ?? fragment, fields.sha, fields.path].map(textOf)
  if (url.startsWith('.')) return inFolder(`./${posix.join(url, path ?? '')}`, place)
  const named = sourceOfPage(url) ?? { kind: 'git', url: expandGitUrl(url) }
  return { source: { ...named, ...defined({ ref, sha: sha?.toLowerCase(), path }) } }
}

function inNpm(fields: JsonObject): EntryFiles {
  const [name, version, registry] = [fields.package, fields.version, fields.registry].map(textOf)
  if (!name) return lacks('package')
  return { source: defined({ kind: 'npm', spec: version ? `${name}@${version}` : name, registry }) }
}

function inArchive(fields: JsonObject): EntryFiles {
  const location = textOf(fields.url)
  if (!location || !/^https?:\/\//i.test(location)) return lacks('http or https URL')
  return { source: defined({ kind: 'archive', location, sha256: textOf(fields.sha256) }) }
}

function lacks(field: string): EntryFiles {
  return { reason: `Its source names no ${field}.` }
}
