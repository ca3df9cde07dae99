import { existsSync } from 'node:fs'
import { splitCommandLine } from '../../../../shared/command-line'
import type { JsonObject } from '../../../base'
import { textsOf } from '../../../bundles'
import { OUR_NAME, type Adapter } from '../../adapter'
import { dotFolder, filesIn } from '../../machine'
import { cursorHoldings } from './holdings'
import { cursorPlugins } from './plugins'

export const cursor: Adapter = (machine) => ({
  id: 'cursor',
  name: 'Cursor',
  fromDocs: true,
  ...filesIn(machine, dotFolder(machine, '.cursor'), 'mcp.json'),
  syntax: 'json',
  serversAt: ['mcpServers'],
  toolNames: { prefix: `${OUR_NAME}:`, limit: 60 },
  skillFolders: ['agents', 'claude'],
  plugins: cursorPlugins,
  holdings: cursorHoldings,
  readServer: withCommandSplit,
})

/** Cursor takes a whole command line as the command. */
function withCommandSplit(entry: JsonObject): JsonObject {
  const line = entry.command
  if (typeof line !== 'string' || textsOf(entry.args).length > 0 || existsSync(line)) return entry
  const [command, ...args] = splitCommandLine(line)
  return args.length > 0 ? { ...entry, command, args } : entry
}
