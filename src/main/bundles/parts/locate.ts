import { posix } from 'node:path'
import { isObject } from '../../base'
import type { BundleFolder } from '../folder/bundle-folder'
import type { TreeNode } from '../folder/tree'
import { loadPicomatch } from '../libraries'
import type { Manifest } from '../reading'
import { listOf } from '../values'

/** Two stars in one name, or two `**`, could take a match minutes; so could many alternatives. */
const SLOW_GLOB = /\*[^/*]+\*|\*\*.*\*\*|\{.*\{.*\{/s

/** Those of a format's usual places that exist. */
export function defaults(folder: BundleFolder, ...paths: string[]): TreeNode[] {
  return paths.flatMap((path) => folder.usable(folder.find(path)) ?? [])
}

/** What the paths under a manifest's key name. What may be written inline is left to the caller. */
export function declared(folder: BundleFolder, manifest: Manifest, key: string): TreeNode[] {
  const value = manifest.values[key]
  const mayBeInline = key === 'commands' ? isObject(value) : key === 'hooks' || key === 'monitors'
  return listOf(value).flatMap((item) =>
    mayBeInline && isObject(item) ? [] : locate(folder, manifest, key, item),
  )
}

/** For a key that replaces the default. */
export function declaredOr(
  folder: BundleFolder,
  manifest: Manifest,
  key: string,
  ...usual: string[]
): TreeNode[] {
  return declares(manifest, key) ? declared(folder, manifest, key) : defaults(folder, ...usual)
}

export function declares({ values }: Manifest, key: string): boolean {
  return values[key] !== undefined && values[key] !== null
}

/** One declared path. Where it names nothing that can be read, that is reported. */
export function locate(folder: BundleFolder, manifest: Manifest, key: string, path: unknown): TreeNode[] {
  if (typeof path !== 'string') {
    folder.warn('invalid-path', `"${key}" in ${manifest.path} holds something that is not a path.`)
    return []
  }
  const named = folder.find(path.replace(/^\$\{\w*PLUGIN_ROOT\}/, '.'))
  const nodes = named ? [named] : matchGlob(folder, path)
  if (nodes.length === 0) {
    const message = `"${key}" in ${manifest.path} names ${path}, ${/[*?{]/.test(path) ? 'a pattern that matches nothing or is too complex' : 'which does not exist'}.`
    folder.report({
      severity: manifest.isSecondary ? 'info' : 'warning',
      code: 'missing-path',
      message,
      path,
    })
  }
  return nodes.flatMap((node) => folder.usable(node) ?? [])
}

interface FoundFile {
  file: TreeNode
  /** The path from the folder that was searched, without its suffix and with `:` for `/`. */
  name: string
}

/**
 * The given files, and those with the suffix at any depth in the given folders. Each comes once.
 * A folder with a `SKILL.md` counts as that one file.
 */
export function filesIn(folder: BundleFolder, places: TreeNode[], suffix: RegExp): FoundFile[] {
  const found = new Map<string, FoundFile>()
  const add = (file: TreeNode, path: string): void => {
    const name = path.replace(suffix, '').replaceAll('/', ':')
    if (!found.has(file.path)) found.set(file.path, { file, name })
  }
  for (const place of new Set(places)) {
    if (!place.isFolder) {
      if (suffix.test(place.name)) add(place, place.name)
      else folder.warn('wrong-file-kind', `${place.path} is not a folder or a Markdown file.`, place.path)
      continue
    }
    const start = place === folder.root ? 0 : place.path.length + 1
    for (const node of folder.walk(place, (inner) => !folder.child(inner, 'SKILL.md'))) {
      const skill = node.isFolder && folder.child(node, 'SKILL.md')
      if (skill) add(skill, node.path.slice(start))
      else if (!node.isFolder && suffix.test(node.name)) add(node, node.path.slice(start))
      else folder.usable(node)
    }
  }
  return [...found.values()]
}

function matchGlob(folder: BundleFolder, written: string): TreeNode[] {
  if (written.length > 256 || !/[*?{]/.test(written) || SLOW_GLOB.test(written)) return []
  const picomatch = loadPicomatch()
  const glob = posix.normalize(written).replace(/\/$/, '')
  const base = folder.usable(folder.find(picomatch.scan(glob).base))
  const matches = picomatch(glob.replace(/[()|+]/g, '\\$&'), { noextglob: true })
  return base ? [...folder.walk(base)].filter(({ path }) => matches(path)) : []
}
