import type { LogLine } from '../../../shared/views/activity'
import { readSetup } from '../../settings'
import type { Home } from '../../store'
import { readLogs } from '../logs'

const MOST_LINES = 5000
const MOST_LINES_EACH = 500

/** The logs of all servers and hook packs as one, oldest line first. */
export function readAllLogs(home: Home): (LogLine & { writer: string })[] {
  const { mcpServers, lspServers, hookPacks } = readSetup(home)
  const servers = [...mcpServers, ...lspServers].map(({ id }) => id)
  return [...new Set([...servers, ...hookPacks.flatMap(({ owners }) => owners)])]
    .flatMap((writer) => readLogs(home, writer, MOST_LINES_EACH).map((line) => ({ ...line, writer })))
    .sort((a, b) => Date.parse(a.at) - Date.parse(b.at))
    .slice(-MOST_LINES)
}
