// Which agents have their overlap with Plugboard withheld from them, and what it was when last seen.
import { join } from 'node:path'
import * as z from 'zod/mini'
import type { AgentId, Overlap } from '../../shared/views/agents'
import type { Home } from '../store/home'
import { storedFile } from '../store/stored-file'

export interface SeenOverlap {
  /** A process that lacks the variable which moves this file must not take the agent for empty. */
  configFile: string
  overlap: Overlap
  /** What of it Plugboard withheld, and so may serve again. The rest is the user's choice. */
  withheld: Overlap
}

export type SeenOverlaps = Partial<Record<AgentId, SeenOverlap>>

const overlapSchema = z.object({ plugins: z.array(z.string()), servers: z.array(z.string()) })

const stateFile = storedFile<[Home], SeenOverlaps>({
  path: (home) => join(home.dir, 'agents', 'overlaps.json'),
  version: 1,
  schema: z.record(
    z.string(),
    z.object({ configFile: z.string(), overlap: overlapSchema, withheld: overlapSchema }),
  ),
})

export function readSeenOverlaps(home: Home): SeenOverlaps {
  return stateFile(home).readIfWhole() ?? {}
}

export function writeSeenOverlaps(home: Home, seen: SeenOverlaps): void {
  stateFile(home).write(seen)
}
