import { dirname, isAbsolute, resolve } from 'node:path'
import type { DiagnosticCode } from '../../../shared/codes'
import type { Diagnostic } from '../../../shared/components'
import type { ExportResult } from '../../../shared/views/team'
import { ifExists, LIMITS, own, PlugboardError, readText, sortedJson, writeFileAtomically } from '../../base'
import { someOf } from '../../bundles'
import { nameServers } from '../../gateway'
import { projectEntry, serverId, type InstalledPlugin, type Setup } from '../../settings'
import { placeOf } from '../../sources'
import { contentHashOf, readFingerprints, type Home, type ToolPolicy } from '../../store'
import { exportNames } from '../../tool-names'
import { setupFor } from './check'
import { portableOrigin } from './portable'
import { TEAM_FORMAT, type TeamFile, type TeamPlugin } from './team-file'

/** Writes the set-up of this machine, or of one project. It replaces an earlier export, and no other file. */
export async function exportSetup(home: Home, typedFile: string, project?: string): Promise<ExportResult> {
  const file = resolve(typedFile)
  const existing = ifExists(() => readText(file, LIMITS.catalogueBytes))
  if (existing?.trim() && !/"plugboard":\s*\d/.test(existing)) {
    throw new PlugboardError('file-exists', `${file} exists and is no export.`, {
      hint: 'Name another file.',
    })
  }
  const setup = setupFor(home, { file, project })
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
  const { config, project } = setup
  const scopes = [config, ...(project ? [projectEntry(config, project).entry] : [])]
  const agentIds = new Set(scopes.flatMap(({ agents }) => Object.keys(agents?.entries ?? {})))
  const agentPolicies = [...agentIds].flatMap((id) => {
    // An agent's tool mode answers to its quirks, and is set by connecting it.
    const { mode, ...rules } = policyOf(scopes.map(({ agents }) => own(agents?.entries, id)?.tools))
    return Object.values(rules).some(Boolean) ? [[id, { tools: rules }] as const] : []
  })
  return {
    plugboard: TEAM_FORMAT,
    plugins: Object.fromEntries(
      setup.plugins.map((plugin) => [plugin.id, describePlugin(setup.home, plugin, folder)]),
    ),
    toolNames: exportNames(setup.home, (id) => ids.has(id)),
    tools: policyOf(scopes.map(({ tools }) => tools)),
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

/** A file holds one policy, so deny lists are joined, and a project's other keys replace the machine's. */
function policyOf([general, here]: (ToolPolicy | undefined)[]): ToolPolicy {
  const { profile, allow, deny, mode } = { ...general, ...here }
  const denied = deny && [...new Set([...(general?.deny ?? []), ...deny])]
  return { profile, allow: allow?.toSorted(), deny: denied?.toSorted(), mode }
}

function whatStaysBehind({ config, project }: Setup, { plugins }: TeamFile): Diagnostic[] {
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
      'warning',
      'project-only',
      entries.flatMap(([id, { enabled }]) =>
        !project && !enabled && Object.values(config.projects ?? {}).some(({ plugins }) => own(plugins, id))
          ? id
          : [],
      ),
      'These are on only in some projects, so the file has them off unless you export such a project',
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
