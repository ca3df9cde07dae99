import { readdirSync, statSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { resolveInside } from '../base'
import type { InstalledSkill } from './library'

export const SKILL_FILE = 'SKILL.md'

// A host that found a plugin manifest in a skill's folder would load it, hooks and all.
const LEFT_OUT = /^(\.git|node_modules|\.\w+-plugin)$/i

interface SupportingFile {
  /** From the skill's folder, written with `/`. */
  path: string
  realPath: string
  size: number
}

/** Where the relative paths in its text start. */
export function folderOf({ plugin, spec }: InstalledSkill): string {
  return spec.path && spec.content === undefined ? join(plugin.root, dirname(spec.path)) : plugin.root
}

export const isMarkdown = (path: string): boolean => /\.(md|mdc|markdown)$/i.test(path)

/** The files beside a skill's SKILL.md, sorted. A command is a single file, and has none. */
export function supportingFiles(skill: InstalledSkill): SupportingFile[] {
  if (!/(^|\/)SKILL\.md$/i.test(skill.spec.path ?? '')) return []
  const folder = folderOf(skill)
  const visited = new Set<string>()

  const walk = (path: string): SupportingFile[] => {
    const realPath = realPathInBundle(skill, join(folder, path))
    if (!realPath || visited.has(realPath) || path.toLowerCase() === SKILL_FILE.toLowerCase()) return []
    const stats = statSync(realPath)
    if (!stats.isDirectory()) return stats.isFile() ? [{ path, realPath, size: stats.size }] : []
    visited.add(realPath)
    const entries = readdirSync(realPath, { withFileTypes: true }).filter(({ name }) => !LEFT_OUT.test(name))
    // A folder is listed once: under its own name rather than that of a link beside it.
    entries.sort((a, b) => Number(a.isSymbolicLink()) - Number(b.isSymbolicLink()))
    return entries.flatMap(({ name }) => walk(path ? `${path}/${name}` : name))
  }
  return walk('').sort((a, b) => (a.path < b.path ? -1 : 1))
}

/** Undefined where nothing is there, or the way leads out of the bundle. */
export function realPathInBundle({ plugin }: InstalledSkill, path: string): string | undefined {
  try {
    return resolveInside(plugin.root, path)
  } catch {
    return undefined
  }
}
