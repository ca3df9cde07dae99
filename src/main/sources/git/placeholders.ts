// With `core.symlinks=false`, git's default on Windows, a checkout has a file that holds the target in place of each link.
import { spawnSync } from 'node:child_process'
import { existsSync, lstatSync, readFileSync } from 'node:fs'
import { dirname, join, relative, sep } from 'node:path'
import { follow, isInside, type Links } from '../../base'
import { localGit } from './run-git'

const LONGEST_TARGET = 260
const LINK_ENTRY = /^120000 \S+ \d\t(.+)/s

/** For a file of that size in `repository`: where it leads if it stands for a link, which is null for nowhere. */
export function placeholdersIn(
  repository: string,
): (file: string, bytes: number) => string | null | undefined {
  let links: Links | undefined
  return (file, bytes) => {
    if (bytes === 0 || bytes > LONGEST_TARGET) return undefined
    if (!links) {
      // Most folders hold no such file, and are spared the start of git.
      const text = readFileSync(file, 'utf8')
      if (/[\n\0]/.test(text) || !(text.includes('/') || existsSync(join(dirname(file), text))))
        return undefined
      links = linksOf(repository)
    }
    const path = relative(repository, file).replaceAll(sep, '/')
    if (!links.has(path)) return undefined
    const target = follow(path, links)
    return target === undefined ? null : join(repository, target)
  }
}

function linksOf(repository: string): Links {
  const { args, env } = localGit(join(repository, '.git'), ['ls-files', '--stage', '-z'])
  const listed = spawnSync('git', args, { env, cwd: repository, maxBuffer: 2 ** 28, windowsHide: true })
  const paths = String(listed.stdout ?? '')
    .split('\0')
    .flatMap((entry) => LINK_ENTRY.exec(entry)?.[1] ?? [])
  return new Map(
    paths.flatMap((path) => {
      const file = join(repository, path)
      const stats = isInside(repository, file) ? lstatSync(file, { throwIfNoEntry: false }) : undefined
      return stats?.isFile() && stats.size <= LONGEST_TARGET ? [[path, readFileSync(file, 'utf8')]] : []
    }),
  )
}
