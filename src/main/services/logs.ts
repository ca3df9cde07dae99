import type { ActivityEvent, LogLine } from '../../shared/views/activity'
import { readEvents, readLog } from '../activity'
import type { Home } from '../store'

/** The latest lines of a server's log, or of a plugin's hook packs, oldest first. */
export function readLogs(home: Home, id: string, limit = 200): LogLine[] {
  return readLog(home, id, limit)
}

/** The latest starts, crashes and calls of all Plugboard processes, oldest first. */
export function readActivity(home: Home, { limit = 200 } = {}): ActivityEvent[] {
  return readEvents(home, limit)
}
