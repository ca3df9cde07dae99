import type { BundleFolder } from '../folder/bundle-folder'
import type { TreeNode } from '../folder/tree'
import { readCommandMap, readCommands } from '../parts/commands'
import { readOutputStyles, readSubagents } from '../parts/documents'
import { readHookPacks } from '../parts/hook-packs'
import { readHookSets } from '../parts/hook-sets'
import { declared, declaredOr, declares, defaults } from '../parts/locate'
import { readUserConfig } from '../parts/options'
import { readServers } from '../parts/servers'
import { readSettings } from '../parts/settings'
import { readSkills } from '../parts/skills'
import { NO_MANIFEST, type Manifest, type Reading } from '../reading'
import { readExtras, readPrograms } from './claude-extras'

export const CLAUDE_LAYOUT = [
  'skills',
  'commands',
  'agents',
  'hooks',
  'output-styles',
  '.mcp.json',
  '.lsp.json',
  'settings.json',
  'SKILL.md',
]

/** `additions` is a marketplace entry whose components come on top of the manifest's. */
export function readClaude(folder: BundleFolder, manifest: Manifest, additions = NO_MANIFEST): Reading {
  const places = (key: string, usual: string): TreeNode[] => [
    ...declaredOr(folder, manifest, key, usual),
    ...declared(folder, additions, key),
  ]
  const { dialect = 'claude' } = manifest
  const hooks = [...defaults(folder, 'hooks'), ...declared(folder, manifest, 'hooks')]
  const parts = [
    ...readSkills(folder, skillPlaces(folder, manifest, additions)),
    ...readCommands(folder, places('commands', 'commands')),
    ...readCommandMap(folder, manifest),
    ...readCommandMap(folder, additions),
    ...readServers(folder, 'mcp', defaults(folder, '.mcp.json'), manifest),
    ...readServers(folder, 'lsp', defaults(folder, '.lsp.json'), manifest),
    ...readHookPacks(folder, hooks),
    ...readSettings(folder, manifest),
    ...readSubagents(folder, places('agents', 'agents'), dialect),
    ...readOutputStyles(folder, places('outputStyles', 'output-styles')),
    ...readHookSets(folder, hooks, dialect, manifest, additions),
    ...readExtras(folder, manifest, additions),
  ]
  return {
    format: 'claude',
    manifest,
    parts,
    options: readUserConfig(manifest.values.userConfig),
    programs: readPrograms(folder),
    usedEntry: true,
  }
}

function skillPlaces(folder: BundleFolder, manifest: Manifest, additions: Manifest): TreeNode[] {
  const usual = defaults(folder, 'skills')
  const named = [...declared(folder, manifest, 'skills'), ...declared(folder, additions, 'skills')]
  const isOneSkill = usual.length === 0 && !declares(manifest, 'skills') && folder.find('SKILL.md')
  return isOneSkill ? [folder.root, ...named] : [...usual, ...named]
}
