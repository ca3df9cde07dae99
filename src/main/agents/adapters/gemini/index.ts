import { OUR_NAME, type Adapter } from '../../adapter'
import { mapStrings } from '../../import/their-files'
import { filesIn, pathOn } from '../../machine'
import { geminiHoldings, geminiServerSwitch, geminiToolRules } from './holdings'
import { geminiPlugins } from './plugins'

export const gemini: Adapter = (machine) => ({
  id: 'gemini',
  name: 'Gemini CLI',
  ...filesIn(
    machine,
    pathOn(machine, machine.env.GEMINI_CLI_HOME || machine.userHome, '.gemini'),
    'settings.json',
  ),
  syntax: 'json',
  serversAt: ['mcpServers'],
  callTimeoutMs: 600_000,
  toolNames: { prefix: `mcp_${OUR_NAME}_`, limit: 63 },
  skillFolders: ['agents'],
  listsUserOnlySkills: true,
  plugins: geminiPlugins,
  holdings: geminiHoldings,
  toolRules: geminiToolRules,
  serverSwitch: geminiServerSwitch,
  readServer: (entry) => mapStrings(entry, (text) => text.replace(/\$([A-Z_][A-Z0-9_]*)\b/g, '$${$1}')),
})
