import { isUtf8 } from 'node:buffer'
import { join } from 'node:path'
import { createTwoFilesPatch, OMIT_HEADERS } from 'diff'
import type { FileChange } from '../../../shared/views/review'
import { readBytes } from '../../base'
import type { Fingerprints } from '../../store'
import { redactPatch } from './hidden-changes'

const LARGEST_FILE = 256 * 1024
const LARGEST_TOTAL = 2 * 1024 * 1024
const MOST_EDITED_LINES = 2000

interface Files {
  root: string
  files: Fingerprints
}

/** Every file that differs, by path. Patches stop once they hold more than anyone would read. */
export function fileChanges(before: Files, after: Files): FileChange[] {
  const [old, now] = [new Map(before.files), new Map(after.files)]
  let room = LARGEST_TOTAL
  return [...new Set([...old.keys(), ...now.keys()])]
    .filter((path) => old.get(path) !== now.get(path))
    .sort()
    .map((path) => {
      const change = !old.has(path) ? 'added' : now.has(path) ? 'changed' : 'removed'
      if (room <= 0) return { path, change }
      const from = textOf(join(before.root, path), old.get(path))
      const to = textOf(join(after.root, path), now.get(path))
      if (from === undefined || to === undefined || from === to) return { path, change }
      const patch = createTwoFilesPatch(path, path, from, to, undefined, undefined, {
        context: 3,
        maxEditLength: MOST_EDITED_LINES,
        headerOptions: OMIT_HEADERS,
      })
      room -= patch?.length ?? from.length + to.length
      return { path, change, patch: patch && redactPatch(path, patch, from) }
    })
}

function textOf(file: string, fingerprint?: string): string | undefined {
  if (!fingerprint) return ''
  if (fingerprint.startsWith('link:')) return `${fingerprint}\n`
  try {
    const bytes = readBytes(file, LARGEST_FILE)
    return isUtf8(bytes) && !bytes.includes(0) ? bytes.toString() : undefined
  } catch {
    // Too large, or gone from the installed version: the change is listed without its lines.
    return undefined
  }
}
