import { existsSync, readdirSync } from 'node:fs'
import { ifExists } from '../../base'
import { MCP_PREFIXED, type Adapter } from '../adapter'
import { appFolder, dotFolder, filesIn, pathOn, type Machine } from '../machine'

export const claudeDesktop: Adapter = (machine) => ({
  id: 'claude-desktop',
  name: 'Claude Desktop',
  fromDocs: true,
  ...filesIn(machine, packagedFolder(machine) ?? appFolder(machine, 'Claude'), 'claude_desktop_config.json'),
  syntax: 'json',
  serversAt: ['mcpServers'],
  toolNames: MCP_PREFIXED,
  skillFolders: [],
})

/** Windows gives the MSIX build a private copy of `AppData`, which it reads in place of the usual one. */
function packagedFolder(machine: Machine): string | undefined {
  if (machine.platform !== 'win32') return undefined
  const packages = pathOn(machine, dotFolder(machine, 'AppData/Local', 'LOCALAPPDATA'), 'Packages')
  return ifExists(() => readdirSync(packages))
    ?.filter((name) => name.startsWith('Claude_'))
    .map((name) => pathOn(machine, packages, name, 'LocalCache/Roaming/Claude'))
    .find((folder) => existsSync(folder))
}
