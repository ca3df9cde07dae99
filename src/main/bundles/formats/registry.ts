import type { FormatAdapter } from '../reading'
import { agentPlugins } from './agent-plugins'
import { codex } from './codex'
import { cursor } from './cursor'
import { claudeManifestIn } from './entry'
import { gemini } from './gemini'
import { mcpb } from './mcpb'
import { hookPackage, native } from './openclaw'

/** In order of precedence. A folder that none of them takes is read by its layout. */
export const FORMATS: FormatAdapter[] = [
  native,
  claudeManifestIn('.claude-plugin/'),
  codex,
  cursor,
  agentPlugins,
  gemini,
  claudeManifestIn(''),
  claudeManifestIn('.plugin/', 'copilot'),
  claudeManifestIn('.github/plugin/', 'copilot'),
  hookPackage,
  mcpb,
]

export const MANIFESTS = [...new Set(FORMATS.map(({ manifest }) => manifest))]

/** Those that mark a plugin. Any project may have a `package.json` or a `manifest.json`. */
export const PLUGIN_MANIFESTS = MANIFESTS.filter(
  (path) => path !== 'package.json' && path !== 'manifest.json',
)
