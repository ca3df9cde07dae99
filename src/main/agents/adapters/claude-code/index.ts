import { MCP_PREFIXED, type Adapter } from '../../adapter'
import { dotFolder, pathOn } from '../../machine'
import { claudeCodeHoldings, claudeCodeToolRules } from './holdings'
import { claudeCodePlugins } from './plugins'

export const claudeCode: Adapter = (machine) => {
  const folder = dotFolder(machine, '.claude', 'CLAUDE_CONFIG_DIR')
  return {
    id: 'claude-code',
    name: 'Claude Code',
    folder,
    configFile: pathOn(machine, machine.env.CLAUDE_CONFIG_DIR ? folder : machine.userHome, '.claude.json'),
    syntax: 'json',
    serversAt: ['mcpServers'],
    serverEntry: (start) => ({ ...start, type: 'stdio' }),
    callTimeoutMs: Number(machine.env.MCP_TOOL_TIMEOUT) || 100_000_000,
    toolNames: MCP_PREFIXED,
    showsOfTools: 'names',
    skillFolders: ['claude'],
    plugins: claudeCodePlugins,
    holdings: claudeCodeHoldings,
    toolRules: claudeCodeToolRules,
  }
}
