import { OUR_NAME, type Adapter } from '../../adapter'
import { dotFolder, filesIn } from '../../machine'
import { copilotHoldings, copilotServerSwitch } from './holdings'
import { copilotPlugins } from './plugins'

export const copilot: Adapter = (machine) => ({
  id: 'copilot',
  name: 'Copilot CLI',
  ...filesIn(machine, dotFolder(machine, '.copilot', 'COPILOT_HOME'), 'mcp-config.json'),
  syntax: 'json',
  serversAt: ['mcpServers'],
  serverEntry: (start) => ({ type: 'local', ...start, tools: ['*'] }),
  toolNames: { prefix: `${OUR_NAME}-`, limit: 64 },
  ignoresInstructions: true,
  skillFolders: ['agents'],
  plugins: copilotPlugins,
  quirks: ["It follows a project's own choice of plugins only in a folder that you have told it to trust."],
  holdings: copilotHoldings,
  serverSwitch: copilotServerSwitch,
  readServer: ({ tools, ...entry }) =>
    Array.isArray(tools) && !tools.includes('*') ? { ...entry, includeTools: tools } : entry,
})
