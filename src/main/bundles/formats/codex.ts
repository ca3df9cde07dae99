import type { BundleFolder } from '../folder/bundle-folder'
import { readCommands } from '../parts/commands'
import { readHookPacks } from '../parts/hook-packs'
import { readHookSets } from '../parts/hook-sets'
import { declared, declaredOr, declares, defaults } from '../parts/locate'
import { readApps } from '../parts/not-run'
import { readServers } from '../parts/servers'
import { readSkills } from '../parts/skills'
import type { Manifest, Reading } from '../reading'
import { pluginJsonIn } from './plugin-json'

export const codex = pluginJsonIn('.codex-plugin/', readCodex)

function readCodex(folder: BundleFolder, manifest: Manifest): Reading {
  const hooks = declaredOr(folder, manifest, 'hooks', 'hooks')
  const serverFiles = declares(manifest, 'mcpServers') ? [] : defaults(folder, '.mcp.json')
  const parts = [
    ...readSkills(folder, declaredOr(folder, manifest, 'skills', 'skills'), { recursive: true }),
    ...readCommands(folder, declared(folder, manifest, 'commands')),
    ...readServers(folder, 'mcp', serverFiles, manifest),
    ...readHookPacks(folder, hooks),
    ...readHookSets(folder, hooks, 'codex', manifest),
    ...readApps(folder, declaredOr(folder, manifest, 'apps', '.app.json')),
  ]
  return { format: 'codex', manifest, parts }
}
