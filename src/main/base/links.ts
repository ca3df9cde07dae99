// Symbolic links, which Windows lets only privileged users make. There a copy stands in for each.
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs'
import { join, posix, win32 } from 'node:path'
import { errorCode } from './errors'
import { isObject, parseJson } from './json/json'
import { LIMITS } from './limits'
import { readText } from './read-file'

/** Lists a folder's stand-ins, so that it has the same content hash as on a system with links. */
export const STAND_INS_FILE = '.plugboard-links.json'

/** From each link's path to its target as written. Paths are from the root, with `/`. */
export type Links = Map<string, string>

const CANNOT_LINK = /^(EPERM|EACCES|ENOSYS|ENOTSUP|EOPNOTSUPP)$/
const MOST_HOPS = 40

/** Call it once every file and folder is there. `count` sees the size of each thing that is copied. */
export function placeLinks(root: string, links: Links, count: (bytes: number) => void): void {
  const made: string[] = []
  try {
    for (const [path, target] of links) {
      symlinkSync(target, join(root, path))
      made.push(path)
    }
  } catch (error) {
    if (!CANNOT_LINK.test(errorCode(error) ?? '')) throw error
    for (const path of made.reverse()) rmSync(join(root, path))
    placeStandIns(root, links, count)
  }
}

/** From each stand-in below `root` to the path that its link leads to, or null where that is outside or nothing. */
export function readStandIns(root: string): Map<string, string | null> {
  const file = join(root, STAND_INS_FILE)
  const listed = existsSync(file) && parseJson(readText(file, LIMITS.catalogueBytes), file)
  const entries = Object.entries(isObject(listed) ? listed : {})
  return new Map(entries.map(([path, target]) => [path, typeof target === 'string' ? target : null]))
}

function placeStandIns(root: string, links: Links, count: (bytes: number) => void): void {
  const targets = new Map<string, string | null>()
  const linksIn = new Map<string, string[]>()
  for (const path of links.keys()) {
    const target = follow(path, links)
    targets.set(path, target !== undefined && existsSync(join(root, target)) ? target : null)
    const siblings = linksIn.get(posix.dirname(path)) ?? []
    linksIn.set(posix.dirname(path), siblings)
    siblings.push(posix.basename(path))
  }

  const copy = (from: string, to: string, open: string[]): void => {
    const real = links.has(from) ? targets.get(from) : from
    const stats = real ? statSync(join(root, real)) : undefined
    count(stats?.isFile() ? stats.size : 0)
    const holdsItself = open.some((path) => real === '.' || `${path}/`.startsWith(`${real}/`))
    if (!real || (links.has(from) && holdsItself)) return writeFileSync(join(root, to), '')
    if (!stats?.isDirectory()) return copyFileSync(join(root, real), join(root, to))
    const names = new Set([...readdirSync(join(root, real)), ...(linksIn.get(real) ?? [])])
    mkdirSync(join(root, to))
    for (const name of names) copy(`${real}/${name}`, `${to}/${name}`, [...open, `${real}/${name}`])
  }
  for (const path of links.keys()) copy(path, path, [path])
  writeFileSync(join(root, STAND_INS_FILE), JSON.stringify(Object.fromEntries(targets)))
}

/** Undefined where the way leaves the root, or goes round in a circle. */
export function follow(path: string, links: Links): string | undefined {
  const reached: string[] = []
  const ahead = path.split('/').reverse()
  for (let hops = 0, name; (name = ahead.pop()) !== undefined;) {
    if (name === '' || name === '.') continue
    if (name === '..') {
      if (reached.pop() === undefined) return undefined
      continue
    }
    const target = links.get([...reached, name].join('/'))
    if (target === undefined) reached.push(name)
    else if (++hops > MOST_HOPS || win32.isAbsolute(target)) return undefined
    else ahead.push(...target.split(/[\\/]/).reverse())
  }
  return reached.join('/') || '.'
}
