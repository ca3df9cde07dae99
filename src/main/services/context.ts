import { findAgent, thisMachine } from '../agents'
import { PlugboardError } from '../base'
import { readLedger } from '../delivery'
import { editConfig, idFinder, readRecords, SMALLEST_BUDGET, type Home } from '../store'

export function connectedAgents(home: Home): string[] {
  return [...new Set(readLedger(home).connections.map(({ agent }) => agent))]
}

/** For one agent, or else for all that have none of their own. Undefined goes back to the usual one. */
export async function setBudget(home: Home, tokens: number | undefined, agent?: string): Promise<void> {
  if (tokens !== undefined && !(Number.isSafeInteger(tokens) && tokens >= SMALLEST_BUDGET)) {
    throw new PlugboardError(
      'usage',
      `A budget is a whole number of tokens, and at least ${SMALLEST_BUDGET}.`,
      {
        hint: 'The tools that find what is on demand need that much.',
      },
    )
  }
  const path = agent
    ? ['agents', 'entries', findAgent(thisMachine(), agent).id, 'contextBudget']
    : ['context', 'budget']
  await editConfig(home, () => [[path, tokens]])
}

/** Pinned plugins are the first to be listed. Returns their ids. */
export async function setListedFirst(home: Home, typed: string[], isPinned: boolean): Promise<string[]> {
  let ids: string[] = []
  await editConfig(home, ({ context }) => {
    const known = context?.pinned ?? []
    const find = idFinder(readRecords(home))
    ids = typed.map((id) => (known.includes(id) ? id : find(id).id))
    const pinned = [...known.filter((id) => !ids.includes(id)), ...(isPinned ? ids : [])]
    return [[['context', 'pinned'], pinned.length > 0 ? pinned : undefined]]
  })
  return ids
}
