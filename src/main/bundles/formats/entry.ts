// A manifest in Claude's format, and how a marketplace entry bears on the bundle that it lists.
import { isObject, type JsonObject } from '../../base'
import type { BundleFolder } from '../folder/bundle-folder'
import type { TreeNode } from '../folder/tree'
import { SHARES_FOLDER, type Dialect } from '../model'
import { declared, declares } from '../parts/locate'
import type { FormatAdapter, Manifest, Reading } from '../reading'
import { objectOf } from '../values'
import { claimsAgentPlugins } from './agent-plugins'
import { readClaude } from './claude'
import { pluginJsonIn } from './plugin-json'

const ONLY_AS_MANIFEST = ['mcpServers', 'lspServers', 'userConfig', 'channels']

export function entryManifest(values: JsonObject): Manifest {
  return { path: 'the marketplace entry', values }
}

export function claudeManifestIn(place: string, dialect?: Dialect): FormatAdapter {
  return pluginJsonIn(place, (folder, manifest, { entry }) =>
    place === '' && claimsAgentPlugins(manifest.values)
      ? undefined
      : readClaudeWithEntry(folder, { ...manifest, dialect }, entry),
  )
}

/** A Claude manifest with its entry, which adds components or, with `strict: false`, overrides. */
export function readClaudeWithEntry(folder: BundleFolder, manifest: Manifest, entry?: Manifest): Reading {
  if (!entry) return readClaude(folder, manifest)
  const isOnlyFolder = manifest.path.endsWith('/')
  if (isOnlyFolder) return readClaude(folder, entry)
  const given = ONLY_AS_MANIFEST.filter((key) => declares(entry, key))
  const fromEntry = Object.fromEntries(given.map((key) => [key, entry.values[key]]))
  const withValues = (values: JsonObject): Reading => readClaude(folder, { ...manifest, values }, entry)
  if (entry.values.strict === false) return withValues({ ...manifest.values, ...fromEntry })
  // Claude Code sees no manifest but its own, and would take these from the entry.
  if (!manifest.path.startsWith('.claude-plugin/')) return withValues({ ...fromEntry, ...manifest.values })

  const reading = readClaude(folder, manifest, entry)
  // Many catalogues repeat the plugin's own servers, and then nothing is lost.
  const names = new Set(reading.parts.map(({ name }) => name))
  const lost = given.filter(
    (key) => !isObject(entry.values[key]) || Object.keys(entry.values[key]).some((name) => !names.has(name)),
  )
  if (lost.length > 0) {
    folder.warn(
      'entry-ignored',
      `The marketplace entry's ${lost.join(' and ')} are ignored, since the plugin has a manifest of its own.`,
    )
  }
  return reading
}

/** The few skills that an entry carves out of a shared folder, where it does. */
export function carvedSkills(folder: BundleFolder, entry: Manifest): TreeNode[] | undefined {
  const { source, [SHARES_FOLDER]: isShared } = entry.values
  const path = objectOf(source).source === 'local' ? objectOf(source).path : source
  const carves = isShared === true || path === '.' || path === './'
  const places = carves ? declared(folder, entry, 'skills') : []
  return places.length > 0 ? places : undefined
}
