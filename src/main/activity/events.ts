import { join } from 'node:path'
import type { ActivityEvent } from '../../shared/views/activity'
import { redactText } from '../base'
import type { Home } from '../store'
import { appendToJournal, flushSoon, readJournal } from './journal'

type NewEvent = Omit<ActivityEvent, 'at'>

const pending = new Map<string, [at: number, event: NewEvent][]>()

export function activityFolder(home: Pick<Home, 'dir'>): string {
  return join(home.dir, 'logs')
}

const eventsFile = (dir: string): string => join(activityFolder({ dir }), 'activity.jsonl')

/** Cheap enough for every call: events are written in batches. */
export function recordActivity(home: Home, event: NewEvent): void {
  const batch = pending.get(home.dir)
  if (batch) batch.push([Date.now(), event])
  else pending.set(home.dir, [[Date.now(), event]])
  flushSoon(writePending)
}

function writePending(): void {
  for (const [dir, batch] of pending) {
    const events = batch.map(([at, event]) => ({
      at: new Date(at).toISOString(),
      ...event,
      message: event.message && redactText(event.message),
    }))
    appendToJournal(eventsFile(dir), events)
  }
  pending.clear()
}

/** The latest events of all processes, oldest first. */
export function readEvents(home: Home, limit: number): ActivityEvent[] {
  return readJournal(eventsFile(home.dir), limit)
}
