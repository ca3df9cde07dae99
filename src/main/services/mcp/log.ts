import type { LogLine } from '../../../shared/views/activity'
import { readSetup } from '../../settings'
import type { Home } from '../../store'
import { readLogs } from '../logs'
import { findServer, matchServer } from './find-server'

/** Of an MCP server or a language server. */
export function readServerLog(home: Home, name: string, workspace?: string): LogLine[] {
  const setup = readSetup(home, workspace)
  const server = matchServer([...setup.mcpServers, ...setup.lspServers], name) ?? findServer(setup, name)
  return readLogs(home, server.id)
}
