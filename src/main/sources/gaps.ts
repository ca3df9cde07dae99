// What a plugin's author meant to be there, and did not arrive with its files.
import { lstatSync, readFileSync } from 'node:fs'
import { join, posix, relative, sep } from 'node:path'
import type { DiagnosticCode } from '../../shared/codes'
import type { Diagnostic } from '../../shared/components'
import { LIMITS, readText } from '../base'
import { someOf } from '../bundles'
import type { TreeEntry } from './model'

const LFS_POINTER = 'version https://git-lfs.github.com/spec/v1\noid sha256:'
/** A pointer holds that line, a hash and a size. */
const isPointerSized = (bytes: number): boolean => bytes >= 126 && bytes <= 140

/** `top` is the repository or archive that holds `root`. */
export function gapsIn(entries: TreeEntry[], root: string, top: string): Diagnostic[] {
  const gap = (code: DiagnosticCode, paths: string[], what: string, hint: string): Diagnostic[] =>
    paths.length > 0 ? [{ severity: 'warning', code, message: `${what}: ${someOf(paths)}.`, hint }] : []
  const pointers = entries.filter(
    (entry) =>
      entry.kind === 'file' &&
      isPointerSized(entry.bytes) &&
      readFileSync(entry.from, 'latin1').startsWith(LFS_POINTER),
  )
  const paths = entries.map(({ path }) => path)
  return [
    ...gap(
      'lfs-files',
      pointers.map(({ path }) => path),
      'These files are kept in Git LFS and were not fetched',
      'If the plugin needs them, clone it with Git LFS and install that folder.',
    ),
    ...gap(
      'missing-submodules',
      emptySubmodules(paths, root, top),
      'These git submodules were not fetched, so their folders are empty',
      'If the plugin needs them, clone it with `git clone --recurse-submodules` and install that folder.',
    ),
    ...gap(
      'garbled-names',
      paths.filter((path) => posix.basename(path).includes('\uFFFD')),
      "These names are garbled, since the archive's file names are not in UTF-8",
      'Unpack it with a program that knows its encoding, and install that folder.',
    ),
  ]
}

function emptySubmodules(paths: string[], root: string, top: string): string[] {
  const declared = [...new Set([root, top])].flatMap((folder) => {
    const file = join(folder, '.gitmodules')
    const text = lstatSync(file, { throwIfNoEntry: false })?.isFile()
      ? readText(file, LIMITS.manifestBytes)
      : ''
    return [...text.matchAll(/^[ \t]*path[ \t]*=[ \t]*"?([^"\r\n]+)/gm)].map(
      ([, path]) => relative(root, join(folder, path!.trim())).replaceAll(sep, '/') || '.',
    )
  })
  if (declared.length === 0) return []
  const [present, filled] = [new Set(['.', ...paths]), new Set(paths.map((path) => posix.dirname(path)))]
  return [...new Set(declared)].filter((path) => present.has(path) && !filled.has(path))
}
