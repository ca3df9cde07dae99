import { NETWORK_VARIABLES } from '../../../environment'
import { MCP_PREFIXED, type Adapter } from '../../adapter'
import { enabledKey } from '../../import/their-files'
import { dotFolder, filesIn } from '../../machine'
import { codexHoldings, codexToolRules } from './holdings'
import { codexPlugins } from './plugins'

export const codex: Adapter = (machine) => ({
  id: 'codex',
  name: 'Codex',
  ...filesIn(machine, dotFolder(machine, '.codex', 'CODEX_HOME'), 'config.toml'),
  syntax: 'toml',
  serversAt: ['mcp_servers'],
  serverEntry: (start) => ({
    ...start,
    startup_timeout_sec: 30,
    // In effect no limit, since the gateway enforces one for each server behind it.
    tool_timeout_sec: 86_400,
    // Codex passes on only a few variables, and the login shell cannot know those that were set in a terminal.
    env_vars: [
      ...NETWORK_VARIABLES,
      'AWS_PROFILE',
      'AWS_REGION',
      'KUBECONFIG',
      'GOOGLE_APPLICATION_CREDENTIALS',
    ],
  }),
  // The longest of the defaults that its releases have had: 60, 120 and 300 s.
  callTimeoutMs: 300_000,
  toolNames: MCP_PREFIXED,
  showsOfTools: 'nothing',
  skillFolders: ['agents'],
  plugins: codexPlugins,
  quirks: [
    'It lists tools only once, so new ones arrive when it next starts.',
    'It runs the hooks of a plugin only once you approve them in /hooks, and asks again when the plugin changes.',
  ],
  holdings: codexHoldings,
  toolRules: codexToolRules,
  serverSwitch: enabledKey,
  readServer: (entry) => (entry.url ? { transport: 'streamable-http', ...entry } : entry),
})
