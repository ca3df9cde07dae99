import type { BundleFolder } from '../folder/bundle-folder'
import type { TreeNode } from '../folder/tree'
import { readCommands } from '../parts/commands'
import { readRules, readSubagents } from '../parts/documents'
import { readHookPacks } from '../parts/hook-packs'
import { readHookSets } from '../parts/hook-sets'
import { declaredOr, declares, defaults } from '../parts/locate'
import { readVariables } from '../parts/options'
import { readServers } from '../parts/servers'
import { readSkills } from '../parts/skills'
import { NO_MANIFEST, type Manifest, type Part, type Reading } from '../reading'
import { pluginJsonIn } from './plugin-json'

export const cursor = pluginJsonIn('.cursor-plugin/', readCursor)

export const CURSOR_LAYOUT = ['.cursor/commands', '.cursor/agents', '.cursor/rules', '.cursor/hooks.json']

const DOCUMENT = /\.(md|mdc|markdown)$/i
const COMMAND = /\.(md|mdc|markdown|txt)$/i

/** Both layouts: the root folders that Cursor itself uses, which a key replaces, and `.cursor/`. */
export function readCursor(folder: BundleFolder, manifest: Manifest): Reading {
  const inRoot = (key: string): TreeNode[] => declaredOr(folder, manifest, key, key)
  const isOneSkill = !declares(manifest, 'skills') && !folder.find('skills') && folder.find('SKILL.md')
  const serverFiles = declares(manifest, 'mcpServers') ? [] : defaults(folder, '.mcp.json', 'mcp.json')
  const parts = [
    ...readSkills(folder, isOneSkill ? [folder.root] : inRoot('skills')),
    ...readServers(folder, 'mcp', serverFiles, manifest),
    ...readHookPacks(folder, inRoot('hooks')),
    ...readRootAndDotCursor(folder, manifest, inRoot),
  ]
  return { format: 'cursor', manifest, parts, options: readVariables(manifest.values.variables) }
}

/** What `.cursor/` adds to a bundle of another format. */
export function readDotCursor(folder: BundleFolder): Reading {
  return {
    format: 'cursor',
    manifest: NO_MANIFEST,
    parts: readRootAndDotCursor(folder, NO_MANIFEST, () => []),
  }
}

function readRootAndDotCursor(
  folder: BundleFolder,
  manifest: Manifest,
  inRoot: (key: string) => TreeNode[],
): Part[] {
  const places = (key: string, name = key): TreeNode[] => [
    ...inRoot(key),
    ...defaults(folder, `.cursor/${name}`),
  ]
  return [
    ...readCommands(folder, places('commands'), COMMAND),
    ...readSubagents(folder, places('agents'), 'cursor', DOCUMENT),
    ...readRules(folder, places('rules'), DOCUMENT),
    ...readHookSets(folder, places('hooks', 'hooks.json'), 'cursor', manifest),
  ]
}
