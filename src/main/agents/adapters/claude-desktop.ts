import { MCP_PREFIXED, type Adapter } from '../adapter'
import { appFolder, filesIn } from '../machine'

export const claudeDesktop: Adapter = (machine) => ({
  id: 'claude-desktop',
  name: 'Claude Desktop',
  fromDocs: true,
  ...filesIn(machine, appFolder(machine, 'Claude'), 'claude_desktop_config.json'),
  syntax: 'json',
  serversAt: ['mcpServers'],
  toolNames: MCP_PREFIXED,
  skillFolders: [],
})
