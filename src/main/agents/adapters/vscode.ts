import { join } from 'node:path'
import { OUR_NAME, type Adapter } from '../adapter'
import { mapStrings } from '../import/their-files'
import { appFolder, filesIn } from '../machine'
import type { PluginFormat } from '../plugin-format'
import { copilotPlugins } from './copilot/plugins'

/** VS Code reads plugins in Copilot's format, from the folders that one of its settings lists. */
const plugins: PluginFormat = {
  ...copilotPlugins,
  abilities: copilotPlugins.abilities.filter((ability) => ability !== 'projects'),
  catalogue: undefined,
  commandMark: undefined,
  settings: ({ folder }, registered) =>
    registered.map(({ root }) => ({
      file: join(folder, 'settings.json'),
      syntax: 'json',
      path: ['chat.pluginLocations', root],
      value: true,
    })),
}

export const vsCode: Adapter = (machine) => ({
  id: 'vscode',
  name: 'VS Code',
  fromDocs: true,
  ...filesIn(machine, appFolder(machine, 'Code/User'), 'mcp.json'),
  syntax: 'json',
  serversAt: ['servers'],
  serverEntry: (start) => ({ ...start, type: 'stdio' }),
  toolNames: { prefix: `mcp_${OUR_NAME}_`, limit: 64 },
  skillFolders: ['agents', 'claude'],
  plugins,
  // VS Code keeps the answers to its prompts in its own secret store, so they become variables to set.
  readServer: (entry) =>
    mapStrings(entry, (text) =>
      text.replace(
        /\$\{input:([^}]+)\}/g,
        (_, key: string) => `\${${key.toUpperCase().replace(/\W/g, '_')}}`,
      ),
    ),
})
