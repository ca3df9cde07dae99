import { toDiagnostic } from '../base/errors'
import type { BundleFolder } from './folder'
import { claimsAgentPlugins, readAgentPlugins } from './formats/agent-plugins'
import { CLAUDE_LAYOUT, readClaude } from './formats/claude'
import { readCodex } from './formats/codex'
import { CURSOR_LAYOUT, readCursor, readDotCursor } from './formats/cursor'
import { readClaudeWithEntry } from './formats/entry'
import { isMcpbManifest, readMcpb } from './formats/mcpb'
import { hookPackageManifest, NATIVE_MANIFEST, readNative } from './formats/openclaw'
import { MANIFEST_FOLDERS, VENDOR_FOLDERS } from './known-places'
import { NO_MANIFEST, type Manifest, type Reading } from './reading'

interface Detection {
  /** In order of precedence. */
  readings: Reading[]
  /** Those of them that come from a manifest or a vendor's folder. */
  declared: Reading[]
}

export const MANIFESTS = [NATIVE_MANIFEST, ...VENDOR_FOLDERS, 'plugin.json']
export const LAYOUTS = [...CLAUDE_LAYOUT, ...CURSOR_LAYOUT]

/** Every way to read the folder; none where it is no plugin. Throws where no manifest of it is usable. */
export function detect(folder: BundleFolder, entry?: Manifest): Detection {
  const native = readNative(folder)
  if (native) {
    const unread = VENDOR_FOLDERS.filter((path) => folder.find(path))
    const message = `This is an OpenClaw plugin, so its other manifests are not read: ${unread.join(', ')}`
    if (unread.length > 0) folder.report({ severity: 'info', code: 'native-first', message })
    return { readings: [native], declared: [native] }
  }

  const manifests = readManifests(folder, entry)
  const declared = manifests.length > 0 ? manifests : readPackedServer(folder)
  const [first] = declared
  if (!first) return { readings: readLayouts(folder, entry), declared }
  if (first.format === 'agent-plugins') return { readings: declared, declared }

  const layout = readClaude(folder, entryAfter(manifests, entry) ?? NO_MANIFEST)
  // A `bin` or `themes` folder means something only to Claude Code.
  layout.parts = layout.parts.filter(({ kind }) => kind !== 'other')
  layout.programs = []
  return { readings: [...declared, layout, readDotCursor(folder)], declared }
}

function readManifests(folder: BundleFolder, entry?: Manifest): Reading[] {
  const readings: Reading[] = []
  const faults: [error: unknown, path: string][] = []
  const add = (manifest: Manifest | undefined, place?: string): void => {
    if (!manifest) return
    const isSecondary = readings.length > 0
    readings.push(readManifest(folder, { ...manifest, isSecondary }, place, entryAfter(readings, entry)))
  }
  for (const place of MANIFEST_FOLDERS) {
    try {
      add(manifestIn(folder, place), place)
    } catch (error) {
      faults.push([error, `${place}plugin.json`])
    }
  }
  if (readings.length === 0 && faults[0]) throw faults[0][0]
  for (const [error, path] of faults) folder.report(toDiagnostic(error, path))
  add(hookPackageManifest(folder))
  return readings
}

/** An entry goes with the first Claude reading, and with no later one. */
function entryAfter(readings: Reading[], entry?: Manifest): Manifest | undefined {
  return readings.some(({ format }) => format === 'claude') ? undefined : entry
}

function readManifest(folder: BundleFolder, manifest: Manifest, place?: string, entry?: Manifest): Reading {
  if (place === '.codex-plugin/') return readCodex(folder, manifest)
  if (place === '.cursor-plugin/') return readCursor(folder, manifest)
  if (place === '' && claimsAgentPlugins(manifest.values)) return readAgentPlugins(folder, manifest)
  return readClaudeWithEntry(folder, manifest, entry)
}

/** A vendor's folder stands for an empty manifest, unless it is there to hold a catalogue. */
function manifestIn(folder: BundleFolder, place: string): Manifest | undefined {
  const file = folder.find(`${place}plugin.json`)
  if (file) return { path: file.path, values: folder.json(file) }
  const isMarker =
    VENDOR_FOLDERS.includes(place) && folder.find(place)?.isFolder && !folder.find(`${place}marketplace.json`)
  return isMarker ? { path: place, values: {} } : undefined
}

function readLayouts(folder: BundleFolder, entry?: Manifest): Reading[] {
  const claude = readClaude(folder, entry ?? NO_MANIFEST)
  const cursor = hasAny(folder, CURSOR_LAYOUT) ? [readCursor(folder, NO_MANIFEST)] : []
  const isClaude =
    hasAny(folder, CLAUDE_LAYOUT) || (entry && (claude.parts.length > 0 || cursor.length === 0))
  return isClaude ? [claude, ...cursor] : cursor
}

function readPackedServer(folder: BundleFolder): Reading[] {
  const file = folder.find('manifest.json')
  if (!file) return []
  const values = hasAny(folder, LAYOUTS)
    ? folder.attempt(file.path, () => folder.json(file))
    : folder.json(file)
  return values && isMcpbManifest(values) ? [readMcpb(folder, { path: file.path, values })] : []
}

function hasAny(folder: BundleFolder, paths: string[]): boolean {
  return paths.some((path) => folder.find(path))
}
