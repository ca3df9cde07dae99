import { dirname, isAbsolute, resolve } from 'node:path'
import type { DiagnosticCode } from '../../../shared/codes'
import type { Diagnostic } from '../../../shared/components'
import type { ExportResult } from '../../../shared/views/team'
import { ifExists, LIMITS, PlugboardError, readText, sortedJson, writeFileAtomically } from '../../base'
import { someOf } from '../../bundles'
import { nameServers } from '../../gateway'
import { exportNames } from '../../tool-names'
import { readSetup, serverId, type InstalledPlugin, type Setup } from '../../settings'
import { placeOf } from '../../sources'
import { contentHashOf, readFingerprints, type Home, type ToolPolicy } from '../../store'
import { portableOrigin } from './portable'
import { TEAM_FORMAT, type TeamFile, type TeamPlugin } from './team-file'

/** Writes the set-up for a team. It replaces an earlier export, and no other file. */
export async function exportSetup(home: Home, typedFile: string): Promise<ExportResult> {
  const file = resolve(typedFile)
  const existing = ifExists(() => readText(file, LIMITS.catalogueBytes))
  if (existing?.trim() && !/"plugboard":\s*\d/.test(existing)) {
    throw new PlugboardError('file-exists', `${file} exists and is no export.`, {
      hint: 'Name another file.',
    })
  }
  const setup = readSetup(home)
  const team = await describeSetup(setup, dirname(file))
  writeFileAtomically(file, `${sortedJson(team)}\n`)
  return { file, plugins: Object.keys(team.plugins).sort(), diagnostics: whatStaysBehind(setup, team) }
}

async function describeSetup(setup: Setup, folder: string): Promise<TeamFile> {
  // Servers that no gateway has listed yet get their prefixes now, in this machine's install order.
  await nameServers(setup)
  const ids = new Set(
    setup.plugins.flatMap(({ id, summary }) => summary.mcpServers.map(({ name }) => serverId(id, name))),
  )
  const { tools = {}, agents } = setup.config
  const agentPolicies = Object.entries(agents?.entries ?? {}).flatMap(([id, { tools = {} }]) => {
    // An agent's tool mode answers to its quirks, and is set by connecting it.
    const { mode, ...rules } = policyOf(tools)
    return Object.values(rules).some(Boolean) ? [[id, { tools: rules }] as const] : []
  })
  return {
    plugboard: TEAM_FORMAT,
    plugins: Object.fromEntries(
      setup.plugins.map((plugin) => [plugin.id, describePlugin(setup.home, plugin, folder)]),
    ),
    toolNames: exportNames(setup.home, (id) => ids.has(id)),
    tools: policyOf(tools),
    agents: Object.fromEntries(agentPolicies),
  }
}

function describePlugin(
  home: Home,
  { id, record: { origin, current }, enabled, entry }: InstalledPlugin,
  folder: string,
): TeamPlugin {
  const { version, commit } = current
  const files = readFingerprints(home, id, current.key)
  const contentHash = files ? contentHashOf(files) : current.contentHash
  return {
    ...portableOrigin(origin, folder),
    ...(origin.source.kind !== 'link' && { version, commit, contentHash }),
    enabled,
    disabled: entry.disabled?.length ? entry.disabled.toSorted() : undefined,
  }
}

function policyOf({ profile, allow, deny, mode }: ToolPolicy): ToolPolicy {
  return { profile, allow: allow?.toSorted(), deny: deny?.toSorted(), mode }
}

function whatStaysBehind({ config }: Setup, { plugins }: TeamFile): Diagnostic[] {
  const entries = Object.entries(plugins)
  const notes: [Diagnostic['severity'], code: DiagnosticCode, subjects: string[], message: string][] = [
    [
      'warning',
      'local-source',
      entries.flatMap(([id, { source }]) => (source && isAbsolute(placeOf(source)) ? id : [])),
      'These come from a path on this computer, which other computers may lack',
    ],
    [
      'warning',
      'linked',
      entries.flatMap(([id, { source }]) => (source?.kind === 'link' ? id : [])),
      'These are linked, so their content is not pinned',
    ],
    [
      'info',
      'own-servers',
      Object.keys(config.mcp?.servers ?? {}),
      'Your own MCP servers are left out, since they may hold secrets',
    ],
    [
      'warning',
      'withheld',
      Object.entries(config.agents?.entries ?? {}).flatMap(
        ([agent, { withoutPlugins = [], withoutServers = [] }]) =>
          [...withoutPlugins, ...withoutServers].map((id) => `${id} from ${agent}`),
      ),
      'What you withhold from an agent does not travel, so other machines serve it',
    ],
    [
      'warning',
      'settings-policy',
      config.settings?.tools ? ['settings.tools'] : [],
      'Only the policy under "tools" travels, not',
    ],
  ]
  return notes
    .filter(([, , subjects]) => subjects.length > 0)
    .map(([severity, code, subjects, message]) => ({
      severity,
      code,
      message: `${message}: ${someOf(subjects)}.`,
    }))
}
