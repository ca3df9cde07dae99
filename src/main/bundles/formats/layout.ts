// What a folder holds by its layout alone.
import type { BundleFolder } from '../folder/bundle-folder'
import { declares } from '../parts/locate'
import { NO_MANIFEST, type Manifest, type Reading } from '../reading'
import { CLAUDE_LAYOUT, readClaude } from './claude'
import { readCollection } from './collection'
import { CURSOR_LAYOUT, readCursor, readDotCursor } from './cursor'

export const LAYOUTS = [...CLAUDE_LAYOUT, ...CURSOR_LAYOUT]

/** For the kinds of component that no manifest yields. */
export function readBesideManifests(folder: BundleFolder, entry = NO_MANIFEST): Reading[] {
  const layout = readClaude(folder, entry)
  // A `bin` or `themes` folder means something only to Claude Code.
  const parts = layout.parts.filter(({ kind }) => kind !== 'other')
  return [{ ...layout, parts, programs: [] }, readDotCursor(folder)]
}

/** For a folder that has no manifest. */
export function readLayouts(folder: BundleFolder, entry?: Manifest): Reading[] {
  const claude = readClaude(folder, entry ?? NO_MANIFEST)
  const others = claude.parts.filter(({ kind }) => kind !== 'skill')
  // An entry that leads to skills has said which ones it means.
  const isCollection = !entry || (!declares(entry, 'skills') && others.length === claude.parts.length)
  const skills = isCollection ? readCollection(folder) : []
  if (skills.length > 0) claude.parts = [...skills, ...others]

  const hasAny = (paths: string[]): boolean => paths.some((path) => folder.find(path))
  const cursor = hasAny(CURSOR_LAYOUT) ? [readCursor(folder, NO_MANIFEST)] : []
  const isClaude =
    skills.length > 0 || hasAny(CLAUDE_LAYOUT) || (entry && (claude.parts.length > 0 || cursor.length === 0))
  return isClaude ? [claude, ...cursor] : cursor
}
